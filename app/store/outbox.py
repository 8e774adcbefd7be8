"""Notices that wait to be sent, and what became of the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from typing import Any, Literal, NamedTuple, get_args

from sqlalchemy import ColumnElement, Row, bindparam, delete, exists, func, select, update

from app.store.bulk import insert_rows
from app.store.database import Tx
from app.store.ids import new_id
from app.store.prepared import Prepared
from app.store.tables import games, outbox

# Each has a courier of its own, so that a slow chat service delays no mail.
Queue = Literal["mail", "web"]


class NoticeState(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    DROPPED = "dropped"
    FAILED = "failed"


class Priority(IntEnum):
    FIRST = -1
    URGENT = 0
    USUAL = 1


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that a person or a channel is to be told. It is worded when it is sent."""

    kind: str
    queue: Queue
    priority: Priority
    person_id: str | None
    game_id: str | None = None
    seat: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    destination_id: str | None = None
    """Where a post goes. Mail has none."""


@dataclass(frozen=True, slots=True)
class LeasedNotice:
    id: int
    key: str
    """The same at every attempt, so that a mail sent twice has one Message-ID."""
    attempts: int
    created_at: datetime
    due_at: datetime
    notice: Notice
    was_held_up: bool


class NoticeOutcome(NamedTuple):
    """What has become of a notice."""

    state: str
    created_at: datetime
    due_at: datetime | None
    """When it is tried next, while it waits."""
    settled_at: datetime | None
    problem: str | None
    """The last one, even if the mail went out after it."""
    refusal: str | None
    """The gist of the server's last refusal, if it has not taken the mail since."""


_DUE = (
    select(outbox)
    .where(outbox.c.channel == bindparam("channel"), outbox.c.priority <= bindparam("lowest"))
    .where(outbox.c.due_at <= bindparam("now"))
    .limit(1)
    .with_for_update(skip_locked=True)
)
_IN_ORDER = (outbox.c.priority, outbox.c.due_at, outbox.c.id)
_NEXT = _DUE.order_by(*_IN_ORDER)
_LEAST_TRIED = _DUE.order_by(outbox.c.attempts, *_IN_ORDER)
_IS_WAITING = outbox.c.due_at.is_not(None)
_CHANGE = Prepared(update(outbox).where(outbox.c.id == bindparam("notice_id")))


def queue(tx: Tx, notices: Sequence[Notice], now: datetime, after: timedelta = timedelta()) -> None:
    rows = [
        {
            "key": new_id(),
            "kind": notice.kind,
            "channel": notice.queue,
            "destination_id": notice.destination_id,
            "person_id": notice.person_id,
            "game_id": notice.game_id,
            "seat": notice.seat,
            "facts": notice.facts,
            "is_private": bool(notice.facts.get("is_private")),
            "priority": int(notice.priority),
            "created_at": now,
            "due_at": now + after,
            "attempts": 0,
            "state": NoticeState.WAITING,
        }
        for notice in notices
    ]
    insert_rows(tx, outbox, rows)


def lease_next(
    tx: Tx,
    which: Queue,
    now: datetime,
    until: datetime,
    lowest: Priority,
    *,
    least_tried: bool = False,
    busy: Sequence[str] = (),
) -> LeasedNotice | None:
    """Take the most urgent notice that is due. It falls due again unless it is settled in time."""
    query = _LEAST_TRIED if least_tried else _NEXT
    if busy:
        query = query.where(outbox.c.destination_id.not_in(busy))
    row = tx.execute(query, {"channel": which, "now": now, "lowest": int(lowest)}).first()
    if row is None:
        return None
    attempts, handed_at = row.attempts + 1, now if which == "mail" else None
    lease = {"due_at": until, "attempts": attempts, "handed_at": handed_at}
    _CHANGE.run(tx, {"notice_id": row.id, **lease})
    return LeasedNotice(
        row.id, row.key, attempts, row.created_at, row.due_at, as_notice(row), bool(row.problem)
    )


def sent_mail(tx: Tx, keys: Sequence[str]) -> tuple[int, Notice] | None:
    """A mail that the server took, by the key in its Message-ID."""
    sent = select(outbox).where(outbox.c.key.in_(keys), outbox.c.state == NoticeState.SENT)
    row = tx.execute(sent.order_by(outbox.c.id.desc()).limit(1)).first()
    return (row.id, as_notice(row)) if row else None


def has_any(tx: Tx, keys: Sequence[str]) -> bool:
    return bool(tx.scalar(select(exists().where(outbox.c.key.in_(keys)))))


_LAST_SENT = Prepared(
    select(outbox.c.kind, func.max(outbox.c.settled_at))
    .where(outbox.c.game_id == bindparam("game_id"), outbox.c.person_id == bindparam("person_id"))
    .where(outbox.c.state == NoticeState.SENT)
    .group_by(outbox.c.kind)
)


def last_sent(tx: Tx, game_id: str, person_id: str | None) -> dict[str, datetime]:
    """When the server last took each kind of mail for this person and game."""
    rows = _LAST_SENT.run(tx, {"game_id": game_id, "person_id": person_id})
    return {kind: at for kind, at in rows if at}


def bring_forward(tx: Tx, person_id: str, to: datetime) -> None:
    held = (outbox.c.person_id == person_id) & (outbox.c.due_at > to)
    tx.execute(update(outbox).where(held).values(due_at=to))


def oldest_waiting_mail(tx: Tx, now: datetime) -> datetime | None:
    waiting = (outbox.c.channel == "mail") & _IS_WAITING
    is_late = (outbox.c.due_at <= now) | outbox.c.problem.is_not(None)
    oldest: datetime | None = tx.scalar(
        select(func.min(outbox.c.created_at)).where(waiting, is_late)
    )
    return oldest


def longest_due_mail(tx: Tx, now: datetime) -> datetime | None:
    """Since when a mail has been ready to go, with nothing in its way but the queue."""
    due = (outbox.c.channel == "mail") & (outbox.c.due_at <= now)
    since: datetime | None = tx.scalar(select(func.min(outbox.c.due_at)).where(due))
    return since


def oldest_waiting_with(tx: Tx, problem: str) -> datetime | None:
    stuck = (outbox.c.channel == "mail") & _IS_WAITING & (outbox.c.problem == problem)
    since: datetime | None = tx.scalar(select(func.min(outbox.c.created_at)).where(stuck))
    return since


def count_waiting(tx: Tx) -> dict[str, int]:
    query = select(outbox.c.channel, func.count()).where(_IS_WAITING)
    rows = tx.execute(query.group_by(outbox.c.channel))
    return {**dict.fromkeys(get_args(Queue), 0), **{row[0]: row[1] for row in rows}}


def forget_before(tx: Tx, moment: datetime) -> None:
    """Delete old notices, but not a running game's: its clocks and its desk go by them."""
    is_running = exists().where(games.c.id == outbox.c.game_id, games.c.finished_at.is_(None))
    tx.execute(delete(outbox).where(outbox.c.settled_at < moment, ~is_running))


def last_key(tx: Tx, game_id: str, person_id: str | None, kinds: Sequence[str]) -> str | None:
    """The key of the last of these mails that was handed over."""
    theirs = (outbox.c.game_id == game_id) & (outbox.c.person_id == person_id)
    mailed = outbox.c.kind.in_(kinds) & outbox.c.state.in_([NoticeState.SENT, NoticeState.FAILED])
    key: str | None = tx.scalar(
        select(outbox.c.key).where(theirs, mailed).order_by(outbox.c.id.desc()).limit(1)
    )
    return key


def settle(
    tx: Tx, notice_id: int, state: NoticeState, now: datetime, problem: str | None = None
) -> None:
    noted = {"problem": problem} if problem else {}
    over = {"refusal": None} if state == NoticeState.SENT else {"handed_at": None}
    values = {"state": state, "due_at": None, "settled_at": now, **noted, **over}
    _CHANGE.run(tx, {"notice_id": notice_id, **values})


def revive(tx: Tx, notice_id: int, now: datetime) -> None:
    """Queue a failed notice again, unless another connection already has."""
    still_failed = (outbox.c.id == notice_id) & (outbox.c.state == NoticeState.FAILED)
    values = {"state": NoticeState.WAITING, "due_at": now, "settled_at": None}
    tx.execute(update(outbox).where(still_failed).values(values))


def extend_lease(tx: Tx, notice_id: int, until: datetime) -> None:
    tx.execute(update(outbox).where(outbox.c.id == notice_id, _IS_WAITING).values(due_at=until))


def postpone(tx: Tx, notice_id: int, until: datetime, problem: str | None) -> None:
    still_waiting = (outbox.c.id == notice_id) & (outbox.c.state == NoticeState.WAITING)
    problem_now = func.coalesce(problem, outbox.c.problem)
    values = {"due_at": until, "problem": problem_now, "handed_at": None}
    tx.execute(update(outbox).where(still_waiting).values(values))


def hold_up_all(tx: Tx, now: datetime, problem: str) -> None:
    """Mark all that is due as held up: while the server is down, only the first is tried."""
    due = select(outbox.c.id).where(
        outbox.c.channel == "mail", outbox.c.due_at <= now, outbox.c.problem.is_(None)
    )
    chosen = due.with_for_update(skip_locked=True).correlate(None)
    tx.execute(update(outbox).where(outbox.c.id.in_(chosen)).values(problem=problem))


def latest(tx: Tx, game_id: str, person_id: str | None, kind: str) -> NoticeOutcome | None:
    theirs = (outbox.c.game_id == game_id) & (outbox.c.person_id == person_id)
    return _latest(tx, theirs, outbox.c.kind == kind)


def newest_first(
    tx: Tx, game_id: str, person_id: str | None, since: datetime
) -> list[tuple[Notice, NoticeOutcome]]:
    """A person's mails about a game that were queued from that moment on."""
    theirs = (outbox.c.game_id == game_id) & (outbox.c.person_id == person_id)
    query = select(outbox).where(theirs, outbox.c.channel == "mail", outbox.c.created_at >= since)
    return [
        (as_notice(row), NoticeOutcome(*(getattr(row, name) for name in NoticeOutcome._fields)))
        for row in tx.execute(query.order_by(outbox.c.id.desc()))
    ]


def newest_facts(
    tx: Tx, game_id: str, person_id: str | None, kind: str, most: int
) -> list[Mapping[str, Any]]:
    """The facts of a person's latest notices of this kind about a game, the newest first."""
    theirs = (outbox.c.game_id == game_id) & (outbox.c.person_id == person_id)
    query = select(outbox.c.facts).where(theirs, outbox.c.kind == kind)
    return list(tx.scalars(query.order_by(outbox.c.id.desc()).limit(most)))


def outcome(tx: Tx, notice_id: int) -> NoticeOutcome | None:
    return _latest(tx, outbox.c.id == notice_id)


def facts_told(tx: Tx, game_id: str, kind: str) -> list[Mapping[str, Any]]:
    """The facts of a game's notices of this kind that were sent, or are still to be."""
    is_told = outbox.c.state.in_([NoticeState.WAITING, NoticeState.SENT])
    query = select(outbox.c.facts).where(outbox.c.game_id == game_id, outbox.c.kind == kind)
    return list(tx.scalars(query.where(is_told)))


def last_tried(tx: Tx, destination_id: str) -> NoticeOutcome | None:
    was_tried = (outbox.c.state == NoticeState.SENT) | outbox.c.problem.is_not(None)
    is_kept = outbox.c.state != NoticeState.DROPPED
    return _latest(tx, outbox.c.destination_id == destination_id, was_tried, is_kept)


def held_up_until(tx: Tx, leased: LeasedNotice) -> datetime | None:
    """When an earlier post to the same destination, which has to go first, is tried again."""
    # One about the same game may be in another process's hands.
    goes_first = outbox.c.problem.is_not(None) | (outbox.c.game_id == leased.notice.game_id)
    until: datetime | None = tx.scalar(
        select(outbox.c.due_at)
        .where(outbox.c.destination_id == leased.notice.destination_id, outbox.c.id < leased.id)
        .where(_IS_WAITING, goes_first)
        .order_by(outbox.c.id)
        .limit(1)
    )
    return until


def drop_waiting(tx: Tx, game_id: str, seat: str, kinds: Sequence[str], now: datetime) -> None:
    _drop(tx, now, outbox.c.game_id == game_id, outbox.c.seat == seat, outbox.c.kind.in_(kinds))


def drop_waiting_for(tx: Tx, person_id: str, kind: str, now: datetime) -> None:
    _drop(tx, now, outbox.c.person_id == person_id, outbox.c.kind == kind)


def drop_all_waiting(tx: Tx, now: datetime) -> int:
    return _drop(tx, now)


def _latest(tx: Tx, *conditions: ColumnElement[bool]) -> NoticeOutcome | None:
    query = select(*(outbox.c[name] for name in NoticeOutcome._fields)).where(*conditions)
    row = tx.execute(query.order_by(outbox.c.id.desc()).limit(1)).first()
    return NoticeOutcome(*row) if row else None


def _drop(tx: Tx, now: datetime, *conditions: ColumnElement[bool]) -> int:
    dropped = update(outbox).values(state=NoticeState.DROPPED, due_at=None, settled_at=now)
    return tx.execute(dropped.where(_IS_WAITING, *conditions)).rowcount


def as_notice(row: Row[*tuple[Any, ...]]) -> Notice:
    about = (row.person_id, row.game_id, row.seat, row.facts, row.destination_id)
    return Notice(row.kind, row.channel, Priority(row.priority), *about)
