"""The outbox's notices for one destination: a game's chat, or a person's ntfy topic."""

from datetime import datetime

from sqlalchemy import ColumnElement, select

from app.store.database import Tx
from app.store.outbox import (
    Kind,
    LeasedNotice,
    Notice,
    NoticeOutcome,
    NoticeState,
    drop_where,
    latest_where,
)
from app.store.tables import outbox


def held_up_until(tx: Tx, leased: LeasedNotice) -> datetime | None:
    """When an earlier post to the same destination, which did not get through, is tried again."""
    until: datetime | None = tx.scalar(
        select(outbox.c.due_at)
        .where(_like(leased.notice), outbox.c.id < leased.id)
        .where(outbox.c.due_at.is_not(None), outbox.c.problem.is_not(None))
        .order_by(outbox.c.id)
        .limit(1)
    )
    return until


def last_tried(tx: Tx, like: Notice) -> NoticeOutcome | None:
    was_tried = (outbox.c.state == NoticeState.SENT) | outbox.c.problem.is_not(None)
    return latest_where(tx, _like(like), was_tried, outbox.c.state != NoticeState.DROPPED)


def drop_troubled(tx: Tx, like: Notice, now: datetime) -> None:
    """So that a new address neither waits for the old one nor is blamed for it."""
    troubled = outbox.c.problem.is_not(None) & outbox.c.state.in_(
        [NoticeState.WAITING, NoticeState.FAILED]
    )
    drop_where(tx, now, _like(like), troubled)


def _like(notice: Notice) -> ColumnElement[bool]:
    its_kind = (outbox.c.channel == notice.kind.channel) & (outbox.c.kind == notice.kind)
    if notice.kind == Kind.CHAT:
        return its_kind & (outbox.c.game_id == notice.game_id)
    return its_kind & (outbox.c.person_id == notice.person_id)
