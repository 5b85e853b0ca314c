"""Text shown as it is written."""

import re
from html import escape

EMPTY = '<p class="empty">(empty)</p>'

# Control characters, direction overrides (which make text read backwards) and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with one kind of line end, and with the code of each character that a browser would hide or obey."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _UNPRINTABLE.sub(lambda match: f"⟨U+{ord(match[0]):04X}⟩", text)


def escaped(text: str) -> str:
    return escape(text, quote=False)


def plain_block(html: str) -> str:
    return f'<div class="plain" dir="auto">{html}</div>'
