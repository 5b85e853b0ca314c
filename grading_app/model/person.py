"""Who is signed in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Person:
    """Someone with a sign-in link. Their grades go under their name."""

    name: str

    @property
    def is_owner(self) -> bool:
        return self == OWNER


OWNER = Person("owner")
"""Whoever can open the workspace itself, as from a terminal."""
