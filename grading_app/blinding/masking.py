"""Hide what tells a grader which system wrote an output."""

import re
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Masked:
    text: str
    count: int


class Masker:
    """Masks self-identification and removes reasoning blocks, alike for all systems."""

    def __init__(self, study_names: Iterable[str], *, mask: bool = True, hide_thinking: bool = True) -> None:
        names = ["Claude", "ChatGPT", "Anthropic", "OpenAI", *(name for name in study_names if len(name) > 3)]
        self._claim = re.compile(rf"\b(I am|I'm|My name is) (?:{'|'.join(map(re.escape, names))})\b")
        self._mask = mask
        self._hide_thinking = hide_thinking

    def apply(self, text: str) -> Masked:
        if self._hide_thinking and text.startswith("<think>"):
            text = text.partition("</think>")[2].lstrip()
        return Masked(*self._claim.subn(r"\1 [name]", text)) if self._mask else Masked(text, 0)
