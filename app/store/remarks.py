"""Table talk."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, exists, func, insert, select

from app.store.database import Tx, upsert
from app.store.prepared import Prepared
from app.store.tables import remarks, seats, talk_read


class Remark(NamedTuple):
    id: int
    seat: str | None
    """None for a game master who does not play."""
    name: str | None
    """None too for someone who has since left that seat."""
    at: datetime
    text: str


class Excerpt(NamedTuple):
    remarks: list[Remark]
    """Oldest first."""
    earlier: int
    """How many are left out before them."""


class TalkCount(NamedTuple):
    """A game's talk, for one reader."""

    newest: int = 0
    read_up_to: int = 0
    unread: int = 0


_same_player = (seats.c.game_id == remarks.c.game_id) & (seats.c.person_id == remarks.c.person_id)
_REMARKS = (
    select(remarks.c.id, remarks.c.seat, seats.c.name, remarks.c.at, remarks.c.text)
    .select_from(remarks.outerjoin(seats, _same_player))
    .where(remarks.c.game_id == bindparam("game_id"))
    .order_by(remarks.c.id.desc())
)
_LATEST = _REMARKS.add_columns(func.count().over()).limit(bindparam("count"))
_BY_OTHERS = _LATEST.where(remarks.c.person_id != bindparam("person_id"))
_BY_OTHERS_SINCE = _BY_OTHERS.where(remarks.c.at >= bindparam("since"))
_read_up_to = func.coalesce(
    select(talk_read.c.remark_id)
    .where(talk_read.c.game_id == bindparam("game_id"))
    .where(talk_read.c.person_id == bindparam("person_id"))
    .scalar_subquery(),
    0,
)
_is_unread = (remarks.c.id > _read_up_to) & (remarks.c.person_id != bindparam("person_id"))
_COUNT = Prepared(
    select(
        func.coalesce(func.max(remarks.c.id), 0), _read_up_to, func.count().filter(_is_unread)
    ).where(remarks.c.game_id == bindparam("game_id"))
)


def add(tx: Tx, game_id: str, person_id: str, seat: str | None, at: datetime, text: str) -> None:
    values = {"game_id": game_id, "person_id": person_id, "seat": seat, "at": at, "text": text}
    tx.execute(insert(remarks), values)


def latest(tx: Tx, game_id: str, count: int, before: int | None = None) -> Excerpt:
    """The newest remarks, or the newest before the one with that id."""
    query = _LATEST if before is None else _LATEST.where(remarks.c.id < before)
    return _excerpt(tx, query, game_id=game_id, count=count)


def following(tx: Tx, game_id: str, after: int, count: int) -> list[Remark]:
    """The oldest remarks after the one with that id."""
    query = _REMARKS.where(remarks.c.id > after).order_by(None).order_by(remarks.c.id)
    return [Remark(*row) for row in tx.execute(query.limit(count), {"game_id": game_id})]


def by_others(tx: Tx, game_id: str, person_id: str, since: datetime | None, count: int) -> Excerpt:
    query = _BY_OTHERS_SINCE if since else _BY_OTHERS
    return _excerpt(tx, query, game_id=game_id, person_id=person_id, since=since, count=count)


def was_said(tx: Tx, game_id: str, person_id: str, text: str, after: int) -> bool:
    theirs = (remarks.c.game_id == game_id) & (remarks.c.person_id == person_id)
    return bool(
        tx.scalar(select(exists().where(theirs, remarks.c.id > after, remarks.c.text == text)))
    )


def count_for(tx: Tx, game_id: str, person_id: str) -> TalkCount:
    return TalkCount(*_COUNT.run(tx, {"game_id": game_id, "person_id": person_id})[0])


def mark_read(tx: Tx, game_id: str, person_id: str, remark_id: int) -> None:
    tx.execute(
        upsert(tx, talk_read)
        .values(game_id=game_id, person_id=person_id, remark_id=remark_id)
        .on_conflict_do_update(
            index_elements=["person_id", "game_id"],
            set_={"remark_id": remark_id},
            where=talk_read.c.remark_id < remark_id,
        )
    )


def _excerpt(tx: Tx, query: Select[*tuple[Any, ...]], **values: object) -> Excerpt:
    rows = tx.execute(query, values).all()
    return Excerpt(
        [Remark(*row[:-1]) for row in reversed(rows)], rows[0][-1] - len(rows) if rows else 0
    )
