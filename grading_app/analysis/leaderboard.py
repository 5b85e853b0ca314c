"""Ranks systems over several benchmarks in up to three ways, to show where the order depends on the choice."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import pandas as pd

from grading_app.analysis.correlation import FEWEST_SYSTEMS, spearman
from grading_app.analysis.results import Results
from grading_app.analysis.results.leaderboard import Column, Correlation, Entry, Leaderboard, Method, Placing
from grading_app.analysis.scales import Choices, benchmark_column, study_column
from grading_app.analysis.scores import descending
from grading_app.errors import InputError
from grading_app.model.benchmarks import BenchmarkTables
from grading_app.model.wording import counted, listed

METHODS = {Method.AVERAGE: "plain average", Method.WEIGHTED: "your weights", Method.MEAN_WIN_RATE: "mean win rate"}
REDUNDANT, ENOUGH_SYSTEMS = 0.9, 10

# How near a published summary comes to its own table, which is rounded.
_ROUNDING = {Method.AVERAGE: 0.1, Method.MEAN_WIN_RATE: 1.0}
_SOUNDS_LOWER = re.compile(r"latency|cost|price|error|perplexity|loss|\bwer\b|hallucinat|toxic", re.IGNORECASE)


def rank_systems(tables: BenchmarkTables, studies: Sequence[Results], choices: Choices) -> Leaderboard:
    choices = choices.checked([*(own.name for own in tables.benchmarks), *(own.study.name for own in studies)])
    columns = [benchmark_column(own, choices) for own in tables.benchmarks]
    columns += [study_column(own, set(tables.systems), choices) for own in studies]
    given: dict[str, Mapping[str, float | None]] = {own.name: own.scores for own in tables.benchmarks}
    given |= {own.name: {name: e.value for name, e in own.study.scores.items()} for own in columns if own.study}
    systems = dict.fromkeys([*tables.systems, *(name for scores in given.values() for name in scores)])
    raw = pd.DataFrame({name: pd.Series(scores, dtype=float) for name, scores in given.items()}, index=list(systems))
    scaled = pd.DataFrame({own.name: _scaled(raw[own.name], own) for own in columns})

    summaries = dict(_summaries(scaled, [own for own in columns if own.name not in choices.weights]))
    columns = [own for own in columns if own.name not in summaries]
    raw, scaled = raw.drop(columns=list(summaries)), scaled.drop(columns=list(summaries))
    values = _methods(scaled, columns, weighted=bool(choices.weights))
    entries = _entries(raw, values)
    return Leaderboard(
        sentence=_sentence(entries, list(values), len(columns)),
        methods=tuple(values),
        columns=tuple(columns),
        entries=entries,
        correlations=_correlations(scaled),
        repeated=dict(tables.repeated),
        notes=(*tables.notes, *summaries.values(), *_notes(raw, columns)),
    )


def _scaled(scores: "pd.Series[float]", column: Column) -> "pd.Series[float]":
    low, high = column.scale
    share = (scores - low) / (high - low) if high > low else scores * 0 + 0.5
    return (100 * (1 - share if column.lower_is_better else share)).round(10)


def _win_rates(scaled: pd.DataFrame) -> pd.DataFrame:
    """The share of the other systems with a score that each one beats, a tie counting a half."""
    return (scaled.rank() - 1) / (scaled.count() - 1)


def _methods(scaled: pd.DataFrame, columns: Sequence[Column], *, weighted: bool) -> dict[Method, "pd.Series[float]"]:
    values = {Method.AVERAGE: scaled.mean(axis=1)}
    if weighted:
        weights = pd.Series({own.name: own.weight for own in columns}, dtype=float)
        if not weights.any():
            raise InputError("Every weight is 0. Give at least one benchmark a weight above 0.")
        weights /= weights.max()
        values[Method.WEIGHTED] = (scaled * weights).sum(axis=1) / (scaled.notna() * weights).sum(axis=1)
    return values | {Method.MEAN_WIN_RATE: _win_rates(scaled).mean(axis=1)}


def _summaries(scaled: pd.DataFrame, columns: Sequence[Column]) -> Iterator[tuple[str, str]]:
    """A column that only sums up the rest of its file would count every benchmark twice."""
    for file in dict.fromkeys(own.file for own in columns if own.file):
        table = scaled[[own.name for own in columns if own.file == file]].dropna(how="all")
        if len(table) < FEWEST_SYSTEMS or len(table.columns) < 3:
            continue
        gaps = []
        for method, parts in ((Method.AVERAGE, table), (Method.MEAN_WIN_RATE, 100 * _win_rates(table))):
            total, count = parts.sum(axis=1), parts.count(axis=1)
            for name in table.columns:
                gap = ((total - parts[name]) / (count - 1) - table[name]).abs().dropna()
                is_a_copy = table.eq(table[name], axis=0).all().sum() > 1
                if len(gap) >= FEWEST_SYSTEMS and gap.max() <= _ROUNDING[method] and not is_a_copy:
                    gaps.append((gap.max(), name, method))
        for _, name, method in sorted(gaps)[:1]:
            yield name, f"{file}: left out {name!r}, which is the {METHODS[method]} of the rest. A weight keeps it."


def _entries(raw: pd.DataFrame, values: Mapping[Method, "pd.Series[float]"]) -> tuple[Entry, ...]:
    placings: dict[str, dict[Method, Placing]] = defaultdict(dict)
    for method, own in values.items():
        known = own.dropna()
        for system, value, rank in zip(
            known.index, known, known.round(9).rank(method="min", ascending=False), strict=True
        ):
            placings[system][method] = Placing(value=value, rank=int(rank))
    entries = (
        Entry(
            system=system,
            scores={name: score for name, score in zip(raw.columns, scores, strict=True) if not math.isnan(score)},
            placings=placings[system],
        )
        for system, scores in zip(raw.index, raw.to_numpy().tolist(), strict=True)
    )
    lead = Method.WEIGHTED if Method.WEIGHTED in values else Method.AVERAGE
    return tuple(sorted(entries, key=lambda e: (e.placings[lead].rank if lead in e.placings else math.inf, e.system)))


def _sentence(entries: Sequence[Entry], methods: Sequence[Method], benchmarks: int) -> str:
    def named(entry: Entry) -> str:
        count = len(entry.scores)
        return entry.system if count == benchmarks else f"{entry.system} (with {count} of {benchmarks} scores)"

    leaders: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for method in methods:
        if first := tuple(named(own) for own in entries if method in own.placings and own.placings[method].rank == 1):
            leaders[first].append(METHODS[method])
    clauses = "; ".join(
        f"{listed(names)} {'is' if len(names) == 1 else 'are'} first by {listed(ways)}"
        for names, ways in leaders.items()
    )
    return f"{clauses}." if len(leaders) == 1 else f"The leader depends on the method: {clauses}."


def _correlations(scaled: pd.DataFrame) -> tuple[Correlation, ...]:
    scores, found = {name: scaled[name].to_numpy() for name in scaled.columns}, []
    for first, second in combinations(scores, 2):
        estimate = spearman(scores[first], scores[second])
        redundant = round(estimate.value or 0, 9) >= REDUNDANT and estimate.n >= ENOUGH_SYSTEMS
        found.append(Correlation(first=first, second=second, spearman=estimate, redundant=redundant))
    return tuple(sorted(found, key=lambda own: descending(own.spearman)))


def _notes(raw: pd.DataFrame, columns: Sequence[Column]) -> Iterator[str]:
    if partial := raw.index[raw.isna().any(axis=1)].tolist():
        yield (
            f"Scores are missing for {counted(len(partial), 'system')} ({listed(partial)}). Each is ranked on the "
            "scores that it has, which flatters it if those are the easier benchmarks."
        )
    spellings: dict[str, list[str]] = defaultdict(list)
    for system in partial:
        spellings[re.sub(r"[\W_]", "", system.casefold())].append(system)
    if alike := [" / ".join(names) for names in spellings.values() if len(names) > 1]:
        yield f"These names look alike and are kept apart: {listed(alike)}. To join them, spell them the same."
    for own in columns:
        if own.file and not own.lower_is_better and _SOUNDS_LOWER.search(own.name):
            yield f"A higher {own.name!r} counts as better. If it is not, name it with --lower-is-better."
        if own.study and own.study.uneven:
            yield f"The systems of study {own.name!r} did not all answer the same cases. See its own report."
        if own.study and own.study.simulated:
            yield f"Study {own.name!r} is simulated, in whole or in part: {own.study.simulated}"
