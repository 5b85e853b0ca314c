"""Two systems on the same items: how far apart they are, and whether chance could explain it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

import numpy as np
from scipy.special import bdtr

from grading_app.intervals import Column, Floats, Scale, case_codes, case_sums, clustered_mean, numbers, same_length
from grading_app.model import Estimate

NO_SHARED_ITEMS = "No case is graded for both systems. Grade them on the same cases."
_DRAWS = 10_000
_MAX_ENUMERATED = 16
_MAX_STEPS = 2**17  # the largest sum, in common steps, whose distribution is worked out exactly
_MAX_DRAWN = 128
_SMALLEST_P = 1e-12  # the Fourier transform is no more precise than this

_Method = Literal["exact McNemar", "exact sign-flip", "sampled sign-flip"]


@dataclass(frozen=True, slots=True)
class PairedTest:
    """The two-sided chance of so large a gap between equal systems, or the reason why there is none."""

    p: float | None
    method: _Method | None
    cases: int
    missing: str | None = None


def paired_difference(
    first: Column, second: Column, *, scale: Scale = (0, 1), cases: "Column | None" = None
) -> Estimate:
    """The mean of first − second, over the items that have both.

    >>> gap = paired_difference([1] * 39 + [0] * 11, [1] * 36 + [0] * 14)
    >>> round(gap.value, 2), round(gap.low, 2), round(gap.high, 2)
    (0.06, -0.03, 0.14)
    """
    gaps = differences(first, second, scale)
    span = scale[1] - scale[0]
    estimate = clustered_mean(gaps, scale=(-span, span), cases=cases)
    return estimate if estimate.n else Estimate.absent(NO_SHARED_ITEMS)


def paired_test(first: Column, second: Column, *, cases: "Column | None" = None, seed: int = 0) -> PairedTest:
    """The sign-flip test on the cases' mean differences. On one pass or fail a case, that is McNemar's exact test.

    >>> paired_test([1] * 39 + [0] * 11, [1] * 36 + [0] * 14)
    PairedTest(p=0.25, method='exact McNemar', cases=50, missing=None)
    """
    by_item = differences(first, second)
    gaps = case_means(by_item, cases)
    if not gaps.size:
        return PairedTest(None, None, 0, NO_SHARED_ITEMS)
    differing = gaps[abs(gaps) > 1e-12 * max(abs(gaps).max(), 1)]
    sizes, observed = np.sort(abs(differing)), abs(math.fsum(differing))
    method: _Method = "exact sign-flip"
    p: float | None
    if not sizes.size or sizes[0] == sizes[-1]:
        p = 2 * float(bdtr(min((differing > 0).sum(), (differing < 0).sum()), len(differing), 0.5))
        scores = np.column_stack([numbers(first), numbers(second)])[~np.isnan(by_item)]
        if len(scores) == len(gaps) and len(np.unique(scores)) <= 2:
            method = "exact McNemar"
    elif (p := _on_lattice(sizes, observed)) is None and (p := _enumerated(sizes, observed)) is None:
        p, method = _sampled(sizes, observed, seed), "sampled sign-flip"
    return PairedTest(min(max(p, _SMALLEST_P), 1.0), method, len(gaps))


def correct_for_pairs(tests: Sequence[PairedTest]) -> list[PairedTest]:
    """The same tests, in the same order, with p corrected for their number (Holm 1979). Missing tests do not count."""
    corrected = list(tests)
    ranked = sorted((test.p, place) for place, test in enumerate(tests) if test.p is not None)
    highest = 0.0
    for rank, (p, place) in enumerate(ranked):
        highest = max(highest, min(1.0, p * (len(ranked) - rank)))
        corrected[place] = replace(tests[place], p=highest)
    return corrected


def differences(first: Column, second: Column, scale: Scale | None = None) -> Floats:
    one, other = numbers(first, scale), numbers(second, scale)
    same_length(one, other)
    return one - other


def case_means(values: Floats, cases: "Column | None") -> Floats:
    known = ~np.isnan(values)
    sums, sizes = case_sums(values[known], case_codes(cases, len(values))[known])
    return sums / sizes


def _on_lattice(sizes: Floats, observed: float) -> float | None:
    """Means of a few levels are multiples of one step, so the sum's distribution is one Fourier transform away."""
    values, counts = np.unique(sizes.round(11), return_counts=True)
    if len(values) > _MAX_DRAWN:
        return None
    per_unit = math.lcm(*(Fraction(value).limit_denominator(1000).denominator for value in values))
    if per_unit > _MAX_STEPS or per_unit * sizes.sum() > _MAX_STEPS:
        return None
    steps = np.rint(values * per_unit).astype(int)
    if not np.allclose(steps, values * per_unit, rtol=1e-8, atol=0):
        return None
    most = int(steps @ counts)
    length = 1 << most.bit_length()
    angles = np.pi * np.arange(length // 2 + 1) / length
    spectrum = np.exp(-1j * most * angles)
    for step, count in zip(steps, counts, strict=True):
        spectrum *= np.cos(step * angles) ** count
    chances = np.fft.irfft(spectrum, length)
    tail = chances[: (most - round(observed * per_unit)) // 2 + 1].sum()
    return round(2 * float(tail), 12)


def _enumerated(sizes: Floats, observed: float) -> float | None:
    if len(sizes) > _MAX_ENUMERATED:
        return None
    sums = np.zeros(1)
    for size in sizes:
        sums = np.concatenate([sums - size, sums + size])
    return float(np.mean(abs(sums) >= observed - 1e-9 * sizes[-1]))


def _sampled(sizes: Floats, observed: float, seed: int) -> float:
    """Only the largest differences get a sign each. The sum of the many smaller ones is as good as normal."""
    random = np.random.default_rng(seed)
    small, large = sizes[:-_MAX_DRAWN], sizes[-_MAX_DRAWN:]
    sums = random.standard_normal(_DRAWS) * math.sqrt(small @ small)
    signs = 2.0 * np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1) - 1
    for start in range(0, len(large), 8):  # one random byte signs eight cases
        eight = large[start : start + 8]
        sums += (signs[:, : len(eight)] @ eight)[random.integers(256, size=_DRAWS)]
    return (1 + int((abs(sums) >= observed - 1e-9 * sizes[-1]).sum())) / (1 + _DRAWS)
