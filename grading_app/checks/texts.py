"""Checks that compare an output's text with an expected one."""

import re
import unicodedata

from grading_app.checks.finding import PASSED, Finding, failed
from grading_app.model.wording import brief

# Signs, brackets and marks inside a word stay, since -5, [0, 1), 3.14 and C# depend on them.
_MARKS = ".,;:!?¡¿…\"'‘’“”„«»*_`\u3002\u3001\uff0c\uff01\uff1f\u300c\u300d"


def exact(output: str, expected: str, *, ignore_case: bool) -> Finding:
    return PASSED if _plain(output, ignore_case) == _plain(expected, ignore_case) else _differs(output, expected)


def normalised(output: str, expected: str) -> Finding:
    if not (wanted := _words(expected)):  # an answer that is itself punctuation
        return exact(output, expected, ignore_case=False)
    return PASSED if _words(output) == wanted else _differs(output, expected)


def contains(output: str, expected: str, *, ignore_case: bool) -> Finding:
    if _plain(expected, ignore_case) in _plain(output, ignore_case):
        return PASSED
    return failed(f"It does not contain {brief(expected.strip())!r}.")


def _differs(output: str, expected: str) -> Finding:
    return failed(f"Expected {brief(expected.strip())!r}, and got {brief(output.strip())!r}.")


def _plain(text: str, ignore_case: bool) -> str:
    """Without the differences that nobody can see."""
    text = text.strip().replace("\r\n", "\n")
    return unicodedata.normalize("NFC", text.casefold() if ignore_case else text)


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", _plain(text, ignore_case=True).replace("’", "'"))
    return [bare for word in text.split() if (bare := word.strip(_MARKS))]
