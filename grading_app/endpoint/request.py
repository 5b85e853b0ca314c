"""What is sent: chat messages and a few parameters."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grading_app.model import Image, Message

_ROLES = {"human": "user", "model": "assistant", "function": "tool", "developer": "system"}
_TOKENS_PER_IMAGE = 1000


@dataclass(frozen=True, slots=True)
class Request:
    messages: Sequence[Mapping[str, Any]]
    parameters: Mapping[str, Any] = field(default_factory=dict)  # temperature, max_tokens, response_format...

    def texts(self) -> Iterator[str]:
        return (part["text"] for part in self._parts() if part["type"] == "text")

    @property
    def estimated_tokens(self) -> int:
        """A guess for every tokenizer: four bytes a token."""
        return sum(
            len(part["text"].encode(errors="replace")) // 4 + 4 if part["type"] == "text" else _TOKENS_PER_IMAGE
            for part in self._parts()
        )

    def _parts(self) -> Iterator[Mapping[str, Any]]:
        for message in self.messages:
            content = message["content"]
            yield from [{"type": "text", "text": content}] if isinstance(content, str) else content

    def body(self, model: str) -> dict[str, Any]:
        return {**self.parameters, "model": model, "messages": self.messages}


def encode(body: Mapping[str, Any]) -> bytes:
    """As ASCII, so that half a surrogate pair in an output cannot stop a call."""
    return json.dumps(body, separators=(",", ":")).encode("ascii")


def chat_messages(turns: Iterable[Message], image: Image | None = None) -> list[dict[str, Any]]:
    """A conversation as the chat completions route takes it. The image joins the first turn of the user."""
    messages: list[dict[str, Any]] = []
    unanswered: list[str] = []
    for number, turn in enumerate(turns):
        message: dict[str, Any] = {"role": _ROLES.get(turn.role, turn.role), "content": turn.content}
        if turn.tool_calls:
            unanswered = [f"call{number:03}{index:02}" for index in range(len(turn.tool_calls))]
            message["tool_calls"] = [
                {"id": name, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
                for name, call in zip(unanswered, turn.tool_calls, strict=True)
            ]
        if message["role"] == "tool":
            message |= {"tool_call_id": unanswered.pop(0)} if unanswered else {"role": "user"}
        if image and message["role"] == "user":
            message["content"] = [
                {"type": "text", "text": turn.content},
                {"type": "image_url", "image_url": {"url": image.data_url}},
            ]
            image = None
        messages.append(message)
    return messages
