"""The outbox's notices for one destination: a game's chat, or a person's ntfy topic."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, select, update

from app.store.database import Tx
from app.store.outbox import Fate, Kind, Leased, Notice, State
from app.store.tables import outbox


def held_up_until(tx: Tx, leased: Leased) -> datetime | None:
    """When an earlier post to the same destination, which did not get through, is tried again."""
    until: datetime | None = tx.scalar(
        select(outbox.c.due_at)
        .where(_like(leased.notice), outbox.c.id < leased.id)
        .where(outbox.c.due_at.is_not(None), outbox.c.problem.is_not(None))
        .order_by(outbox.c.id)
        .limit(1)
    )
    return until


def last_tried(tx: Tx, like: Notice) -> Fate | None:
    was_tried = (outbox.c.state == State.SENT) | outbox.c.problem.is_not(None)
    row = tx.execute(
        select(*(outbox.c[name] for name in Fate._fields))
        .where(_like(like), was_tried, outbox.c.state != State.DROPPED)
        .order_by(outbox.c.id.desc())
        .limit(1)
    ).first()
    return Fate(*row) if row else None


def drop_troubled(tx: Tx, like: Notice, now: datetime) -> None:
    """So that a new address neither waits for the old one nor is blamed for it."""
    troubled = outbox.c.problem.is_not(None) & outbox.c.state.in_([State.WAITING, State.FAILED])
    values: dict[str, Any] = {"state": State.DROPPED, "due_at": None, "settled_at": now}
    tx.execute(update(outbox).where(_like(like), troubled).values(values))


def _like(notice: Notice) -> ColumnElement[bool]:
    its_kind = (outbox.c.channel == notice.kind.channel) & (outbox.c.kind == notice.kind)
    if notice.kind == Kind.CHAT:
        return its_kind & (outbox.c.game_id == notice.game_id)
    return its_kind & (outbox.c.person_id == notice.person_id)
