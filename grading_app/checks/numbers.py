"""The check of a number. Decimal arithmetic keeps 1.1 within 0.1 of 1, which binary floats would not."""

import re
from collections import deque
from decimal import Decimal

from grading_app.checks.finding import PASSED, Finding, failed, not_applicable, unresolved
from grading_app.errors import InputError
from grading_app.model.wording import brief

NUMBER = re.compile(
    r"(?:(?<![A-Za-z\d)-])[-−][$€£]?)?"  # a dash after a word or a number is a hyphen
    r"(?<![A-Za-z\d^])(?<!\d\.)(?<!\^-)"  # not the 2 of H2O, m^2 or 1.0.2
    r"(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)"
    r"(?:[eE][-+]?\d{1,4}|/0*[1-9]\d*)?"
)


def read_tolerance(text: str) -> str:
    """In one spelling, so that writing it another way makes no new version of a check. No tolerance is empty."""
    match = re.fullmatch(r"(\d*\.?\d+(?:[eE][-+]?\d{1,3})?) ?(%?)", text.strip())
    if not match:
        raise InputError(f"{text!r} is not a tolerance. Give a distance such as 0.01, or a share such as 1%.")
    amount = Decimal(match[1]).normalize()
    return f"{amount:f}{match[2]}" if amount else ""


def close_to(output: str, expected: str, tolerance: str) -> Finding:
    """Compares the last number of each, since working comes before its answer."""
    wanted, found = _last(expected), _last(output)
    if wanted is None:
        return not_applicable("The case's reference holds no number.")
    if found is None:
        return failed("It holds no number.")
    try:
        allowed = Decimal(tolerance.rstrip("%") or 0) * (abs(_value(wanted)) / 100 if tolerance.endswith("%") else 1)
        if abs(_value(found) - _value(wanted)) <= allowed:
            return PASSED
    except ArithmeticError:
        return unresolved("The number is too large to compare.")
    within = f" within {tolerance}" if tolerance else ""
    return failed(f"Expected {brief(wanted)}{within}, and its last number is {brief(found)}.")


def _last(text: str) -> str | None:
    last = deque(NUMBER.finditer(text), maxlen=1)
    return last[0][0] if last else None


def _value(number: str) -> Decimal:
    above, _, below = re.sub("[,$€£]", "", number).replace("−", "-").partition("/")
    return Decimal(above) / Decimal(below) if below else Decimal(above)
