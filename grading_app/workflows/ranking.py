"""A private leaderboard: tables of outside benchmark scores, with the user's own studies."""

from collections.abc import Mapping, Sequence

from grading_app.analysis.leaderboard import rank_systems
from grading_app.analysis.results.leaderboard import Leaderboard
from grading_app.analysis.scales import Choices
from grading_app.errors import InputError
from grading_app.formats.benchmarks import read_benchmarks
from grading_app.model.benchmarks import BenchmarkTables
from grading_app.report.as_html import as_html
from grading_app.report.as_json.leaderboard import leaderboard_json
from grading_app.report.as_markdown import as_markdown
from grading_app.report.as_text import as_text
from grading_app.report.parts.leaderboard import leaderboard_document
from grading_app.store import Db
from grading_app.workflows.labels import Files, listed
from grading_app.workflows.reporting import FORMATS
from grading_app.workflows.results import results


def leaderboard(
    files: Files = (),
    *,
    studies: str | Sequence[str] = (),
    weights: Mapping[str, float] | None = None,
    lower_is_better: str | Sequence[str] = (),
    scales: Mapping[str, tuple[float, float]] | None = None,
    ignore: str | Sequence[str] = (),
    db: Db = None,
) -> Leaderboard:
    """Ranks systems over files or DataFrames of benchmark scores, and the headline scores of `studies`.

    The other arguments name benchmarks. One without a weight has 1. A scale is (lowest, highest).
    """
    sources = listed(files)
    if not (sources or studies):
        raise InputError("There is nothing to rank. Give a table of benchmark scores, or a study with --study NAME.")
    tables = read_benchmarks(sources, ignore=_names(ignore)) if sources else BenchmarkTables()
    choices = Choices(weights=weights or {}, lower_is_better=_names(lower_is_better), scales=scales or {})
    return rank_systems(tables, [results(study, db=db) for study in _names(studies)], choices)


def render_leaderboard(board: Leaderboard, *, format: str = "text", details: bool = False) -> str:  # noqa: A002
    """A leaderboard as `text`, `json`, `markdown` or `html`. Text is short unless `details` is set."""
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Choose one of: {', '.join(FORMATS)}.")
    if format == "json":
        return leaderboard_json(board)
    blocks = leaderboard_document(board)
    if format == "html":
        return as_html(blocks, "Leaderboard")
    return as_markdown(blocks) if format == "markdown" else as_text(blocks, details=details)


def _names(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given
