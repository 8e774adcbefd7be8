"""Who sits where."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select, update

from app.engine.rules import Level
from app.language import Language, Voice
from app.store.bulk import ByKeys, Row, insert_rows, update_rows
from app.store.database import Tx
from app.store.games import STORED_COLUMNS, StoredGame, as_stored
from app.store.ids import is_id, new_id
from app.store.people import Person
from app.store.prepared import Prepared
from app.store.tables import games, people, seats

SeatState = Literal["taken", "invited", "declined", "open"]


class Plan(TypedDict):
    """A seat's moves for one turn to come. Nobody else may know that it exists."""

    turn: int
    moves: list[str]
    basis: list[list[str]]
    """What each move was about when it was chosen."""
    outcome: NotRequired[str]
    """Once the turn has come and the plan has not ended it: why, in the player's language."""


@dataclass
class Player:
    """A seat and whoever has it. Each field but `person` is a column of the table `seats`."""

    game_id: str
    seat: str
    name: str
    language: Language
    """The game master's choice. The person's own goes before it."""
    link_key: str = field(default_factory=new_id, repr=False)
    """Part of every link to this seat. A new key revokes them all."""
    state: SeatState = "taken"
    computer: Level | None = None
    """Set if the seat is the computer's for good."""
    stand_in: bool = False
    """Whether the computer plays for the seat's person."""
    stand_in_level: Level | None = None
    """The level that was chosen for a holiday."""
    away_until: datetime | None = None
    """Without a stand-in, the table waits for as long as the player has time."""
    holiday_seen: str | None = None
    """The key of the holiday that this seat has acted on, which it does once."""
    is_on_holiday: bool = False
    """Whether its absence is that holiday, and so changes with it."""
    has_left_holiday: bool = False
    """Whether its player has come back to this game from that holiday."""
    missed: int = 0
    """How many turns in a row ran out of time."""
    is_used: bool = False
    """Whether its person has come to the table, by its link or otherwise."""
    is_corrected: bool = False
    is_claimed: bool = False
    """Whether it was an open seat."""
    master_may_move: bool = False
    may_take_back: bool = False
    """Whether its player can ask for their last turn back."""
    asked_from: int | None = None
    """If it has a say in an open take-back: the version from which it knows the terms."""
    plan: Plan | None = field(default=None, repr=False)
    passes: bool = field(default=False, repr=False)
    """Whether a turn with nothing worth doing is passed by itself. It is as private as a plan."""
    has_unseen_turn: bool = False
    """Whether a turn was played for its player, who has not looked at the game since."""

    # The clock of its turn in progress, if it has one.
    turn_started_at: datetime | None = None
    turn_due: datetime | None = None
    remind_at: datetime | None = None
    settled_at: datetime | None = None
    """The moment up to which lost time has been given back."""
    handed_in_at: datetime | None = None
    """When it ended its part of a simultaneous turn. The clock stays, since it may undo that."""
    untold_since: datetime | None = None
    """Since when the clock has waited for a mail to its player. Cleared once that is made good."""
    told_at: datetime | None = None
    """When that wait ended: the mail server took the mail, or the player looked at the game."""
    waits_until: datetime | None = None
    """Set once a turn if the address fails: the clock waits for mail no longer than this."""
    mail_seconds_given: float = 0
    """Time that was given for trouble with the mail, and is not in the log yet."""
    quiet_hours: str | None = None
    """The quiet hours with which the turn began. Its clock keeps to them."""
    seconds_added: float = 0
    """What the game master has added to the turn."""
    reserve_lent: float = 0
    """The reserve that was added when the turn ran over. What is not used goes back."""
    seconds_used: float = 0
    """The time that its finished turns took."""
    reserve_spent: float = 0
    """How much of the reserve its finished turns took."""

    score: int | None = None
    rank: int | None = None
    points: float | None = None
    person: Person | None = field(default=None, repr=False)

    @property
    def person_id(self) -> str | None:
        return self.person.id if self.person else None

    @property
    def email(self) -> str | None:
        return self.person.email if self.person else None

    @property
    def gets_mail(self) -> bool:
        return bool(self.person and self.person.email and self.person.wants_mail)

    @property
    def is_untold(self) -> bool:
        return self.untold_since is not None and self.told_at is None

    @property
    def level(self) -> Level | None:
        """The level at which the computer plays this seat now. Staying silent must not pay."""
        return self.computer or ((self.stand_in_level or "easy") if self.stand_in else None)

    @property
    def planned_moves(self) -> list[str]:
        return self.plan["moves"] if self.plan else []

    @property
    def is_away(self) -> bool:
        return self.stand_in or self.away_until is not None

    def forget_absence(self) -> None:
        self.stand_in = self.is_on_holiday = False
        self.away_until = self.stand_in_level = None

    def zone(self, game_zone: str) -> ZoneInfo:
        return ZoneInfo((self.person.timezone if self.person else None) or game_zone)

    def voice(self, game_zone: str) -> Voice:
        own = self.person.language if self.person else None
        return Voice(own or self.language, self.zone(game_zone))


class SeatName(NamedTuple):
    game_id: str
    person_id: str | None
    name: str


IS_AWAITED = seats.c.turn_due.is_not(None) & seats.c.handed_in_at.is_(None)

_OWN = [column.name for column in fields(Player) if column.name != "person"]
_SEATED = (
    select(*(seats.c[name] for name in _OWN), people)
    .select_from(seats.outerjoin(people))
    .order_by(seats.c.seat)
)
_of_game = _SEATED.where(seats.c.game_id == bindparam("game_id"))
_OF_GAMES = ByKeys(_SEATED, seats.c.game_id)
_WITH_GAME = Prepared(
    _of_game.join(games, games.c.id == seats.c.game_id).add_columns(*STORED_COLUMNS)
)
_CHANGE_THEIRS = update(seats).where(
    seats.c.game_id == bindparam("game"), seats.c.person_id == bindparam("person")
)


def of_game(tx: Tx, game_id: str) -> dict[str, Player]:
    return _as_players(_OF_GAMES.rows(tx, [game_id]))


def of_games(tx: Tx, game_ids: Collection[str]) -> dict[str, dict[str, Player]]:
    found: dict[str, dict[str, Player]] = {game_id: {} for game_id in game_ids}
    for row in _OF_GAMES.rows(tx, found):
        player = _as_player(row)
        found[player.game_id][player.seat] = player
    return found


def with_game(tx: Tx, game_id: str) -> tuple[StoredGame, dict[str, Player]] | None:
    """Fetch a game and its seats in one query, so that no move can come between the two."""
    if not (is_id(game_id) and (rows := _WITH_GAME.run(tx, {"game_id": game_id}))):
        return None
    split = -len(STORED_COLUMNS)
    return as_stored(rows[0][split:]), _as_players(row[:split] for row in rows)


def _as_players(rows: Iterable[Sequence[Any]]) -> dict[str, Player]:
    return {player.seat: player for player in map(_as_player, rows)}


def _as_player(row: Sequence[Any]) -> Player:
    player, person = Player(*row[: len(_OWN)]), row[len(_OWN) :]
    player.person = Person(*person) if person[0] else None
    return player


def rows_of(players: Mapping[str, Player]) -> dict[str, Row]:
    """The seats' columns as they are now, for `save` to compare with."""
    rows = {seat: vars(player).copy() for seat, player in players.items()}
    for row in rows.values():
        person = row.pop("person")
        row["person_id"] = person.id if person else None
    return dict(rows)


def save(tx: Tx, before: Mapping[str, Row], players: Mapping[str, Player]) -> None:
    save_all(tx, [(before, players)])


def save_all(tx: Tx, tables: Sequence[tuple[Mapping[str, Row], Mapping[str, Player]]]) -> None:
    """Store what has changed in the seats of games. Those that were not there before are added."""
    rows = [
        (before.get(seat), row)
        for before, players in tables
        for seat, row in rows_of(players).items()
    ]
    insert_rows(tx, seats, [row for old, row in rows if old is None])
    update_rows(tx, seats, [(old, row) for old, row in rows if old is not None])


def lock_tables_of(tx: Tx, person_id: str) -> list[SeatName]:
    """Lock and list the seats of all the person's games, in one order so that none deadlock."""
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
