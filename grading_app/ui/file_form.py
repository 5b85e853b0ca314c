"""Takes uploaded files, and shows how they are read without showing an output."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from grading_app.formats import ROLES, Upload
from grading_app.model import Dataset, Kind
from grading_app.model.wording import counted
from grading_app.ui import text
from grading_app.ui.listing import Styled, listing
from grading_app.ui.remedies import COLUMN_FIELDS, on_the_page
from grading_app.workflows.previewing import Column, Look, Roles, look_at

T = TypeVar("T")

OUTPUT_FIELDS = {role: label for role, label in COLUMN_FIELDS.items() if role in ROLES}
GRADE_FIELDS = {role: COLUMN_FIELDS[role] for role in ("case_id", "system", "versus", "grader", "grade")}
_MEANINGS = {
    "prompt": "What was asked.",
    "output": "What is to be graded. If each system has a column, choose them all.",
    "system": "Which model or prompt wrote the row’s output. Leave it unset if each system has its own column.",
    "case_id": "What tells one prompt from another, such as a ticket’s number.",
    "reference": "A correct answer, for raters and judges to compare with.",
    "context": "Passages that the output should rest on. Raters and judges see them.",
    "image": "The name of an image that you upload with the table.",
    "trial": "Which run the row is from, if a system answered a prompt more than once.",
    "label": "A grade that a person has already given.",
    "grader": "Who gave the grade.",
    "note": "Their comment on it.",
    "verdict": "A grade that a model has already given.",
    "versus": "The second system of a pair.",
    "grade": "The winner of a pair, or a level of the rubric.",
}
_SEVERAL = ("prompt", "output", "system", "label", "verdict")


@dataclass(frozen=True)
class Files:
    """Uploads, and what their owner has said of their columns."""

    uploads: list[Upload]
    look: Look
    roles: Roles
    columns: dict[str, str]  # only the roles that differ from the guess, so that each file keeps its own for the rest
    system: str | None
    dataset: Dataset | None  # None if they cannot be read


def upload(key: str, label: str) -> tuple[list[Upload], str]:
    """The files, and a key that changes whenever they do."""
    given = st.file_uploader(label, accept_multiple_files=True, key=f"{key}-files")
    own = f"{key}-{hash(tuple(file.file_id for file in given))}"
    return kept(f"{key}-uploads", own, lambda: [Upload(file.name, file.getvalue()) for file in given]), own


def output_files(key: str, read: Callable[[list[Upload], dict[str, str], str | None], Dataset]) -> Files | None:
    uploads, own = upload(key, "Files of prompts and outputs, with any images that they name")
    if not uploads:
        return None
    look = kept(f"{key}-look", own, lambda: look_at(uploads))
    outcome, preview, fields = st.container(gap="small"), st.container(), st.container()
    is_unclear = not {"prompt", "output"} <= look.guessed.keys()
    with fields.expander("Change how the columns are read", expanded=is_unclear and bool(look.cells)):
        shown = role_fields(own, OUTPUT_FIELDS, list(look.cells), look.guessed)
        system = st.text_input("System name", key=f"{own}-name", placeholder="Only for files that name no system")
    columns = {role: ",".join(chosen) for role, chosen in shown.items() if chosen != _default(role, look.guessed)}
    roles = {**look.guessed, **{role: shown[role] for role in columns}}
    dataset = None
    with outcome, text.explained():
        dataset = kept(f"{key}-read", (own, columns, system), lambda: read(uploads, columns, system.strip() or None))
        _say_what_was_read(dataset)
    if look.cells:
        with preview:
            read_as = look.columns(roles, dataset)
            listing(map(_row, read_as), ("Column", "Read as", "In the first rows"))
            if not all(column.role for column in read_as):
                text.say("Raters never see metadata. If a column is read wrongly, change that below.", "quiet")
    return Files(uploads, look, roles, columns, system.strip() or None, dataset)


def role_fields(key: str, fields: Mapping[str, str], columns: Sequence[str], guessed: Roles) -> dict[str, list[str]]:
    """Unlike labels, the options of these two widgets are drawn as plain text."""
    roles, places = {}, list[st.delta_generator.DeltaGenerator]()
    for role, label in fields.items() if columns else ():
        places = places or list(st.columns(3))
        place, own = places.pop(0), f"{key}-{role}"
        st.session_state.setdefault(own, _default(role, guessed))
        most = None if role in _SEVERAL and fields is OUTPUT_FIELDS else 1
        roles[role] = place.multiselect(
            label,
            columns,
            key=own,
            help=_MEANINGS[role],
            max_selections=most,
            placeholder="Not set",
            on_change=_claim,
            args=(own, [f"{key}-{other}" for other in fields if other != role]),
        )
    return roles


def declarations(key: str) -> tuple[bool, bool]:
    """Whether labels are a random sample, and whether they are the owner's own."""
    random_sample = st.checkbox(
        "The labelled items are a random sample",
        key=f"{key}-random",
        help="Tick this if every item is labelled, or if chance picked those that are. Corrected scores need it.",
    )
    mine = st.checkbox("These labels are mine", key=f"{key}-mine", help="You can then re-score them at once.")
    return random_sample, mine


def has_labels(dataset: Dataset) -> bool:
    return any(grade.kind is Kind.HUMAN for grade in dataset.grades)


def kept(key: str, inputs: object, make: Callable[[], T]) -> T:
    """Every click runs the page again, and a large file takes seconds to read."""
    if key not in st.session_state or st.session_state[key][0] != inputs:
        st.session_state[key] = inputs, make()
    value: T = st.session_state[key][1]
    return value


def _claim(own: str, others: Sequence[str]) -> None:
    """A chosen column leaves the field that had it. Else that role is guessed anew, unlike what the page shows."""
    for other in others:
        st.session_state[other] = [column for column in st.session_state[other] if column not in st.session_state[own]]


def _default(role: str, guessed: Roles) -> list[str]:
    return list(guessed.get(role, ()))[: None if role in _SEVERAL else 1]


def _say_what_was_read(dataset: Dataset) -> None:
    counts = {"case": dataset.cases, "system": dataset.systems, "output": dataset.outputs, "grade": dataset.grades}
    read = ", ".join(counted(len(own), noun) for noun, own in counts.items() if own)
    text.say(f"Read {read}.", "success" if dataset.outputs else "warning")
    if dataset.notes:
        text.say("\n".join(map(on_the_page, dataset.notes)), "quiet")


def _row(column: Column) -> tuple[str | Styled, ...]:
    least, most = column.lengths
    size = counted(most, "character") if least == most else f"{least:,} to {most:,} characters"
    hidden = "Hidden" if column.role in ("system", "label", "verdict") else size if most else "Empty"
    if column.role == "output":
        hidden = f"Hidden, so that you stay blind. Outputs have {size}."
    gap = " · " if sum(map(len, column.samples)) < 60 else "\n"
    role = OUTPUT_FIELDS.get(column.role) or Styled("Metadata", "aside")
    return column.name, role, gap.join(column.samples) or Styled(hidden, "aside")
