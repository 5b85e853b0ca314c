"""Sign-in links. A token is shown once and stored only as a hash."""

import hashlib
import secrets
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import col, select

from grading_app.model import Person
from grading_app.store.schema import LinkRow, WorkspaceRow, now
from grading_app.store.workspace import Tx

_BY_DIGEST = select(LinkRow).where(col(LinkRow.digest) == bindparam("digest"))


def issue(tx: Tx, person: Person, expires_at: datetime | None) -> str:
    token = secrets.token_urlsafe(32)
    tx.add(LinkRow(digest=_digest(token), person=person.name, expires_at=expires_at))
    return token


def holder(tx: Tx, token: str) -> Person | None:
    """Whom the token signs in, unless it is unknown, revoked or expired."""
    link = tx.exec(_BY_DIGEST, params={"digest": _digest(token)}).first()
    return Person(link.person) if link and is_live(link) else None


def of_person(tx: Tx, person: Person) -> list[LinkRow]:
    return list(tx.exec(select(LinkRow).where(LinkRow.person == person.name)))


def is_live(link: LinkRow) -> bool:
    return not link.revoked and (link.expires_at is None or now() < link.expires_at)


def workspace(tx: Tx) -> WorkspaceRow:
    return tx.exec(select(WorkspaceRow)).one()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()
