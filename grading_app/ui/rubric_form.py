"""A form in which to write a rubric, or to put the levels of existing labels in order."""

from dataclasses import dataclass, field
from typing import Self, TypeVar
from uuid import uuid4

import streamlit as st

from grading_app.errors import InputError
from grading_app.model import Criterion, Level, Mode, Rubric
from grading_app.model.rubric import MAX_LEVELS
from grading_app.ui import text

T = TypeVar("T")

_PAIRS, _LEVELS = "Pick the better of two outputs", "Give each output a level"


@dataclass
class _Level:
    name: str = ""
    description: str = ""
    key: str = field(default_factory=lambda: uuid4().hex)  # keeps what was typed with its row when rows move


@dataclass
class _Criterion:
    name: str = ""
    question: str = ""
    levels: list[_Level] = field(default_factory=lambda: [_Level("fail"), _Level("pass")])
    pass_at: str | None = None
    required: bool = False
    key: str = field(default_factory=lambda: uuid4().hex)


@dataclass
class RubricForm:
    """A rubric that may be half written. It lives in the session, and its widgets write back to it."""

    name: str = "custom"
    criteria: list[_Criterion] = field(default_factory=lambda: [_Criterion("overall")])
    pairwise: bool = False
    from_labels: bool = False  # then the names are those in the file, and stay
    key: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def of(cls, rubric: Rubric, *, from_labels: bool = False) -> Self:
        criteria = [_Criterion(c.name, c.question, pass_at=c.pass_at, required=c.required) for c in rubric.criteria]
        for written, criterion in zip(criteria, rubric.criteria, strict=True):
            written.levels = [_Level(level.name, level.description) for level in criterion.levels] or written.levels
        return cls(rubric.name if from_labels else "custom", criteria, rubric.mode is Mode.PAIRWISE, from_labels)

    def rubric(self) -> Rubric:
        if not all(criterion.question.strip() for criterion in self.criteria):
            raise InputError("A criterion has no question. Write what raters should ask themselves.")
        return Rubric(self.name, tuple(map(self._finished, self.criteria)))

    def show(self, *, may_compare: bool) -> None:
        if may_compare and not self.from_labels:
            modes = (_PAIRS, _LEVELS)
            self.pairwise = (
                st.radio("Raters will", modes, int(not self.pairwise), key=self.key, horizontal=True) == _PAIRS
            )
        elif not self.from_labels:
            self.pairwise = False
        for criterion in self.criteria:
            with st.container(border=True, gap="small"):
                self._criterion(criterion)
        if not self.from_labels:
            st.button("Add a criterion", on_click=self.criteria.append, args=(_Criterion(),), icon=":material/add:")

    def _finished(self, written: _Criterion) -> Criterion:
        name, question = written.name.strip(), written.question.strip()
        if self.pairwise:
            return Criterion(name, question)
        levels = tuple(Level(level.name.strip(), level.description.strip()) for level in written.levels)
        return Criterion(name, question, levels, written.pass_at, written.required)

    def _criterion(self, own: _Criterion) -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            own.name = st.text_input("Criterion", own.name, key=f"{own.key}-name", width=170, disabled=self.from_labels)
            example = "Does the reply solve the customer’s problem?"
            own.question = st.text_input("Ask raters", own.question, key=f"{own.key}-question", placeholder=example)
            if len(self.criteria) > 1 and not self.from_labels:
                st.button(
                    "Remove", key=f"{own.key}-remove", type="tertiary", on_click=self.criteria.remove, args=(own,)
                )
        if self.pairwise:
            return
        text.say("Levels, from worst to best. Say what earns each, so that raters and judges read them alike.", "quiet")
        for place, level in enumerate(own.levels):
            self._level(own.levels, place, level)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Reverse the order", key=f"{own.key}-reverse", type="tertiary", on_click=own.levels.reverse)
            if not self.from_labels and len(own.levels) < MAX_LEVELS:
                st.button(
                    "Add a level", key=f"{own.key}-add", type="tertiary", on_click=own.levels.append, args=(_Level(),)
                )
        _pass_mark(own, has_siblings=len(self.criteria) > 1)

    def _level(self, levels: list[_Level], place: int, own: _Level) -> None:
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            end = " worst" if place == 0 else " best" if place == len(levels) - 1 else ""
            with st.container(width=56):
                text.say(f"{place + 1}{end}", "quiet")
            own.name = st.text_input(
                f"Level {place + 1}",
                own.name,
                key=f"{own.key}-name",
                placeholder="Name",
                label_visibility="collapsed",
                width=150,
                disabled=self.from_labels,
            )
            own.description = st.text_input(
                f"Description of level {place + 1}",
                own.description,
                key=f"{own.key}-description",
                placeholder="What earns it",
                label_visibility="collapsed",
            )
            for label, to in (("Up", place - 1), ("Down", place + 1)):
                move = levels, place, to
                stuck = not 0 <= to < len(levels)
                st.button(label, key=f"{own.key}-{label}", type="tertiary", disabled=stuck, on_click=_swap, args=move)
            if not self.from_labels:
                fewest = len(levels) == 2
                st.button(
                    "Remove",
                    key=f"{own.key}-remove",
                    type="tertiary",
                    disabled=fewest,
                    on_click=levels.remove,
                    args=(own,),
                )


def _pass_mark(own: _Criterion, *, has_siblings: bool) -> None:
    above = [level.name.strip() for level in own.levels[1:] if level.name.strip()]
    own.pass_at = own.pass_at if own.pass_at in above and len(own.levels) > 2 else None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(own.levels) > 2:
            marks = [None, *above]
            own.pass_at = st.selectbox(
                "Lowest level that passes",
                marks,
                marks.index(own.pass_at),
                format_func=lambda name: name or "No pass rate",
                key=f"{own.key}-pass-{hash(tuple(above))}",
                width=230,
            )
        can_pass = has_siblings and (len(own.levels) == 2 or own.pass_at is not None)
        own.required = can_pass and st.checkbox("A case must pass this", own.required, key=f"{own.key}-required")


def _swap(values: list[T], one: int, other: int) -> None:
    values[one], values[other] = values[other], values[one]
