"""Scores that were published elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Benchmark:
    name: str
    file: str
    scores: Mapping[str, float]  # by system; one without a score is not in it
    percent: bool  # written with a per cent sign


@dataclass(frozen=True, slots=True, kw_only=True)
class BenchmarkTables:
    benchmarks: tuple[Benchmark, ...] = ()
    systems: tuple[str, ...] = ()  # with or without scores
    repeated: tuple[tuple[str, int], ...] = ()  # a name that one table has several times, and how often
    notes: tuple[str, ...] = ()  # what was understood, a sentence each
