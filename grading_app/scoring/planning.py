"""What this many cases can show, and how many more it would take. These are rough guides, with no interval."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from scipy.special import ndtri

from grading_app.errors import InputError
from grading_app.intervals import TAIL, Column, Scale, padded_beta, total
from grading_app.model import Estimate
from grading_app.model.study import LABELS_FOR_A_READING
from grading_app.scoring.paired import NO_SHARED_ITEMS, case_means, differences

_POWER = 0.8
_MOST_CASES = 1_000_000
_Number = TypeVar("_Number", int, float)


@dataclass(frozen=True, slots=True)
class Forecast(Generic[_Number]):
    """A number to plan by, or the reason why there is none."""

    value: _Number | None
    missing: str | None = None


def smallest_detectable_gap(
    first: Column, second: Column, *, scale: Scale = (0, 1), cases: "Column | None" = None, pairs: int = 1
) -> Forecast[float]:
    """The true gap, on the scale, that this many cases would show four times in five, with `pairs` pairs compared."""
    gaps = case_means(differences(first, second, scale), cases) / (scale[1] - scale[0])
    if not gaps.size:
        return Forecast(None, NO_SHARED_ITEMS)
    n = len(gaps)
    variance = (total((gaps - total(gaps) / n) ** 2) + 1) / (n + 1)
    gap = (_critical(pairs) + float(ndtri(_POWER))) * math.sqrt(variance / n)
    if gap > 1 or 0.5**n > TAIL / pairs:
        return Forecast(None, "There are too few cases to show any gap. Grade more of them.")
    return Forecast(gap * (scale[1] - scale[0]))


def cases_to_settle(
    first: Column, second: Column, *, scale: Scale = (0, 1), cases: "Column | None" = None, pairs: int = 1
) -> Forecast[int]:
    """How many more cases would make the difference real, if they went as these did. 0 if no more are needed."""
    gaps = case_means(differences(first, second, scale), cases) / (scale[1] - scale[0])
    if not gaps.size:
        return Forecast(None, NO_SHARED_ITEMS)
    gap, square, critical = abs(total(gaps)) / len(gaps), total(gaps**2) / len(gaps), _critical(pairs)
    if gap < 1e-12:
        return Forecast(None, "The systems are level so far, so no number of cases like these would part them.")
    step = float(abs(gaps[abs(gaps) > 1e-12]).min())  # the exact test's continuity correction

    def settled(n: int) -> bool:
        low, _ = padded_beta((1 + gap) / 2, max(square - gap**2, 0) / 4, n)
        return low > 0.5 and n * gap - step >= critical * math.sqrt(n * square)

    return _more(len(gaps), settled)


def labels_to_settle(agreement: Estimate, *, bar: float = 0.85, floor: float = 0.6) -> Forecast[int]:
    """How many more labelled cases would settle whether a judge reaches the bar, if it went on agreeing as it has.

    At or over the bar, the lower limit must pass `floor`. Under it, the upper limit must fall below the bar.
    """
    share = agreement.value
    if share is None:
        return Forecast(max(LABELS_FOR_A_READING - agreement.cases, 0))

    def settled(n: int) -> bool:
        low, high = padded_beta(share, share * (1 - share), n)
        return n >= LABELS_FOR_A_READING and (low > floor if share >= bar else high < bar)

    return _more(agreement.cases, settled)


def _more(have: int, settled: Callable[[int], bool]) -> Forecast[int]:
    more = bisect_left(range(have, have + _MOST_CASES), True, key=settled)
    return Forecast(more) if more < _MOST_CASES else Forecast(None, "It would take over a million more cases.")


def _critical(pairs: int) -> float:
    if pairs < 1:
        raise InputError(f"`pairs` is {pairs}. Give the number of pairs of systems compared, 1 or more.")
    return float(ndtri(1 - TAIL / pairs))
