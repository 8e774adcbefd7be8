"""Table talk."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select

from app.store.database import Tx
from app.store.tables import remarks, seats


class Remark(NamedTuple):
    id: int
    seat: str | None
    """None for a game master who does not play."""
    name: str | None
    """None too for someone who has since left that seat."""
    at: datetime
    text: str


_same_player = (seats.c.game_id == remarks.c.game_id) & (seats.c.person_id == remarks.c.person_id)
_LATEST = (
    select(remarks.c.id, remarks.c.seat, seats.c.name, remarks.c.at, remarks.c.text)
    .select_from(remarks.outerjoin(seats, _same_player))
    .where(remarks.c.game_id == bindparam("game_id"))
    .order_by(remarks.c.id.desc())
    .limit(bindparam("count"))
)


def add(tx: Tx, game_id: str, person_id: str, seat: str | None, at: datetime, text: str) -> None:
    values = {"game_id": game_id, "person_id": person_id, "seat": seat, "at": at, "text": text}
    tx.execute(insert(remarks), values)


def latest(tx: Tx, game_id: str, count: int) -> list[Remark]:
    """Oldest first."""
    return [Remark(*row) for row in tx.execute(_LATEST, {"game_id": game_id, "count": count})][::-1]
