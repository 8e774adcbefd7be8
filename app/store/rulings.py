"""Who made a ruling and why. The log holds neither, so that a person can be erased."""

from typing import NamedTuple

from sqlalchemy import insert, select, update

from app.store.database import Tx
from app.store.seats import Player
from app.store.tables import people, rulings


class Ruling(NamedTuple):
    master: str
    reason: str
    former_name: str | None
    """For a replacement: who had the seat until then."""


def add(
    tx: Tx, game_id: str, number: int, person_id: str, reason: str, former: Player | None
) -> None:
    values = {"game_id": game_id, "number": number, "person_id": person_id, "reason": reason}
    if former:
        values |= {"former_id": former.person_id, "former_name": former.name}
    tx.execute(insert(rulings), values)


def of_game(tx: Tx, game_id: str) -> dict[int, Ruling]:
    query = select(rulings.c.number, people.c.name, rulings.c.reason, rulings.c.former_name)
    rows = tx.execute(query.join(people).where(rulings.c.game_id == game_id))
    return {number: Ruling(*rest) for number, *rest in rows}


def rename_former(tx: Tx, person_id: str, name: str) -> None:
    tx.execute(update(rulings).where(rulings.c.former_id == person_id).values(former_name=name))
