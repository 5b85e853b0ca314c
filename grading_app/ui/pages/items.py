"""The items behind the results, with search and filters. The filters live in the address, so a count can link here."""

from collections.abc import Mapping
from dataclasses import fields

import streamlit as st

from grading_app.model import Mode, Study
from grading_app.ui import text
from grading_app.ui.items import show_items
from grading_app.ui.visit import Visit
from grading_app.workflows import review
from grading_app.workflows.results import figures

_OUTCOMES = {
    "unresolved": "Unresolved",
    "not_applicable": "Not applicable",
    "flip": "A judge flipped",
    "disagreement": "A judge and the raters differ",
    "split": "The raters differ",
    "changed": "Changed at a re-score",
    "flagged": "Flagged as broken",
    "noted": "With a rater's note",
}


def show(visit: Visit) -> None:
    study = visit.study
    known = figures(study.handle, db=visit.db)
    systems = {system.name: system.name for system in known.tables.systems}
    judges = [name.partition(":")[2] for name in known.items.columns if name.startswith("verdict:")]
    with st.container(horizontal=True, vertical_alignment="center"):
        text.title("Items", study)
        visit.link("results", "Back to the results", study)
    with st.container(horizontal=True):
        _choose("System", "system", systems)
        if study.rubric.mode is Mode.PAIRWISE and len(systems) > 2:
            _choose("Against", "versus", systems)
        if known.items["criterion"].nunique() > 1:
            _choose("Criterion", "criterion", {name: name for name in known.items["criterion"].unique()})
        if judges:
            _choose("Outcome by", "judge", {name: f"Judge {name}" for name in judges}, "The raters")
        _choose("Outcome", "outcome", _outcomes(study))
        st.text_input("Search", st.query_params.get("text", ""), key="text", on_change=_to_address, args=["text"])
    wanted = review.Filter(**{field.name: st.query_params.get(field.name, "") for field in fields(review.Filter)})
    if wanted.slice:
        text.say(f"Only the cases where {wanted.slice} is {wanted.value}.", "quiet")
        st.button("Show every slice", on_click=st.query_params.update, args=[{"slice": ""}])
    if wanted.outcome == "disagreement":
        text.say(
            "A prompt that is edited to fit these items will agree with your labels, however good it is. "
            "To improve a judge, use the workbench on the Judge page, which holds half of the labels out.",
            "quiet",
        )
    found = review.matching(study.handle, wanted, db=visit.db)
    if found:
        show_items(visit, found, key="items")
    else:
        text.say("No graded item passes these filters." if len(known.items) else "Nothing has been graded yet.", "note")


def _outcomes(study: Study) -> dict[str, str]:
    if study.rubric.mode is Mode.PAIRWISE:
        return {"win": "The system won", "tie": "Tie", "loss": "The system lost"} | _OUTCOMES
    criteria = study.rubric.criteria
    marks = {"pass": "Pass", "fail": "Fail"} if any(criterion.passing_score for criterion in criteria) else {}
    return {level: f"Level {level}" for criterion in criteria for level in criterion.values} | marks | _OUTCOMES


def _choose(label: str, name: str, options: Mapping[str, str], everything: str = "Any") -> None:
    """A drop-down list shows its options as plain text."""
    chosen = st.query_params.get(name, "")
    labels = {"": everything, **options}
    labels.setdefault(chosen, chosen)
    st.session_state[name] = chosen
    st.selectbox(label, list(labels), format_func=labels.__getitem__, key=name, on_change=_to_address, args=[name])


def _to_address(name: str) -> None:
    st.query_params[name] = st.session_state[name]
