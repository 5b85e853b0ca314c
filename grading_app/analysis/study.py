"""A whole study's results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grading_app.analysis.claims import claims, warnings
from grading_app.analysis.decisions import with_decisions
from grading_app.analysis.evidence import Evidence
from grading_app.analysis.headline import check_headline, headline, widest
from grading_app.analysis.judges import judge_results, most_trustworthy_first
from grading_app.analysis.labels import Labels, read_labels, success_labels
from grading_app.analysis.outcomes import Outcomes
from grading_app.analysis.raters import rater_results
from grading_app.analysis.record import run_record
from grading_app.analysis.results import CheckResults, CriterionResults, Headline, Results, Source
from grading_app.analysis.rows import Rows
from grading_app.analysis.slices import Split, slicings, splits
from grading_app.analysis.standings import standings
from grading_app.analysis.validation import judge_comparisons, validated
from grading_app.analysis.verdicts import Verdicts, read_checks, read_judges, read_verdicts, success_verdicts
from grading_app.analysis.view import View
from grading_app.model import Criterion, Tables
from grading_app.model.rubric import CHECK_LEVELS

CASE_SUCCESS = Criterion("case success", "Does it pass every required criterion?", CHECK_LEVELS)


def analyse(tables: Tables) -> Results:
    """Every figure that a study's grades give. docs/figures.md says what each means."""
    rows, rubric = Rows.of(tables), tables.study.rubric
    judges, every = read_judges(rows), splits(rows.items.grid)
    labels = {own: read_labels(rows, own) for own in rubric.criteria}
    verdicts = {own: [read_verdicts(rows.items, judge, own) for judge in judges] for own in rubric.criteria}
    criteria = [_criterion(rows, own, labels[own], verdicts[own], every) for own in rubric.criteria]

    success = None
    if required := [(own, own.passing_score) for own in rubric.criteria if own.required and own.passing_score]:
        joint = [success_verdicts([(verdicts[own][n], score) for own, score in required]) for n in range(len(judges))]
        success = _criterion(rows, CASE_SUCCESS, success_labels([(labels[c], s) for c, s in required]), joint, every)

    checks = [_check(rows, check, outcomes, labels) for check, outcomes in read_checks(rows)]
    ranked = [success, *criteria] if success else criteria
    lead = next((own for own in ranked if own.headline.standings), ranked[0])
    top = _study_headline(tables, lead, checks, among_several=len(ranked) > 1)
    record = run_record(rows, judges)
    supported, not_supported = claims(tables, ranked, checks)
    results = Results(
        study=tables.study,
        cases=len(tables.cases),
        systems=tuple(system.name for system in tables.systems),
        items=len(rows.items),
        headline=top,
        warnings=tuple(warnings(rows, judges, top, lead, record)),
        supported=supported,
        not_supported=not_supported,
        criteria={own.criterion.name: own for own in criteria},
        case_success=success,
        checks={check.name: check for check in checks},
        judges_tried=len(judges),
        record=record,
    )
    return with_decisions(Evidence(rows, results, labels, verdicts))


def _study_headline(
    tables: Tables, lead: CriterionResults, checks: Sequence[CheckResults], *, among_several: bool
) -> Headline:
    top = lead.headline
    if top.standings is None:
        top = next(filter(None, (check_headline(check, tables.study.settings) for check in checks)), top)
    if top.standings is None or not (among_several or top.source is Source.CHECK):
        return top
    return replace(top, sentence=f"{top.sentence.removesuffix('.')} (on {top.criterion}).")


def _criterion(
    rows: Rows, criterion: Criterion, labels: Labels, every_judge: Sequence[Verdicts], every: Sequence[Split]
) -> CriterionResults:
    items, settings = rows.items, rows.tables.study.settings
    verdicts = {own.judge.name: own for own in every_judge if own.outcomes.attempted.any()}
    humans = rater_results(rows, criterion, labels)
    judges = most_trustworthy_first(
        judge_results(criterion, labels, humans, own, settings.bar) for own in verdicts.values()
    )
    sliced = View(items, criterion, labels.scored, Source.RATERS)
    judge = next(iter(widest(judges)), None)
    if judge and not humans.complete and judge.judged > humans.labelled:
        sliced = View(items, criterion, verdicts[judge.name].outcomes, Source.JUDGE, judge.reliability)
    return CriterionResults(
        criterion=criterion,
        headline=headline(criterion.name, items, humans, judges, settings),
        humans=humans,
        judges=judges,
        judge_comparisons=judge_comparisons(items, labels.sample, [verdicts[name] for name in judges]),
        slicings=slicings(sliced, every),
    )


def _check(rows: Rows, check: Criterion, outcomes: Outcomes, labels: Mapping[Criterion, Labels]) -> CheckResults:
    agreement = {
        criterion.name: validated(rows.outputs, check.values, own.sample.passing(score), outcomes, [outcomes])
        for criterion, own in labels.items()
        if (score := criterion.passing_score) and own.sample.assessed.any()
    }
    view = View(rows.outputs, check, outcomes, Source.CHECK)
    return CheckResults(name=check.name, standings=standings(view), agreement=agreement)
