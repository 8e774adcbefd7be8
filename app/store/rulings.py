"""Who made a ruling and why. The log holds neither, so that a person can be erased."""

from typing import NamedTuple

from sqlalchemy import insert, select

from app.store.database import Tx
from app.store.tables import people, rulings


class Ruling(NamedTuple):
    master: str
    reason: str


def add(tx: Tx, game_id: str, number: int, person_id: str, reason: str) -> None:
    values = {"game_id": game_id, "number": number, "person_id": person_id, "reason": reason}
    tx.execute(insert(rulings), values)


def of_game(tx: Tx, game_id: str) -> dict[int, Ruling]:
    query = select(rulings.c.number, people.c.name, rulings.c.reason).join(people)
    rows = tx.execute(query.where(rulings.c.game_id == game_id))
    return {number: Ruling(name, reason) for number, name, reason in rows}
