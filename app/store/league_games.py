"""Who sits and sat in a league's games."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import select

from app.engine.entries import TIMEOUT
from app.store.database import Tx
from app.store.tables import entries, games, rulings, seats


class LeagueSeat(NamedTuple):
    seat: str
    person_id: str | None
    name: str
    computer: str | None
    missed: int
    score: int | None
    rank: int | None


def seats_of(tx: Tx, league_id: str) -> dict[str, list[LeagueSeat]]:
    """Fetch the seats of a league's games, by game."""
    query = select(seats.c.game_id, *(seats.c[name] for name in LeagueSeat._fields)).join(games)
    found = defaultdict(list)
    for row in tx.execute(query.where(games.c.league_id == league_id).order_by(seats.c.seat)):
        found[row.game_id].append(LeagueSeat._make(row[1:]))
    return dict(found)


def replaced(tx: Tx, league_id: str) -> dict[str, dict[str | None, bool]]:
    """Find by game whose seats went to another, and whether their last turn had timed out."""
    ruled, before = entries.alias(), entries.alias()
    its_entry = (ruled.c.game_id == rulings.c.game_id) & (ruled.c.number == rulings.c.number)
    is_their_own = before.c.move.is_not(None) & (before.c.author == "player")
    last_sign = (
        select(before.c.event)
        .where(before.c.game_id == ruled.c.game_id, before.c.seat == ruled.c.seat)
        .where(before.c.number < ruled.c.number, is_their_own | (before.c.event == TIMEOUT))
        .order_by(before.c.number.desc())
        .limit(1)
        .scalar_subquery()
    )
    query = (
        select(rulings.c.game_id, rulings.c.former_id, last_sign)
        .select_from(rulings.join(games).join(ruled, its_entry))
        .where(games.c.league_id == league_id, rulings.c.former_id.is_not(None))
    )
    found: dict[str, dict[str | None, bool]] = defaultdict(dict)
    for game_id, person_id, event in tx.execute(query):
        found[game_id][person_id] = event == TIMEOUT
    return dict(found)
