"""A figure that cannot be separated from its counts and interval."""

import math
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its 95% interval and counts, or the reason why there is none.

    `n` counts items and `cases` distinct cases. `count` is k for a figure that is k of n.
    """

    value: float | None
    low: float | None
    high: float | None
    n: int
    cases: int
    count: int | None = None
    missing: str | None = None

    def __post_init__(self) -> None:
        numbers = (self.value, self.low, self.high)
        if self.missing is None:
            if any(number is None or not math.isfinite(number) for number in numbers):
                raise ValueError("An estimate needs a finite value and interval, or the reason why it has none.")
        elif numbers != (None, None, None):
            raise ValueError("A missing estimate has no value and no interval.")

    @classmethod
    def absent(cls, reason: str, *, n: int = 0, cases: int = 0) -> Self:
        """No figure. The reason says why, and how to get one."""
        return cls(None, None, None, n, cases, missing=reason)
