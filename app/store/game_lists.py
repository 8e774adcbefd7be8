"""The games that a person plays in or runs, a few at a time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    bindparam,
    false,
    func,
    literal_column,
    null,
    select,
    union_all,
)

from app.store.database import Tx
from app.store.games import COLUMNS, ENDED, Game, Status, as_game
from app.store.prepared import Prepared, among
from app.store.seats import IS_AWAITED, SeatState
from app.store.tables import entries, games, league_masters, seats


class GameGroup(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class ListedSeat(NamedTuple):
    seat: str
    name: str
    rank: int | None
    state: SeatState
    stand_in: bool
    turn_due: datetime | None
    turn_started_at: datetime | None
    is_awaited: bool


@dataclass(frozen=True, slots=True)
class ListedGame:
    game: Game
    seat: str | None
    """The person's own, unless they only run the game."""
    is_master: bool
    """Whether the person runs it: as its own game master, or as one of its league."""
    players: dict[str, ListedSeat]


class WaitingSeat(NamedTuple):
    """A seat whose turn it is, or whose invitation wants an answer."""

    game_id: str
    seat: str
    title: str
    person_id: str | None
    link_key: str


_parts = union_all(
    select(seats.c.game_id, seats.c.seat, literal_column("0").label("runs")).where(
        seats.c.person_id == bindparam("person_id")
    ),
    select(games.c.id, null(), literal_column("1")).where(
        games.c.master_id == bindparam("person_id")
    ),
    select(games.c.id, null(), literal_column("1"))
    .join(league_masters, league_masters.c.league_id == games.c.league_id)
    .where(league_masters.c.person_id == bindparam("person_id")),
).subquery()
# Not an outer join on the seats, for which SQLite reads all of a person's seats once for each game.
MINE = (
    select(
        _parts.c.game_id,
        func.max(_parts.c.seat).label("seat"),
        func.max(_parts.c.runs).label("runs"),
    )
    .group_by(_parts.c.game_id)
    .subquery()
)
_my_seat = (seats.c.game_id == MINE.c.game_id) & (seats.c.seat == MINE.c.seat)
_is_my_turn = (games.c.status == "playing") & IS_AWAITED & ~seats.c.stand_in
_is_invitation = (games.c.status == "waiting") & (seats.c.state == "invited")
_awaits_referee = (games.c.status == "playing") & games.c.referee_since.is_not(None)
_is_mine_to_referee = _awaits_referee & MINE.c.seat.is_(None)
_waits_for_me = func.coalesce(_is_my_turn | _is_invitation | _is_mine_to_referee, false())
_due = func.coalesce(seats.c.turn_due, games.c.deadline)
_GROUPS: dict[GameGroup, tuple[ColumnElement[bool], ColumnElement[Any]]] = {
    GameGroup.WAITING: (_waits_for_me, _due.asc().nulls_last()),
    GameGroup.RUNNING: (games.c.status.not_in(ENDED) & ~_waits_for_me, games.c.created_at.desc()),
    GameGroup.FINISHED: (games.c.status.in_(ENDED), games.c.finished_at.desc()),
}

_GAMES = (
    select(*COLUMNS, MINE.c.seat, MINE.c.runs)
    .join_from(MINE, games, games.c.id == MINE.c.game_id)
    .outerjoin(seats, _my_seat)
)
_SEATS = select(
    seats.c.game_id, seats.c.seat, games.c.title, seats.c.person_id, seats.c.link_key
).join(games)
_WAITING = Prepared(
    _SEATS.where(_is_my_turn | _is_invitation)
    .where((seats.c.person_id == bindparam("person_id")) | among(seats.c.game_id, "game_ids"))
    .order_by(_due.asc().nulls_last(), games.c.id, seats.c.seat)
)


def waiting(tx: Tx, person_id: str | None, game_ids: Sequence[str]) -> list[WaitingSeat]:
    """The person's waiting seats and all those in these games, the most urgent first."""
    rows = _WAITING.run(tx, {"person_id": person_id, "game_ids": game_ids})
    return [WaitingSeat(*row) for row in rows]


def in_running_games(tx: Tx, game_ids: Sequence[str]) -> list[WaitingSeat]:
    """Every seat in those of these games that have not ended, the newest game first."""
    query = _SEATS.where(seats.c.game_id.in_(game_ids), games.c.status.not_in(ENDED))
    return [WaitingSeat(*row) for row in tx.execute(query.order_by(games.c.created_at.desc()))]


def in_group(
    tx: Tx, person_id: str, group: GameGroup, *, skip: int = 0, most: int | None = None
) -> list[ListedGame]:
    """List a group of someone's games: waiting ones by due time, the others newest first."""
    belongs, order = _GROUPS[group]
    query = _GAMES.where(belongs).order_by(order, games.c.id)
    return _listed(tx, person_id, query.offset(skip).limit(most))


def newest_first(
    tx: Tx, person_id: str, only_waiting: bool, status: Status | None, after: Game | None, most: int
) -> list[ListedGame]:
    """List someone's games in an order that no move changes."""
    query = _GAMES.where(_waits_for_me) if only_waiting else _GAMES
    if status:
        query = query.where(games.c.status == status)
    if after:
        is_as_old = (games.c.created_at == after.created_at) & (games.c.id > after.id)
        query = query.where((games.c.created_at < after.created_at) | is_as_old)
    return _listed(tx, person_id, query.order_by(games.c.created_at.desc(), games.c.id).limit(most))


def _listed(tx: Tx, person_id: str, query: Select[*tuple[Any, ...]]) -> list[ListedGame]:
    rows = tx.execute(query, {"person_id": person_id}).all()
    players = _players(tx, [row.id for row in rows])
    return [ListedGame(as_game(row), row.seat, bool(row.runs), players[row.id]) for row in rows]


def count_events(tx: Tx, game_ids: Sequence[str], event: str) -> dict[str, int]:
    """How often each game's log has this log event. Games without it are left out."""
    query = (
        select(entries.c.game_id, func.count())
        .where(entries.c.game_id.in_(game_ids), entries.c.event == event)
        .group_by(entries.c.game_id)
    )
    return dict(tx.execute(query).all())


def _players(tx: Tx, game_ids: list[str]) -> dict[str, dict[str, ListedSeat]]:
    players: dict[str, dict[str, ListedSeat]] = defaultdict(dict)
    columns = (seats.c[name] for name in ListedSeat._fields[:-1])
    query: Select[*tuple[Any, ...]] = select(seats.c.game_id, *columns, IS_AWAITED)
    for row in tx.execute(query.where(seats.c.game_id.in_(game_ids)).order_by(seats.c.seat)):
        players[row.game_id][row.seat] = ListedSeat(*row[1:])
    return players
