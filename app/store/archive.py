"""Games as records need them.

Only columns of the first schema are read, so that a new release can check a database before it
migrates it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import inspect, select

from app.store import entries
from app.store.database import Tx
from app.store.entries import StoredEntry
from app.store.tables import games, seats


class ArchivedSeat(NamedTuple):
    seat: str
    name: str
    score: int | None
    rank: int | None
    points: float | None


@dataclass(frozen=True, repr=False)
class ArchivedGame:
    game: str
    rules_version: int
    options: Mapping[str, Any]
    secret: str
    commitment: str
    title: str
    log_length: int
    digest: str
    seats: list[ArchivedSeat] = field(default_factory=list)
    entries: list[StoredEntry] = field(default_factory=list)


def exists(tx: Tx) -> bool:
    return inspect(tx).has_table(games.name)


def game_ids(tx: Tx) -> list[str]:
    return list(tx.scalars(select(games.c.id).order_by(games.c.created_at)))


def get(tx: Tx, game_id: str) -> ArchivedGame:
    settings = ("game", "rules_version", "options", "secret", "commitment", "title")
    columns = [games.c[name] for name in (*settings, "log_length", "digest")]
    seat_columns = [seats.c[name] for name in ArchivedSeat._fields]
    # One query, so that a game that ends meanwhile is not half seen.
    rows = tx.execute(
        select(*columns, *seat_columns)
        .join(seats)
        .where(games.c.id == game_id)
        .order_by(seats.c.seat)
    ).all()
    game = ArchivedGame(*rows[0][: len(columns)])
    game.seats.extend(ArchivedSeat(*row[len(columns) :]) for row in rows)
    game.entries.extend(entries.between(tx, game_id, 0, game.log_length))
    return game
