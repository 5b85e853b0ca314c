"""Runs a judge, and says whether to trust it."""

from dataclasses import replace

import streamlit as st

from grading_app.ui import text
from grading_app.ui.document import show_blocks
from grading_app.ui.judging import runs, steps, workbench
from grading_app.ui.visit import Visit
from grading_app.workflows import calibrating
from grading_app.workflows.calibrating import Overview

_STYLE = """<style>
.st-key-judge-definition textarea { font: 0.85rem/1.45 "Source Code Pro", ui-monospace, monospace; }
</style>"""


def show(visit: Visit) -> None:
    study, at_the_bench = visit.study, st.query_params.get("view") == "workbench"
    st.html(_STYLE)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text.heading("Workbench" if at_the_bench else "Judge")
        if at_the_bench:
            visit.link("judge", "Back to the reading", study, **steps.chosen_judge())
    text.say(" · ".join(filter(None, [study.name, study.settings.simulated])), "quiet")
    if runs.is_running(visit):
        runs.watch(visit)
        return
    with st.spinner("Working out the figures…"):
        found = _overview(visit)
    if found.judge and at_the_bench:
        workbench.show(visit, found, found.judge)
        return
    unfinished = runs.tell_last(visit)
    if found.judge:
        _choose(visit, found, found.judge)
        # Without pages it has no links. They lead to every disagreement, also those that are held out.
        show_blocks(replace(visit, pages={}), calibrating.reading(found.results, found.judge), key="reading")
    steps.show(visit, found, unfinished=unfinished)


def _overview(visit: Visit) -> Overview:
    latest = calibrating.overview(visit.study.handle, db=visit.db)
    wanted = st.query_params.get("judge")
    return calibrating.overview(visit.study.handle, wanted, db=visit.db) if wanted in latest.judges else latest


def _choose(visit: Visit, found: Overview, judge: str) -> None:
    if len(found.judges) > 1:
        # A drop-down list shows its options as plain text.
        chosen = st.selectbox("Judge on show", found.judges, found.judges.index(judge), width=360)
        if chosen != judge:
            visit.go("judge", visit.study, judge=chosen)
