"""Items, named by the ids of their outputs. An item has no row of its own: 20 systems make 190 pairs a case."""

from typing import NamedTuple, Self


class Item(NamedTuple):
    """One output, or a pair with the lower id first. Stored winners and orders refer to this naming."""

    output: int
    versus: int | None = None

    @classmethod
    def pair(cls, one: int, other: int) -> Self:
        return cls(min(one, other), max(one, other))

    @property
    def outputs(self) -> tuple[int, ...]:
        return (self.output,) if self.versus is None else (self.output, self.versus)


class OutputRef(NamedTuple):
    """Where an output stands in its study, without its text. Equal digests are identical outputs."""

    id: int
    case: str
    system: str
    trial: int
    batch: int
    digest: str
