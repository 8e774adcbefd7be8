"""Who made a ruling and why. The log holds neither, so that a person can be erased."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import insert, select, update

from app.store.database import Tx
from app.store.tables import entries, people, rulings


class RulingRecord(NamedTuple):
    master: str
    reason: str
    former_name: str | None
    """For a replacement: who had the seat until then."""
    at: datetime


class NewRuling(NamedTuple):
    number: int
    """The number of its entry in the log."""
    person_id: str
    reason: str
    former_id: str | None = None
    former_name: str | None = None


_ITS_ENTRY = (entries.c.game_id == rulings.c.game_id) & (entries.c.number == rulings.c.number)


def add(tx: Tx, game_id: str, new: Sequence[NewRuling]) -> None:
    if new:
        tx.execute(insert(rulings), [{"game_id": game_id, **each._asdict()} for each in new])


def of_game(tx: Tx, game_id: str) -> dict[int, RulingRecord]:
    rows = tx.execute(
        select(
            rulings.c.number, people.c.name, rulings.c.reason, rulings.c.former_name, entries.c.at
        )
        .select_from(
            rulings.join(people, people.c.id == rulings.c.person_id).join(entries, _ITS_ENTRY)
        )
        .where(rulings.c.game_id == game_id)
    )
    return {number: RulingRecord(*rest) for number, *rest in rows}


def replaced_people(tx: Tx, game_id: str, since: datetime) -> list[str]:
    """Whose seats have gone to someone else from that moment on. A computer's is left out."""
    query = select(rulings.c.former_id).join(entries, _ITS_ENTRY)
    lost = (rulings.c.game_id == game_id) & rulings.c.former_id.is_not(None)
    return list(tx.scalars(query.where(lost, entries.c.at >= since)))


def rename_former(tx: Tx, person_id: str, name: str) -> None:
    tx.execute(update(rulings).where(rulings.c.former_id == person_id).values(former_name=name))
