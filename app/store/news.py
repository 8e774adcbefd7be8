"""What has happened in games lately, for streams. A row says only that there is something to see.

Transactions do not commit in the order of their ids, so a reader who went by id could pass over a
row. A row therefore gets its `number` after its commit, and readers go by that.
"""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    bindparam,
    delete,
    exists,
    func,
    literal,
    select,
    union,
    update,
)

from app.store.bulk import insert_rows
from app.store.database import Tx
from app.store.game_lists import MINE
from app.store.tables import games, league_masters, news, seats

_NUMBERING_LOCK = 0x6E657773


class NewsKind(StrEnum):
    TURN = "turn"
    INVITATION = "invitation"
    UPDATE = "update"
    TALK = "talk"
    END = "end"
    REMOVED = "removed"


class NewsItem(NamedTuple):
    game_id: str
    kind: NewsKind
    person_id: str | None = None
    """None if it is for all who play in the game or run it. Such a turn is the referee's."""


class Progress(NamedTuple):
    latest: int
    has_unnumbered: bool


_is_unnumbered = news.c.number.is_(None)
_LATEST = select(func.coalesce(func.max(news.c.number), 0))
_PROGRESS = select(_LATEST.scalar_subquery(), exists().where(_is_unnumbered))
_is_for_my_table = (
    news.c.person_id.is_(None)
    & MINE.c.game_id.is_not(None)
    & ((news.c.kind != NewsKind.TURN) | MINE.c.seat.is_(None))
)
_FOR_PERSON = (
    select(*news.c["number", "game_id", "kind"])
    .outerjoin_from(news, MINE, news.c.game_id == MINE.c.game_id)
    .where(news.c.number > bindparam("after"))
    .where((news.c.person_id == bindparam("person_id")) | _is_for_my_table)
    .order_by(news.c.number)
)
_touched = select(news.c.game_id).where(news.c.number > bindparam("after"))
_CONCERNED = union(
    _touched,
    _touched.with_only_columns(news.c.person_id),
    select(seats.c.person_id).where(seats.c.game_id.in_(_touched)),
    select(games.c.master_id).where(games.c.id.in_(_touched)),
    select(league_masters.c.person_id)
    .join(games, games.c.league_id == league_masters.c.league_id)
    .where(games.c.id.in_(_touched)),
)


def add(tx: Tx, items: Sequence[NewsItem], now: datetime) -> None:
    insert_rows(tx, news, [{**item._asdict(), "at": now} for item in items])


def progress(tx: Tx) -> Progress:
    return Progress(*tx.execute(_PROGRESS).one())


def number_new(tx: Tx, now: datetime) -> int:
    """Number the committed rows that have no number, and return the highest that there is."""
    if tx.dialect.name == "postgresql":  # SQLite has one writer anyway.
        tx.execute(select(func.pg_advisory_xact_lock(_NUMBERING_LOCK)))
    if (first := tx.scalar(select(func.min(news.c.id)).where(_is_unnumbered))) is not None:
        # By the clock, so that a database from a backup does not give the same numbers out again.
        start = max(tx.execute(_LATEST).scalar_one() + 1, int(now.timestamp()) * 1_000_000)
        number = news.c.id + literal(start - first, BigInteger)
        tx.execute(update(news).where(_is_unnumbered, news.c.id >= first).values(number=number))
    return int(tx.execute(_LATEST).scalar_one())


def for_person(tx: Tx, person_id: str, after: int, most: int) -> list[tuple[int, NewsItem]]:
    """List, by number, the news of the games that the person plays in or runs now."""
    rows = tx.execute(_FOR_PERSON.limit(most), {"person_id": person_id, "after": after})
    return [(row.number, NewsItem(row.game_id, NewsKind(row.kind))) for row in rows]


def concerned(tx: Tx, after: int) -> set[str]:
    """Collect the ids of the games with news after that number, and of their people."""
    return set(filter(None, tx.scalars(_CONCERNED, {"after": after})))


def has_all_after(tx: Tx, number: int, kept_since: datetime) -> bool:
    """Whether this number was given here, and nothing that came after it has been forgotten."""
    if number == 0:  # From before there was any news.
        return not tx.scalar(select(exists().where(news.c.at < kept_since)))
    return bool(tx.scalar(select(exists().where(news.c.number == number))))


def forget_before(tx: Tx, moment: datetime) -> None:
    """Forget older news, but for the last of it: numbering and resuming go on from there."""
    last_old = tx.scalar(select(func.max(news.c.number)).where(news.c.at < moment))
    tx.execute(delete(news).where(news.c.number < (last_old or 0)))
