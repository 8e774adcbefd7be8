"""API tokens: credentials with a name, and a limit on what they may do."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import delete, func, insert, select, update

from app.store.bulk import ByKeys
from app.store.credentials import IS_LIVE, TokenKind, hash_of
from app.store.database import Tx
from app.store.people import Person
from app.store.tables import credentials, people

Access = Literal["read", "play", "run"]
"""Each allows all that the one before it does."""


class ApiToken(NamedTuple):
    hash: str
    name: str | None
    """None for one from the command line."""
    access: Access
    expires_at: datetime | None = None
    created_at: datetime | None = None
    used_at: datetime | None = None


# A token from before there were limits has none.
_access = func.coalesce(credentials.c.access, "run")
_COLUMNS = [_access if name == "access" else credentials.c[name] for name in ApiToken._fields]
_is_usable = (credentials.c.kind == TokenKind.API) & IS_LIVE
_WITH_HOLDERS = ByKeys(
    select(*_COLUMNS, people).join_from(credentials, people).where(_is_usable), credentials.c.hash
)


def add(tx: Tx, person_id: str, token: ApiToken) -> None:
    values = {**token._asdict(), "kind": TokenKind.API, "person_id": person_id}
    tx.execute(insert(credentials), values)


def with_holders(
    tx: Tx, hashes: Collection[str], now: datetime
) -> dict[str, tuple[ApiToken, Person]]:
    """Find those of these tokens that work, by hash."""
    rows = _WITH_HOLDERS.rows(tx, hashes, now=now)
    split = len(_COLUMNS)
    return {row[0]: (ApiToken._make(row[:split]), Person(*row[split:])) for row in rows}


def of_person(tx: Tx, person_id: str, now: datetime) -> list[ApiToken]:
    """List a person's tokens that work, the newest first."""
    query = select(*_COLUMNS).where(credentials.c.person_id == person_id, _is_usable)
    query = query.order_by(credentials.c.created_at.desc().nulls_last(), credentials.c.name)
    return [ApiToken(*row) for row in tx.execute(query, {"now": now})]


def ended_among(tx: Tx, secrets: Collection[str], now: datetime) -> set[str]:
    by_hash = {hash_of(secret): secret for secret in secrets}
    query = select(credentials.c.hash).where(credentials.c.hash.in_(by_hash), _is_usable)
    return set(secrets) - {by_hash[each] for each in tx.scalars(query, {"now": now})}


def note_use(tx: Tx, token_hash: str, now: datetime) -> None:
    tx.execute(update(credentials).where(credentials.c.hash == token_hash).values(used_at=now))


def remove(tx: Tx, token_hash: str) -> None:
    tx.execute(delete(credentials).where(credentials.c.hash == token_hash))
