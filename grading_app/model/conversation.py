"""Conversations, which are stored as the JSON text of their chat messages."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

_PROVIDERS_OWN = re.compile(r"(\w+_)?(id|signature)|encrypted_\w+|cache_control|model")


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Message:
    """One turn. It has no id and no model field, since those give a provider away."""

    role: str
    content: str
    tool_calls: tuple[ToolCall, ...] = ()


def read_conversation(text: str) -> tuple[Message, ...] | None:
    """The messages, if the text is a JSON list of chat messages in OpenAI's or Anthropic's shape."""
    if not text.lstrip().startswith("["):
        return None
    try:
        turns = json.loads(text)
        return tuple(map(_message, turns)) if turns and all(map(_is_message, turns)) else None
    except (ValueError, RecursionError):
        return None


def write_conversation(messages: Iterable[Message]) -> str:
    """The text that `read_conversation` reads back."""
    turns = []
    for message in messages:
        turn: dict[str, Any] = {"role": message.role, "content": message.content}
        if message.tool_calls:
            turn["tool_calls"] = [{"name": call.name, "arguments": call.arguments} for call in message.tool_calls]
        turns.append(turn)
    return json.dumps(turns, ensure_ascii=False)


def _is_message(turn: object) -> bool:
    roles = ("system", "developer", "user", "human", "assistant", "model", "tool", "function")
    return isinstance(turn, dict) and turn.get("role") in roles and ("content" in turn or "tool_calls" in turn)


def _message(turn: dict[str, Any]) -> Message:
    parts = _listed(turn.get("content"))
    calls = [part for part in parts if _is_tool_use(part)] + _listed(turn.get("tool_calls"))
    content = _joined(part for part in parts if not _is_tool_use(part))
    return Message(turn["role"], content, tuple(map(_tool_call, calls)))


def _is_tool_use(part: object) -> bool:
    return isinstance(part, dict) and str(part.get("type")).endswith(("tool_use", "function_call"))


def _joined(parts: Iterable[object]) -> str:
    return "\n\n".join(filter(None, map(_part, parts)))


def _part(part: object) -> str:
    match part:
        case {"type": "thinking", "thinking": str(thought)} | {"type": "reasoning", "reasoning": str(thought)}:
            return f"<think>{thought}</think>"
        case {"type": "reasoning", "summary": list(summary)} if summary:
            return f"<think>{_joined(summary)}</think>"
        case {"type": "reasoning", "text": str(thought)}:
            return f"<think>{thought}</think>"
        case {"type": "reasoning" | "redacted_thinking"}:  # sealed: all that it could tell is whose it is
            return ""
        case {"type": str(kind), "content": content} if kind.endswith("tool_result"):
            return _joined(_listed(content))
        case {"type": "refusal", "refusal": str(text)} | {"text": str(text)}:
            return text
        case dict():
            return _text({name: value for name, value in part.items() if not _PROVIDERS_OWN.fullmatch(name)})
    return _text(part)


def _tool_call(call: object) -> ToolCall:
    match call:
        case {"function": dict(function)}:
            return _tool_call(function)
        case {"name": str(name), **rest} | {"function": str(name), **rest}:
            return ToolCall(name, _text(rest.get("arguments", rest.get("input", ""))))
    return ToolCall("", _text(call))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
