"""The report as JSON. Its keys are promised for ever, so each is written out here and none follows a type's fields."""

import json
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, TypeVar

from grading_app.analysis import results as r
from grading_app.model import Criterion, Estimate, Study
from grading_app.report.subject import Failures, Subject

FORMAT = 1

Json = dict[str, Any]
T = TypeVar("T")


def as_json(subject: Subject) -> str:
    results = subject.results
    report = {
        "format": FORMAT,
        "simulated": results.study.settings.simulated or None,
        "study": _study(results),
        "headline": _headline(results.headline),
        "warnings": results.warnings,
        "claims": {"supported": results.supported, "not_supported": results.not_supported},
        "criteria": _each(_criterion, results.criteria),
        "case_success": _maybe(_criterion, results.case_success),
        "checks": _each(_check, results.checks),
        "failures": _maybe(_failures, subject.failures),
        "record": {"version": subject.version, "date": subject.date.isoformat(), **_record(results.record)},
    }
    # Escaping all but ASCII keeps the output whole in any terminal and any locale.
    return json.dumps(report, indent=2, allow_nan=False) + "\n"


def _each(write: Callable[[T], object], named: Mapping[str, T]) -> Json:
    return {name: write(value) for name, value in named.items()}


def _maybe(write: Callable[[T], object], value: T | None) -> object:
    return None if value is None else write(value)


def _estimate(e: Estimate | None) -> Json | None:
    """Null stands for a figure that does not apply, as a win rate does not to a rubric."""
    if e is None:
        return None
    return {
        "value": e.value,
        "low": e.low,
        "high": e.high,
        "n": e.n,
        "cases": e.cases,
        "count": e.count,
        "missing": e.missing,
    }


def _beside(reliability: r.Reliability | None) -> Json:
    if reliability is None:
        return {}
    return {
        "judge": reliability.judge,
        "flip_rate": _estimate(reliability.flip_rate),
        "human_agreement": _estimate(reliability.human_agreement),
        "rater_self_agreement": _estimate(reliability.rater_self_agreement),
        "family_note": reliability.family_note,
        "order_note": reliability.order_note,
    }


def _study(results: r.Results) -> Json:
    study = results.study
    return {
        "name": study.name,
        "question": study.question,
        "mode": results.mode,
        "cases": results.cases,
        "systems": results.systems,
        "items": results.items,
        "seed": study.seed,
        "rubric": {"name": study.rubric.name, "criteria": [_asked(own) for own in study.rubric.criteria]},
        "settings": _settings(study),
        "facts": dict(study.settings.facts),
    }


def _asked(criterion: Criterion) -> Json:
    return {
        "name": criterion.name,
        "question": criterion.question,
        "levels": [{"name": level.name, "description": level.description} for level in criterion.levels],
        "pass_at": criterion.pass_at,
        "required": criterion.required,
    }


def _settings(study: Study) -> Json:
    settings = study.settings
    return {
        "bar": settings.bar,
        "target": settings.target,
        "baseline": settings.baseline,
        "weak": settings.weak,
        "against_baseline": settings.against_baseline,
        "mask": settings.mask,
        "hide_thinking": settings.hide_thinking,
        "rescore_after_seconds": settings.rescore_after.total_seconds(),
        "instructions": settings.instructions,
    }


def _headline(headline: r.Headline) -> Json:
    return {
        "criterion": headline.criterion,
        "sentence": headline.sentence,
        "detail": headline.detail,
        "basis": headline.basis,
        "source": headline.source if headline.standings else None,
        "winner": headline.winner,
        "target": headline.target,
        **_beside(headline.reliability),
    }


def _criterion(results: r.CriterionResults) -> Json:
    return {
        "headline": _headline(results.headline),
        "humans": _humans(results.humans),
        "judges": _each(_judge, results.judges),
        "judge_comparisons": [_judge_comparison(pair) for pair in results.judge_comparisons],
        "slices": {slicing.column: _slicing(slicing) for slicing in results.slicings},
    }


def _scores(standings: r.Standings) -> Json:
    return {name: _estimate(score.estimate) for name, score in standings.scores.items()}


def _standings(standings: r.Standings) -> Json:
    return {
        "measure": standings.measure,
        "systems": _each(_score, standings.scores),
        "comparisons": [_comparison(pair) for pair in standings.comparisons],
        "ranking": _maybe(_ranking, standings.ranking),
        "notes": standings.notes,
    }


def _score(score: r.Score) -> Json:
    won, fate = score.record, score.denominators
    return {
        "pass_rate": _estimate(score.pass_rate),
        "pairs": won
        and {"wins": won.wins, "ties": won.ties, "flips": won.flips, "losses": won.losses, "identical": won.identical},
        "levels": _maybe(dict, score.levels),
        "counts": fate
        and {
            "assessed": fate.assessed,
            "passed": fate.passed,
            "failed": fate.failed,
            "not_applicable": fate.not_applicable,
            "unresolved": fate.unresolved,
            "not_graded": fate.not_graded,
        },
        "bounds": fate and fate.bounds,
        "score_with_flips_upwards": _estimate(score.upward),
        "pass_rate_with_flips_upwards": _estimate(score.upward_pass_rate),
        "trials": _maybe(_spread, score.spread),
        "effective_labels": score.n_eff,
        "notes": score.notes,
    }


def _spread(spread: r.Spread) -> Json:
    return {
        "scores": {str(trial): _estimate(own) for trial, own in spread.by_trial.items()},
        "mean": spread.mean,
        "sample_deviation": spread.deviation,
        "all_pass": _estimate(spread.all_pass),
    }


def _test(test: r.PairedTest | None) -> Json | None:
    return None if test is None else {"name": test.name, "p_value": test.p_value, "adjusted_p_value": test.adjusted}


def _comparison(pair: r.Comparison) -> Json:
    return {
        "first": pair.first,
        "second": pair.second,
        "difference": _estimate(pair.difference),
        "first_score": _estimate(pair.first_score),
        "second_score": _estimate(pair.second_score),
        "cases": {"better": pair.better, "same": pair.same, "worse": pair.worse},
        "test": _test(pair.test),
        "real": pair.real,
        "detectable": pair.detectable,
        "more_cases": pair.more_cases,
        "effective_labels": pair.n_eff,
        "sentence": pair.sentence,
        "notes": pair.notes,
    }


def _ranking(ranking: r.Ranking) -> Json:
    return {
        "strengths": _each(_estimate, ranking.strengths),
        "scale": ranking.scale,
        "groups": ranking.groups,
        "head_to_head": {name: _each(_estimate, row) for name, row in ranking.head_to_head.items()},
    }


def _slicing(slicing: r.Slicing) -> Json:
    return {
        "exploratory": True,
        "source": slicing.source,
        "measure": slicing.measure,
        "values": {
            own.value: {"cases": len(own.cases), "scores": _each(_estimate, own.scores)} for own in slicing.slices
        },
        "micro": _each(_estimate, slicing.micro),
        "macro": _each(_estimate, slicing.macro),
        "reversal": slicing.reversal,
        **_beside(slicing.reliability),
    }


def _humans(humans: r.RaterResults) -> Json:
    return {
        "scores": _scores(humans.standings),
        "self_agreement": _estimate(humans.self_agreement),
        "rater_agreement": _estimate(humans.rater_agreement),
        "alpha": _estimate(humans.alpha),
        "labelled": humans.labelled,
        "labelled_cases": humans.labelled_cases,
        "complete": humans.complete,
        "unresolved": humans.unresolved,
        "adjudicated": humans.adjudicated,
        "rescore": _rescore(humans.repeatability),
        "raters": [_rater(rater) for rater in humans.raters],
        "standings": _standings(humans.standings),
    }


def _rescore(again: r.Repeatability) -> Json:
    return {
        "shortest_gap_seconds": _maybe(timedelta.total_seconds, again.shortest_gap),
        "median_gap_seconds": _maybe(timedelta.total_seconds, again.median_gap),
        "early": again.early,
    }


def _rater(rater: r.Rater) -> Json:
    return {
        "name": rater.name,
        "excluded": rater.excluded,
        "grades": rater.grades,
        "median_seconds": rater.median_seconds,
        "self_agreement": _estimate(rater.repeatability.agreement),
        "agreement_with_others": _estimate(rater.agreement_with_others),
        "side_bias": _bias(rater.side_bias),
    }


def _bias(bias: r.Bias | None) -> Json | None:
    return (
        None if bias is None else {"estimate": _estimate(bias.estimate), "found": bias.found, "sentence": bias.sentence}
    )


def _judge(judge: r.JudgeResults) -> Json:
    read = judge.calibration
    return {
        "scores": _scores(judge.standings),
        "corrected": _scores(judge.corrected),
        **_beside(judge.reliability),
        "reversal_rate": _estimate(judge.reversal_rate),
        **_agreement(judge.agreement),
        "reading": read.reading,
        "provisional": read.provisional,
        "reading_sentence": read.sentence,
        "reading_notes": read.notes,
        "labels_needed": read.labels_needed,
        "version": judge.version,
        "judged": judge.judged,
        "unresolved": judge.unresolved,
        "failed_passes": dict(judge.failures),
        "tuning_cases": judge.tuning_cases,
        "shares_family_with": judge.shares_family_with,
        "biases": _biases(judge.biases),
        "usage": _usage(judge.usage),
        "standings": _standings(judge.standings),
        "corrected_standings": _standings(judge.corrected),
    }


def _agreement(agreement: r.Agreement) -> Json:
    table = agreement.confusion
    return {
        "human_agreement": _estimate(agreement.exact),
        "human_agreement_without_ties": _estimate(agreement.without_ties or _NO_TIES),
        "human_agreement_per_order": _estimate(agreement.per_order),
        "human_agreement_within_one": _estimate(agreement.within_one),
        "picks_winner": _estimate(agreement.picks_winner),
        "longer_wins": _estimate(agreement.longer_wins),
        "kappa": _estimate(agreement.kappa),
        "weighted_kappa": _estimate(agreement.weighted_kappa),
        "ac1": _estimate(agreement.ac1),
        "confusion": {
            "classes": table.classes,
            "counts": table.counts,
            "precision": _each(_estimate, table.precision),
            "recall": _each(_estimate, table.recall),
            "note": table.note,
        },
    }


_NO_TIES = Estimate.absent("Only pairs can tie, and these outputs are graded one by one.")


def _biases(biases: r.Biases) -> Json:
    return {
        "position": _bias(biases.position),
        "first_both_times": _estimate(biases.first_both_times),
        "second_both_times": _estimate(biases.second_both_times),
        "length": _bias(biases.length),
        "length_controlled": biases.length_controlled
        and {"exploratory": True, "scores": _each(_estimate, biases.length_controlled.scores)},
        "self_preference": _bias(biases.self_preference),
        "stability": _bias(biases.stability),
    }


def _judge_comparison(pair: r.JudgeComparison) -> Json:
    return {
        "first": pair.first,
        "second": pair.second,
        "first_agreement": _estimate(pair.first_agreement),
        "second_agreement": _estimate(pair.second_agreement),
        "difference": _estimate(pair.difference),
        "test": _test(pair.test),
        "real": pair.real,
        "sentence": pair.sentence,
    }


def _check(check: r.CheckResults) -> Json:
    return {
        "pass_rates": {name: _estimate(own.on(r.Measure.PASS_RATE)) for name, own in check.standings.scores.items()},
        "agreement": _each(_agreement, check.agreement),
        "standings": _standings(check.standings),
    }


def _failures(failures: Failures) -> Json:
    return {
        "criterion": failures.criterion,
        "judge": failures.judge,
        "total": failures.total,
        "left_out": failures.left_out,
        "items": [{"case": own.case, "trial": own.trial, "reasons": own.reasons} for own in failures.shown],
    }


def _usage(usage: r.Usage) -> Json:
    return {
        "calls": usage.calls,
        "prompt_tokens": usage.prompt_tokens,
        "completion_tokens": usage.completion_tokens,
        "cost": usage.cost,
        "median_seconds": usage.median_seconds,
    }


def _record(record: r.RunRecord) -> Json:
    return {
        "data_hash": record.data_hash,
        "batches": [
            {"number": b.number, "source": b.source, "added_at": b.added_at.isoformat()} for b in record.batches
        ],
        "systems": {own.name: {**_facts(own), "outputs": own.outputs, "batch": own.batch} for own in record.systems},
        "judges": {own.name: {**_facts(own), "runs": own.runs} for own in record.judges},
        "raters": record.raters,
        "trials": record.trials,
        "independent_cases": record.clusters,
        "masked_names": record.masked_names,
        "masked_outputs": record.masked_outputs,
        "identical_pairs": record.identical_pairs,
        "method": record.method,
        "chance": record.chance,
        "exclusions": record.exclusions,
        "missing": record.missing,
    }


def _facts(own: r.SystemRecord | r.JudgeRecord) -> Json:
    return {"family": own.family, "facts": dict(own.facts), "missing": own.missing, "usage": _usage(own.usage)}
