"""The log. It can only grow: triggers refuse every change."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from app.engine.entries import Entry, LogEvent, Played
from app.store.bulk import ByKeys, insert_rows
from app.store.database import Tx
from app.store.tables import entries


class Author(StrEnum):
    PLAYER = "player"
    CLOCK = "clock"
    COMPUTER = "computer"
    MASTER = "master"


class StoredEntry(NamedTuple):
    """An entry of the log. A move has `seat` and `move`; a log event has `event`."""

    number: int
    at: datetime
    author: str
    seat: str | None
    move: str | None = None
    event: str | None = None
    facts: dict[str, Any] | None = None
    request: str | None = None
    """Marks the request that brought the move, so that a repeat can be told from a stale one."""


_ENTRIES = select(*(entries.c[name] for name in StoredEntry._fields))
_is_between = (
    (entries.c.game_id == bindparam("game_id"))
    & (entries.c.number > bindparam("after"))
    & (entries.c.number <= bindparam("last"))
)
_BETWEEN = _ENTRIES.where(_is_between).order_by(entries.c.number)
_PLAYS = select(*entries.c["game_id", "seat", "move", "event", "facts"]).order_by(
    entries.c.game_id, entries.c.number
)
_PLAYS_BETWEEN = _PLAYS.where(_is_between)
_PLAYS_OF_GAMES = ByKeys(_PLAYS, entries.c.game_id)


def append(tx: Tx, new: Mapping[str, Sequence[StoredEntry]]) -> None:
    """Add entries to the logs of games, which are given by id."""
    rows = [{"game_id": game_id, **each._asdict()} for game_id in new for each in new[game_id]]
    insert_rows(tx, entries, rows)


def between(tx: Tx, game_id: str, after: int, last: int) -> list[StoredEntry]:
    rows = tx.execute(_BETWEEN, {"game_id": game_id, "after": after, "last": last})
    return [StoredEntry(*row) for row in rows]


def to_replay(tx: Tx, game_id: str, after: int, last: int) -> list[Entry]:
    """Fetch only what the engine needs of these entries."""
    rows = tx.execute(_PLAYS_BETWEEN, {"game_id": game_id, "after": after, "last": last})
    return _as_logs([game_id], rows.all())[game_id]


def whole_logs(tx: Tx, game_ids: Sequence[str]) -> dict[str, list[Entry]]:
    return _as_logs(game_ids, _PLAYS_OF_GAMES.rows(tx, game_ids))


def _as_logs(game_ids: Sequence[str], rows: Sequence[Sequence[Any]]) -> dict[str, list[Entry]]:
    logs: dict[str, list[Entry]] = {game_id: [] for game_id in game_ids}
    for game_id, seat, move, event, facts in rows:
        is_move = seat and move
        logs[game_id].append(
            Played(seat, move) if is_move else LogEvent(event or "", seat, facts or {})
        )
    return logs


def last_of_request(tx: Tx, game_id: str, request: str, after: int) -> StoredEntry | None:
    """The last entry that a request made, if it came at all."""
    query = _ENTRIES.where(
        entries.c.game_id == game_id, entries.c.number > after, entries.c.request == request
    )
    row = tx.execute(query.order_by(entries.c.number.desc()).limit(1)).first()
    return StoredEntry(*row) if row else None
