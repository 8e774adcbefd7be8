"""Notices that wait to be sent, and what became of the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import insert, select, update

from app.store.database import Tx
from app.store.ids import new_id
from app.store.tables import outbox


class Kind(StrEnum):
    SIGN_IN = "sign_in"
    NEW_ADDRESS = "new_address"
    ADDRESS_CHANGED = "address_changed"
    TURN = "turn"
    LAST_ROUND = "last_round"
    RESULT = "result"
    FROZEN = "frozen"


# Somebody is waiting for these, so they pass the rest of the queue.
_URGENT = (Kind.SIGN_IN, Kind.NEW_ADDRESS, Kind.TURN)


class State(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    DROPPED = "dropped"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Notice:
    """That someone is to be told something. The words are chosen when it is sent."""

    kind: Kind
    person_id: str | None
    game_id: str | None = None
    seat: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Leased:
    id: int
    key: str
    """The same at every attempt, so that a mail sent twice has one Message-ID."""
    attempts: int
    created_at: datetime
    notice: Notice


def queue(tx: Tx, notices: Sequence[Notice], now: datetime) -> None:
    rows = [
        {
            "key": new_id(),
            "kind": notice.kind,
            "person_id": notice.person_id,
            "game_id": notice.game_id,
            "seat": notice.seat,
            "facts": notice.facts,
            "priority": 0 if notice.kind in _URGENT else 1,
            "created_at": now,
            "due_at": now,
            "attempts": 0,
            "state": State.WAITING,
        }
        for notice in notices
    ]
    if rows:
        tx.execute(insert(outbox), rows)


def lease_next(tx: Tx, now: datetime, until: datetime) -> Leased | None:
    """Take the most urgent notice that is due. It falls due again unless it is settled in time."""
    row = tx.execute(
        select(outbox)
        .where(outbox.c.due_at <= now)
        .order_by(outbox.c.priority, outbox.c.due_at, outbox.c.id)
        .limit(1)
        .with_for_update(skip_locked=True)
    ).first()
    if row is None:
        return None
    _change(tx, row.id, due_at=until, attempts=row.attempts + 1)
    notice = Notice(Kind(row.kind), row.person_id, row.game_id, row.seat, row.facts)
    return Leased(row.id, row.key, row.attempts + 1, row.created_at, notice)


def settle(tx: Tx, notice_id: int, state: State, now: datetime, problem: str | None = None) -> None:
    _change(tx, notice_id, state=state, due_at=None, settled_at=now, problem=problem)


def postpone(tx: Tx, notice_id: int, until: datetime, problem: str) -> None:
    still_waiting = (outbox.c.id == notice_id) & (outbox.c.state == State.WAITING)
    tx.execute(update(outbox).where(still_waiting).values(due_at=until, problem=problem))


def _change(tx: Tx, notice_id: int, **values: Any) -> None:
    tx.execute(update(outbox).where(outbox.c.id == notice_id).values(values))
