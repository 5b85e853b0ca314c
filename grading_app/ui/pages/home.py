"""The studies, each with where it stands and its next step."""

import streamlit as st

from grading_app.ui import text
from grading_app.ui.visit import Visit
from grading_app.workflows.status import StudyStatus, status


def show(visit: Visit) -> None:
    text.heading("Studies")
    for found in status(db=visit.db):
        with st.container(border=True, gap="small"):
            _study(visit, found)


def _study(visit: Visit, found: StudyStatus) -> None:
    study, step = found.study, found.next_step
    text.heading(study.name, 2)
    text.say(study.question)
    if study.settings.simulated:
        text.say(study.settings.simulated, "quiet")
    text.say(" ".join(found.summary), "quiet")
    if found.rescore:
        text.say(found.rescore.sentence)
        text.command(found.grade_command)
    text.say(f"Next: {step.advice}", "note")
    with st.container(horizontal=True):
        for page in ("grade", "judge", "results"):
            if st.button(page.title(), key=f"{page}-{study.handle}", type="primary" if page == step.place else "secondary"):
                visit.go(page, study)
