"""A study over time."""

from collections.abc import Iterator

from grading_app.analysis import Results, wording
from grading_app.analysis.results import Measure, Source
from grading_app.analysis.results.decisions import History, JudgeDrift, Succession
from grading_app.model.wording import counted, listed
from grading_app.report import cells
from grading_app.report.cells import Row
from grading_app.report.document import Block, Cell, Intervals, Point, Section, Sentence, Table
from grading_app.report.parts.changes import change_cells

_NOT_TOGETHER = "These two have no grades on the same cases, or never meet in a pair."


def history(results: Results) -> list[Block]:
    if (found := results.history) is None:
        return []
    blocks = [*_systems(found), *_additions(found), *(block for own in found.judge_drift for block in _judge(own))]
    return [Section("History", (*(Sentence(note, "warning") for note in found.notes), *blocks))]


def _systems(found: History) -> Iterator[Block]:
    if not found.systems:
        return
    measure, first = found.measure, found.systems[0]
    rows: list[Row] = [
        {"System": own.system, "Date": str(own.date), measure.capitalize(): cells.score(own.score, measure)}
        for own in found.systems
    ]
    notes = [
        f"Only the {counted(found.shared_cases, 'case')} that every graded system shares count here. A date is the "
        "system's “date” fact, written as in 2026-01-31, or else the day on which it was added."
    ]
    if measure is Measure.WIN_RATE:
        notes.append("A win rate is against all the others, so it moves when a system is added.")
    chart = None
    if found.shared_cases:
        points = tuple(
            Point(str(own.date), own.score, f"{cells.score(own.score, measure).text}  {own.system}")
            for own in found.systems
        )
        is_level = measure is Measure.MEAN_LEVEL
        chart = Intervals(
            measure.capitalize(), points, None if is_level else (0, 1), "plain" if is_level else "percent"
        )
    title = f"{measure.capitalize()} over time ({found.criterion}), {cells.whose(first)}"
    yield cells.table(title, rows, of=found.systems, notes=notes, chart=chart)
    yield from (Sentence(_drifted(own)) for own in found.successions if own.model)
    if found.successions:
        yield _successions(found)


def _drifted(step: Succession) -> str:
    runs, change = f"from {step.earlier} to {step.later}", step.change
    if change is None or change.difference.value is None:
        return f"Whether the model {step.model} has drifted {runs} is not measured yet."
    if change.real:
        way = "up" if change.difference.value > 0 else "down"
        return f"The model {step.model} has drifted {way} {runs}, {cells.whose(change)}."
    if change.test is None:
        return f"Only raters can confirm whether the model {step.model} has drifted {runs}."
    return f"No drift of the model {step.model} is shown {runs}. The interval says how much there could still be."


def _successions(found: History) -> Table:
    rows: list[Row] = []
    for own in found.successions:
        names = Cell(f"{own.earlier} to {own.later}", "the same model" if own.model else "")
        unmeasured = {"Change": Cell(cells.NOT_MEASURED, missing=_NOT_TOGETHER)}
        rows.append({"Step": names, **(change_cells(own.change) if own.change else unmeasured)})
    changes = [own.change for own in found.successions if own.change]
    how = "head to head" if found.measure is Measure.WIN_RATE else "on the cases that both have"
    whose = f", {cells.whose(changes[0])}" if changes else ""
    notes = [cells.CORRECTED_APART] if any(own.source is Source.CORRECTED for own in changes) else []
    return cells.table(f"From one system to a later one, {how}{whose}", rows, of=changes, notes=notes)


def _additions(found: History) -> Iterator[Block]:
    rows: list[Row] = [
        {
            "Cases from": Cell(listed(own.origins), f"batch {own.batch}"),
            "Date": " to ".join(dict.fromkeys(map(str, own.dates))),
            "Cases": cells.count(own.cases),
            **cells.under_names({system: cells.score(score, found.measure) for system, score in own.scores.items()}),
        }
        for own in found.additions
    ]
    if rows:
        title = f"{found.measure.capitalize()} by when the cases were added, {cells.whose(found.additions[0])}"
        note = "Compare within a row. Cases that were added because they failed are harder than the rest."
        yield cells.table(title, rows, of=found.additions, notes=[note])


def _judge(drift: JudgeDrift) -> Iterator[Block]:
    earlier, later = (f"Run {run}" for run in drift.runs)
    runs = f"from {earlier.lower()} to {later.lower()}"
    if drift.changed.missing:
        yield Sentence(f"Whether the judge {drift.judge} has drifted {runs} is not measured. {drift.changed.missing}")
        return
    has_drifted = any(own.real for own in drift.changes.values())
    said = f"The judge {drift.judge} has drifted" if has_drifted else f"No drift of the judge {drift.judge} is shown"
    yield Sentence(f"{said} on {drift.criterion} {runs}. Verdicts that changed: {wording.share(drift.changed)}.")
    rows: list[Row] = [{"System": name, **change_cells(own, earlier, later)} for name, own in drift.changes.items()]
    title = f"{next(iter(drift.changes.values())).measure.capitalize()} in each run, on the items that both judged"
    yield cells.table(title, rows, of=drift.changes.values(), notes=[cells.beside(drift.earlier)])
