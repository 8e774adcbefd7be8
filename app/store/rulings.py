"""Who made a ruling and why. The log holds neither, so that a person can be erased."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import insert, select, update

from app.store.database import Tx
from app.store.seats import Player
from app.store.tables import entries, people, rulings


class Ruling(NamedTuple):
    master: str
    reason: str
    former_name: str | None
    """For a replacement: who had the seat until then."""
    at: datetime


def add(
    tx: Tx, game_id: str, number: int, person_id: str, reason: str, former: Player | None
) -> None:
    values = {"game_id": game_id, "number": number, "person_id": person_id, "reason": reason}
    if former:
        values |= {"former_id": former.person_id, "former_name": former.name}
    tx.execute(insert(rulings), values)


def of_game(tx: Tx, game_id: str) -> dict[int, Ruling]:
    its_entry = (entries.c.game_id == rulings.c.game_id) & (entries.c.number == rulings.c.number)
    rows = tx.execute(
        select(
            rulings.c.number, people.c.name, rulings.c.reason, rulings.c.former_name, entries.c.at
        )
        .select_from(
            rulings.join(people, people.c.id == rulings.c.person_id).join(entries, its_entry)
        )
        .where(rulings.c.game_id == game_id)
    )
    return {number: Ruling(*rest) for number, *rest in rows}


def rename_former(tx: Tx, person_id: str, name: str) -> None:
    tx.execute(update(rulings).where(rulings.c.former_id == person_id).values(former_name=name))
