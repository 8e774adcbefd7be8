"""Who sits where."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import bindparam, func, insert, select, update

from app.language import Language
from app.store.database import Tx
from app.store.ids import new_id
from app.store.tables import people, seats


@dataclass(frozen=True, slots=True)
class Player:
    game_id: str
    seat: str
    name: str
    person_id: str | None
    link_key: str = field(repr=False)
    """Part of every link to this seat. A new key revokes them all."""
    language: Language
    timezone: str | None
    email: str | None = field(repr=False)


_OF_GAME = (
    select(
        seats.c.game_id,
        seats.c.seat,
        seats.c.name,
        seats.c.person_id,
        seats.c.link_key,
        func.coalesce(people.c.language, seats.c.language),
        people.c.timezone,
        people.c.email,
    )
    .select_from(seats.outerjoin(people))
    .where(seats.c.game_id == bindparam("game_id"))
    .order_by(seats.c.seat)
)


def add(tx: Tx, game_id: str, seat: str, **values: Any) -> None:
    tx.execute(insert(seats), {"game_id": game_id, "seat": seat, "link_key": new_id(), **values})


def of_game(tx: Tx, game_id: str) -> dict[str, Player]:
    return {row.seat: Player(*row) for row in tx.execute(_OF_GAME, {"game_id": game_id})}


def change(tx: Tx, game_id: str, seat: str, **values: Any) -> None:
    tx.execute(update(seats).where(seats.c.game_id == game_id, seats.c.seat == seat).values(values))
