"""A judge's reading as a document, for the page and the terminal alike. Scores of systems are left to the report."""

from collections.abc import Iterator

from grading_app.analysis import wording
from grading_app.analysis.results import CriterionResults, JudgeResults, Results
from grading_app.model.wording import counted, dollars
from grading_app.report import cells
from grading_app.report.document import Block, Section, Sentence, Table
from grading_app.report.parts import judges


def reading(results: Results, judge: str) -> list[Block]:
    """In plain words first, with the details folded; then the judges side by side, if there are several."""
    criteria = [own for own in results.criteria.values() if judge in own.judges]
    blocks: list[Block] = []
    for own in criteria:
        inside = (*_one(own, own.judges[judge], results), *_compared(own, judge))
        blocks += [Section(own.criterion.name, inside)] if len(results.criteria) > 1 else inside
    if results.judges_tried > 1:
        caution = "The best of several looks better than it is, so check your choice on new labels."
        blocks.append(Sentence(f"{counted(results.judges_tried, 'judge')} have been tried. {caution}", "quiet"))
    return blocks


def _one(criterion: CriterionResults, judge: JudgeResults, results: Results) -> Iterator[Block]:
    name = judge.grader + f" (version {judge.version})" * (judge.version > 1 or judge.name != judge.grader)
    yield Sentence(f"{name} is {judges.reading(judge)}", "lead")
    blocks = judges.judge_blocks(criterion, judge.name, results.study.settings)
    yield from (block for block in blocks if not isinstance(block, Table | Section))
    yield from (Sentence(note, "warning") for note in judge.reliability.notes)
    yield Sentence(" ".join(_yardsticks(criterion, judge)), "quiet")
    yield from (block for block in blocks if isinstance(block, Section) and "scores" not in block.title)


def _yardsticks(criterion: CriterionResults, judge: JudgeResults) -> Iterator[str]:
    if judge.tuning_cases:
        yield f"These figures leave out its {counted(judge.tuning_cases, 'tuning case')}."
    humans = criterion.humans
    own = {"each other": humans.rater_agreement, "themselves": humans.self_agreement}
    if measured := [f"{whom} on {wording.share(rate)}" for whom, rate in own.items() if not rate.missing]:
        yield f"Ceiling: the raters agree with {' and with '.join(measured)}. Expect no more of a judge."
    else:
        yield "Ceiling: not measured. A re-score, or a second rater, shows how much agreement can be expected."
    if (longer := judge.agreement.longer_wins) and not longer.missing:
        yield f"Baseline: always picking the longer output agrees on {wording.share(longer)}, without ties."


def _compared(criterion: CriterionResults, judge: str) -> Iterator[Block]:
    if len(criterion.judges) < 2:
        return
    rows: list[cells.Row] = [
        {
            "Judge": name,
            "Reading": judges.reading(own),
            "Flip rate": cells.rate(own.reliability.flip_rate),
            "Agreement": cells.rate(own.agreement.exact),
            "Calls": cells.count(own.usage.calls),
            "Cost": _cost(own),
        }
        for name, own in criterion.judges.items()
    ]
    pairs = tuple(pair for pair in criterion.judge_comparisons if judge in (pair.first, pair.second))
    note = "Each row rests on that judge's own items. The sentences above compare judges on the same ones."
    yield Section(
        "Versions and models compared",
        (
            *(Sentence(pair.sentence) for pair in pairs),
            cells.table("", rows, of=(), notes=[note]),
            *cells.folded("The paired tests", judges.compared(criterion.judge_comparisons)),
        ),
    )


def _cost(judge: JudgeResults) -> str:
    usage = judge.usage
    if usage.cost is not None:
        return f"{dollars(usage.cost)}, or {dollars(1000 * usage.cost / max(usage.calls, 1))} per 1,000 calls"
    tokens = (usage.prompt_tokens or 0) + (usage.completion_tokens or 0)
    return f"{counted(tokens, 'token')}, with no price" if tokens else "not known"
