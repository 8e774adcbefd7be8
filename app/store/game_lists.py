"""The games that a person plays in or runs, a few at a time."""

from collections import defaultdict
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, null, select, union_all

from app.store.database import Tx
from app.store.games import ENDED, Game
from app.store.tables import games, seats


class Shelf(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class Seated(NamedTuple):
    seat: str
    name: str
    rank: int | None


@dataclass(frozen=True, slots=True)
class Listed:
    game: Game
    seat: str | None
    """The person's own, unless they only run the game."""
    players: dict[str, Seated]


_parts = union_all(
    select(seats.c.game_id, seats.c.seat).where(seats.c.person_id == bindparam("person_id")),
    select(games.c.id, null()).where(games.c.master_id == bindparam("person_id")),
).subquery()
# Not an outer join on the seats, for which SQLite reads all of a person's seats once for each game.
_mine = (
    select(_parts.c.game_id, func.max(_parts.c.seat).label("seat"))
    .group_by(_parts.c.game_id)
    .subquery()
)
_is_my_turn = (games.c.status == "playing") & (games.c.to_move == func.coalesce(_mine.c.seat, ""))
_SHELVES: dict[Shelf, tuple[ColumnElement[bool], ColumnElement[Any]]] = {
    Shelf.WAITING: (_is_my_turn, games.c.turn_due.asc()),
    Shelf.RUNNING: (games.c.status.not_in(ENDED) & ~_is_my_turn, games.c.created_at.desc()),
    Shelf.FINISHED: (games.c.status.in_(ENDED), games.c.finished_at.desc()),
}


def on_shelf(
    tx: Tx, person_id: str, shelf: Shelf, *, skip: int = 0, most: int | None = None
) -> list[Listed]:
    """Waiting games by their due time, the others newest first."""
    belongs, order = _SHELVES[shelf]
    query = (
        select(_mine.c.seat, *(games.c[column.name] for column in fields(Game)))
        .join_from(_mine, games, games.c.id == _mine.c.game_id)
        .where(belongs)
        .order_by(order, games.c.id)
    )
    rows = tx.execute(query.offset(skip).limit(most), {"person_id": person_id}).all()
    players = _players(tx, [row.id for row in rows])
    return [Listed(Game(*row[1:]), row.seat, players[row.id]) for row in rows]


def _players(tx: Tx, game_ids: list[str]) -> dict[str, dict[str, Seated]]:
    players: dict[str, dict[str, Seated]] = defaultdict(dict)
    query = select(seats.c.game_id, seats.c.seat, seats.c.name, seats.c.rank).order_by(seats.c.seat)
    for game_id, seat, name, rank in tx.execute(query.where(seats.c.game_id.in_(game_ids))):
        players[game_id][seat] = Seated(seat, name, rank)
    return players
