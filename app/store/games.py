"""A game's settings, and the columns that are derived from its log."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal, TypedDict, get_args

from sqlalchemy import ColumnElement, bindparam, func, select, update

from app.game_settings import GameSettings
from app.store.bulk import ByKeys, update_rows
from app.store.database import Tx, upsert
from app.store.ids import is_id
from app.store.prepared import Prepared
from app.store.tables import games, seats

Status = Literal["waiting", "playing", "paused", "frozen", "finished", "cancelled"]
ENDED: tuple[Status, ...] = ("finished", "cancelled")


class TakeBack(TypedDict):
    """A request to take turns back, which the table has yet to decide on."""

    entry: int
    seat: str | None
    """Who asks. None for a game master who has left their seat."""
    turns: int
    turn: int
    """The turn in progress. The request lapses when it ends."""
    voters: list[str]
    agreed: list[str]
    people: list[str]
    """Who was playing. The request lapses when that changes."""
    terms: dict[str, object]
    """What the voters were last told, such as who has seen cards."""


@dataclass(kw_only=True)
class Game(GameSettings):
    """What anyone may know of a game. Each field is a column of the table `games`."""

    id: str
    rules_version: int
    commitment: str
    title: str
    master_id: str
    created_at: datetime
    deadline: datetime | None = None
    status: Status = "waiting"
    round: int = 1
    due_at: datetime | None = None
    """When the scheduler must next look at this game."""
    finished_at: datetime | None = None
    """When it ended or was cancelled."""
    started_at: datetime | None = None
    is_practice: bool = False
    has_rulings: bool = False
    league_id: str | None = None
    league_season: int | None = None
    league_round: int | None = None
    starter: str | None = None
    points_table: Sequence[Sequence[float]] | None = None
    """Its league's points table, as it was when the game ended."""
    paused_until: datetime | None = None
    computer_due_at: datetime | None = None
    idle_since: datetime | None = None
    """Since when it has waited for anyone to return. No clock runs, and no computer plays."""
    idle_until: datetime | None = None
    """When it stops waiting, and the round in progress becomes the last."""
    take_back: TakeBack | None = None
    referee_since: datetime | None = None
    """Since when a refereed game has waited for its game master, if it does."""
    referee_remind_at: datetime | None = None

    @property
    def is_running(self) -> bool:
        """Whether clocks run and the computer plays."""
        return self.status == "playing" and not self.idle_since


@dataclass(frozen=True, slots=True)
class StoredGame:
    """A game with what only its replay may know."""

    game: Game
    secret: str = field(repr=False)
    log_length: int
    digest: str = field(repr=False)


_NAMES = [column.name for column in fields(Game)]
COLUMNS = [games.c[name] for name in _NAMES]
STORED_COLUMNS = [*COLUMNS, games.c.secret, games.c.log_length, games.c.digest]
_get = select(*STORED_COLUMNS).where(games.c.id == bindparam("game_id"))
_GET = Prepared(_get)
_LOCK = Prepared(_get.with_for_update(key_share=True))
_LOCK_THOSE_FREE = ByKeys(
    select(*STORED_COLUMNS).with_for_update(key_share=True, skip_locked=True), games.c.id
)
_EXISTING = ByKeys(select(games.c.id), games.c.id)


def as_game(row: Sequence[Any]) -> Game:
    """Make a game of a row that starts with `COLUMNS`."""
    return Game(**dict(zip(_NAMES, row, strict=False)))


def as_stored(row: Sequence[Any]) -> StoredGame:
    """Make a stored game of a row of `STORED_COLUMNS`."""
    return StoredGame(as_game(row), *row[-3:])


def add(tx: Tx, stored: StoredGame) -> bool:
    """Store a new game. Returns False if a game has that id already."""
    statement = upsert(tx, games).on_conflict_do_nothing().returning(games.c.id)
    return tx.execute(statement, _values(stored)).first() is not None


def find(tx: Tx, game_id: str, *, lock: bool = False, wait: bool = True) -> StoredGame | None:
    """Fetch a game. With `lock`, its other writers wait until the transaction ends.

    Without `wait`, a game that is locked already is not found.
    """
    if lock and not wait:
        return lock_if_free(tx, [game_id]).get(game_id)
    row = (_LOCK if lock else _GET).first(tx, {"game_id": game_id}) if is_id(game_id) else None
    return as_stored(row) if row else None


def lock_if_free(tx: Tx, game_ids: Collection[str]) -> dict[str, StoredGame]:
    """Lock and fetch those of these games that nobody else has locked."""
    rows = _LOCK_THOSE_FREE.rows(tx, list(filter(is_id, game_ids)))
    return {stored.game.id: stored for stored in map(as_stored, rows)}


def existing(tx: Tx, game_ids: Collection[str]) -> set[str]:
    return {game_id for (game_id,) in _EXISTING.rows(tx, list(filter(is_id, game_ids)))}


def lock_where(tx: Tx, *conditions: ColumnElement[bool]) -> None:
    """Lock several games, always in the same order so that no two callers deadlock."""
    query = select(games.c.id).where(*conditions)
    tx.execute(query.order_by(games.c.id).with_for_update(key_share=True))


def lock_those_of(tx: Tx, person_id: str) -> None:
    """Lock a person's unfinished games. Do so before changing the person, as the writer does."""
    played = select(seats.c.game_id).where(seats.c.person_id == person_id)
    lock_where(tx, games.c.id.in_(played), games.c.finished_at.is_(None))


def wake_those_of(
    tx: Tx, person_id: str, now: datetime, statuses: Sequence[Status] = ("playing", "paused")
) -> list[str]:
    """Have the scheduler look at a person's games, which are locked. Returns their ids."""
    played = select(seats.c.game_id).where(seats.c.person_id == person_id)
    chosen = games.c.id.in_(played) & games.c.status.in_(statuses)
    return list(tx.scalars(update(games).where(chosen).values(due_at=now).returning(games.c.id)))


def lock_those_in(tx: Tx, league_id: str) -> None:
    lock_where(tx, games.c.league_id == league_id)


def save(tx: Tx, before: StoredGame, after: StoredGame) -> None:
    save_all(tx, [(before, after)])


def save_all(tx: Tx, changes: Sequence[tuple[StoredGame, StoredGame]]) -> None:
    """Store what has changed in games, each given as it was and as it is."""
    update_rows(tx, games, [(_values(before), _values(after)) for before, after in changes])


def due(tx: Tx, now: datetime, most: int) -> list[str]:
    """The ids of the games with something overdue, the longest first."""
    query = select(games.c.id).where(games.c.due_at <= now).order_by(games.c.due_at)
    return list(tx.scalars(query.limit(most)))


def wake(tx: Tx, now: datetime, game_id: str | None = None) -> None:
    """Have the scheduler look at one running game, or at all. One that is locked is passed over."""
    which = games.c.id == game_id if game_id else games.c.due_at > now
    free = select(games.c.id).where(which, games.c.status == "playing")
    chosen = free.with_for_update(key_share=True, skip_locked=True).correlate(None)
    tx.execute(update(games).where(games.c.id.in_(chosen)).values(due_at=now))


def of_league(tx: Tx, league_id: str) -> list[Game]:
    query = select(*COLUMNS).where(games.c.league_id == league_id)
    return [as_game(row) for row in tx.execute(query.order_by(games.c.created_at, games.c.title))]


def count_by_status(tx: Tx) -> dict[str, int]:
    rows = tx.execute(select(games.c.status, func.count()).group_by(games.c.status))
    return {**dict.fromkeys(get_args(Status), 0), **{row[0]: row[1] for row in rows}}


def frozen(tx: Tx) -> list[str]:
    return list(tx.scalars(select(games.c.id).where(games.c.status == "frozen")))


def _values(stored: StoredGame) -> dict[str, Any]:
    private = {"secret": stored.secret, "log_length": stored.log_length, "digest": stored.digest}
    return vars(stored.game) | private
