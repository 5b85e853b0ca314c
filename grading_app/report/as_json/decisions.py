"""The scorecard and the history, as JSON. A study without one has no key for it."""

from grading_app.analysis import Results
from grading_app.analysis.results import Sourced
from grading_app.analysis.results import decisions as d
from grading_app.report.as_json.figures import Json, beside, each, estimate, maybe, test_of


def decisions_of(results: Results) -> Json:
    parts = {"scorecard": maybe(_scorecard, results.scorecard), "history": maybe(_history, results.history)}
    return {name: part for name, part in parts.items() if part}


def _source(figure: Sourced) -> Json:
    return {"source": figure.source, **beside(figure.reliability)}


def _scorecard(card: d.ScorecardResults) -> Json:
    return {
        "claim": card.claim,
        "criterion": card.criterion,
        "measure": card.measure,
        "cases": card.cases,
        "trials_per_case": {"fewest": card.trials[0], "most": card.trials[1]},
        "systems_tried": card.systems_tried,
        "ungrouped_cases": card.ungrouped,
        "miss_chances": {"sample_size": card.sampled, "groups": dict(card.miss_chances)},
        "workload": _workload(card.workload),
        "assisted": maybe(_workload, card.assisted),
        "required": {own.condition.name: _condition(own) for own in card.conditions},
        "diagnostics": {own.diagnostic.name: _diagnostic(own) for own in card.diagnostics},
        "notes": card.notes,
    }


def _workload(workload: d.Workload) -> Json:
    return {
        "groups": {
            own.group.name: {
                "where": dict(own.group.where),
                "share": own.group.share,
                "priority": own.group.priority,
                "challenge": own.group.challenge,
                "cases": own.cases,
                "scores": each(estimate, own.scores),
                "unresolved": dict(own.unresolved),
            }
            for own in workload.groups
        },
        "unweighted": each(estimate, workload.unweighted),
        "weighted": {weighting.value: each(estimate, scores) for weighting, scores in workload.weighted.items()},
        "weakest": {system: own.group.name for system, own in workload.weakest.items()},
        **_source(workload),
    }


def _condition(found: d.ConditionResults) -> Json:
    return {
        "criterion": found.condition.criterion,
        "where": dict(found.condition.where),
        "max_rate": found.condition.max_rate,
        "min_cases": found.condition.min_cases,
        "rule": found.rule,
        "systems": {
            system: {
                "decision": own.decision,
                "why": own.why,
                "violations": estimate(own.violations),
                "unresolved": own.unresolved,
                "not_graded": own.not_graded,
                **_source(own),
            }
            for system, own in found.systems.items()
        },
    }


def _diagnostic(found: d.DiagnosticResults) -> Json:
    return {
        "pair_by": found.diagnostic.pair_by,
        "vary": found.diagnostic.vary,
        "baseline": found.diagnostic.baseline,
        "unpaired_cases": found.unpaired,
        "changes": {value: each(_change, systems) for value, systems in found.changes.items()},
    }


def _change(change: d.Change) -> Json:
    return {
        "measure": change.measure,
        "before": estimate(change.before),
        "after": estimate(change.after),
        "difference": estimate(change.difference),
        "cases": {"better": change.better, "same": change.same, "worse": change.worse},
        "test": test_of(change.test),
        "real": change.real,
        **_source(change),
    }


def _history(history: d.History) -> Json:
    return {
        "criterion": history.criterion,
        "measure": history.measure,
        "shared_cases": history.shared_cases,
        "notes": history.notes,
        "systems": {
            own.system: {"date": own.date.isoformat(), "score": estimate(own.score), **_source(own)}
            for own in history.systems
        },
        "changes": [
            {"earlier": own.earlier, "later": own.later, "same_model": own.model, "change": maybe(_change, own.change)}
            for own in history.successions
        ],
        "case_batches": [
            {
                "batch": own.batch,
                "origins": own.origins,
                "first_date": own.dates[0].isoformat(),
                "last_date": own.dates[1].isoformat(),
                "cases": own.cases,
                "scores": each(estimate, own.scores),
                **_source(own),
            }
            for own in history.additions
        ],
        "judge_drift": [
            {
                "judge": own.judge,
                "criterion": own.criterion,
                "earlier_run": own.runs[0],
                "later_run": own.runs[1],
                "earlier_reliability": beside(own.earlier),
                "changed_verdicts": estimate(own.changed),
                "changes": each(_change, own.changes),
            }
            for own in history.judge_drift
        ],
    }
