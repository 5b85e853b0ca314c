"""A study's report."""

from datetime import UTC, datetime
from importlib import metadata

from grading_app.analysis import wording
from grading_app.report.as_json import as_json
from grading_app.report.subject import Subject
from grading_app.store import Db
from grading_app.workflows.results import results


def render_report(study: str, *, format: str = "text", db: Db = None) -> str:  # noqa: A002
    """The study's report, as text or JSON."""
    found = results(study, db=db)
    if format == "json":
        return as_json(Subject(found, metadata.version("blindgrade"), datetime.now(UTC).date()))
    top = found.headline
    lines = [found.study.settings.simulated, top.sentence, top.detail, top.basis, *found.warnings]
    for own in found.criteria.values():
        for name, judge in own.judges.items():
            trust = judge.reliability
            lines += [
                f"{name}: flip rate {wording.share(trust.flip_rate)}, judge–human agreement "
                f"{wording.share(trust.human_agreement)}, self-agreement {wording.share(trust.rater_self_agreement)}"
            ]
    return "\n".join(filter(None, lines)) + "\n"
