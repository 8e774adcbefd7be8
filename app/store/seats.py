"""Who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any, Literal, NamedTuple

from sqlalchemy import Select, bindparam, func, insert, select, update

from app.engine.rules import Level
from app.language import Language
from app.store.database import Tx
from app.store.ids import new_id
from app.store.tables import games, people, seats

SeatState = Literal["taken", "invited", "declined", "open"]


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
    quiet_from: time | None
    quiet_until: time | None
    has_ntfy: bool
    state: SeatState
    computer: Level | None
    """Set if the seat is the computer's for good."""
    stand_in: bool
    """Whether the computer plays for the seat's person."""
    away_until: datetime | None
    missed: int
    """Turns in a row."""
    is_used: bool
    """Whether its person has come to the table, by its link or otherwise."""
    is_corrected: bool
    is_claimed: bool
    """Whether it was an open seat."""
    master_may_move: bool

    @property
    def level(self) -> Level | None:
        """At which the computer plays this seat now. Staying away must not pay."""
        return self.computer or ("easy" if self.stand_in else None)


def newly_seated(**values: Any) -> dict[str, Any]:
    """The columns of a seat for someone who inherits nothing from whoever sat there."""
    return {
        "person_id": None,
        "link_key": new_id(),
        "state": "taken",
        "computer": None,
        "stand_in": False,
        "away_until": None,
        "missed": 0,
        "is_used": False,
        "is_corrected": False,
        "is_claimed": False,
        "master_may_move": False,
        **values,
    }


class SeatName(NamedTuple):
    game_id: str
    person_id: str | None
    name: str


_OF_GAME: Select[*tuple[Any, ...]] = (
    select(
        seats.c.game_id,
        seats.c.seat,
        seats.c.name,
        seats.c.person_id,
        seats.c.link_key,
        func.coalesce(people.c.language, seats.c.language),
        people.c.timezone,
        people.c.email,
        people.c.quiet_from,
        people.c.quiet_until,
        people.c.ntfy_url.is_not(None),
        seats.c.state,
        seats.c.computer,
        seats.c.stand_in,
        seats.c.away_until,
        seats.c.missed,
        seats.c.is_used,
        seats.c.is_corrected,
        seats.c.is_claimed,
        seats.c.master_may_move,
    )
    .select_from(seats.outerjoin(people))
    .where(seats.c.game_id == bindparam("game_id"))
    .order_by(seats.c.seat)
)
_CHANGE_THEIRS = update(seats).where(
    seats.c.game_id == bindparam("game"), seats.c.person_id == bindparam("person")
)


def add(tx: Tx, game_id: str, seat: str, **values: Any) -> None:
    tx.execute(insert(seats), newly_seated(game_id=game_id, seat=seat, **values))


def of_game(tx: Tx, game_id: str) -> dict[str, Player]:
    rows = tx.execute(_OF_GAME, {"game_id": game_id})
    return {row.seat: Player(*row) for row in rows}


def in_league(tx: Tx, league_id: str) -> dict[str, dict[str, SeatName]]:
    """By game and seat."""
    query = select(seats.c.seat, seats.c.game_id, seats.c.person_id, seats.c.name).join(games)
    found: dict[str, dict[str, SeatName]] = {}
    for seat, *card in tx.execute(
        query.where(games.c.league_id == league_id).order_by(seats.c.seat)
    ):
        found.setdefault(card[0], {})[seat] = SeatName(*card)
    return found


def change(tx: Tx, game_id: str, seat: str, **values: Any) -> None:
    tx.execute(update(seats).where(seats.c.game_id == game_id, seats.c.seat == seat).values(values))


def lock_tables_of(tx: Tx, person_id: str) -> list[SeatName]:
    """Everyone at every table where the person sits. All lock in one order, so none deadlock."""
    played = select(seats.c.game_id).where(seats.c.person_id == person_id)
    query = (
        select(seats.c.game_id, seats.c.person_id, seats.c.name)
        .where(seats.c.game_id.in_(played))
        .order_by(seats.c.game_id, seats.c.seat)
        .with_for_update(key_share=True)
    )
    return [SeatName(*row) for row in tx.execute(query)]


def rename(tx: Tx, person_id: str, name: str, game_ids: Sequence[str]) -> None:
    if game_ids:
        rows = [{"game": game_id, "person": person_id, "name": name} for game_id in game_ids]
        tx.execute(_CHANGE_THEIRS, rows)


def revoke_links(tx: Tx, person_id: str) -> None:
    """Give each of the person's seats a new key, in the order of `lock_tables_of`."""
    played = select(seats.c.game_id).where(seats.c.person_id == person_id).order_by(seats.c.game_id)
    rows = [
        {"game": game_id, "person": person_id, "link_key": new_id()}
        for game_id in tx.scalars(played)
    ]
    if rows:
        tx.execute(_CHANGE_THEIRS, rows)
