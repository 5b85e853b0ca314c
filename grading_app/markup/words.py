"""The words in which two texts differ."""

import re
from difflib import SequenceMatcher
from html import escape


def difference(left: str, right: str) -> tuple[str, str]:
    """Each text as HTML, with the words that the other lacks marked."""
    return _marked(left, right), _marked(right, left)


def _marked(text: str, other: str) -> str:
    words, others = re.split(r"(\s+)", text), re.split(r"(\s+)", other)
    parts = []
    for kind, start, end, _, _ in SequenceMatcher(None, words, others).get_opcodes():
        part = escape("".join(words[start:end]))
        parts.append(f"<mark>{part}</mark>" if part and kind != "equal" else part)
    return f'<div class="plain" dir="auto">{"".join(parts)}</div>'
