"""Random tokens that stand for a person. Only their hashes are stored."""

import hashlib
import secrets
from datetime import datetime
from enum import StrEnum

from sqlalchemy import bindparam, delete, exists, insert, select

from app.store.database import Tx
from app.store.people import Person
from app.store.prepared import Prepared
from app.store.tables import credentials, people


class TokenKind(StrEnum):
    API = "api"
    SIGN_IN = "sign_in"
    SESSION = "session"
    NEW_ADDRESS = "new_address"


IS_LIVE = credentials.c.expires_at.is_(None) | (credentials.c.expires_at > bindparam("now"))
_HOLDER = Prepared(
    select(people)
    .join(credentials)
    .where(
        credentials.c.hash == bindparam("hash"),
        credentials.c.kind == bindparam("kind"),
        IS_LIVE,
    )
)


def new_secret() -> str:
    return secrets.token_hex(24)


def issue(tx: Tx, kind: TokenKind, person_id: str, expires_at: datetime | None) -> str:
    token = new_secret()
    values = {
        "hash": hash_of(token),
        "kind": kind,
        "person_id": person_id,
        "expires_at": expires_at,
    }
    tx.execute(insert(credentials), values)
    return token


def holder(tx: Tx, kind: TokenKind, token: str, now: datetime) -> Person | None:
    row = _HOLDER.first(tx, {"hash": hash_of(token), "kind": kind, "now": now})
    return Person(*row) if row else None


def revoke(tx: Tx, token: str) -> bool:
    """Revoke a token, and say whether it was there. Only one caller is told so."""
    return tx.execute(delete(credentials).where(credentials.c.hash == hash_of(token))).rowcount > 0


def revoke_all(tx: Tx, person_id: str, *kinds: TokenKind) -> None:
    theirs = credentials.c.person_id == person_id
    tx.execute(delete(credentials).where(theirs, credentials.c.kind.in_(kinds)))


def holds_any(tx: Tx, kind: TokenKind, person_id: str) -> bool:
    held = exists().where(credentials.c.person_id == person_id, credentials.c.kind == kind)
    return bool(tx.scalar(select(held)))


def forget_expired(tx: Tx, now: datetime) -> None:
    tx.execute(delete(credentials).where(credentials.c.expires_at <= now))


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
