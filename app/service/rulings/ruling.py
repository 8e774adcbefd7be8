"""Declaring a ruling, and carrying one out. The desk and the API follow from the declaration."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar, dataclass_transform
from zoneinfo import ZoneInfo

from app.deadlines import read_deadline
from app.engine.entries import LogEvent
from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.engine.seat_view import SeatView
from app.engine.turns import Seat, Turns
from app.fields import Text, declared_in
from app.service import rates
from app.service.log_events import Sentence, log_event
from app.service.notices import game_mails
from app.service.permissions import require_master_of
from app.service.refusals import (
    Conflict,
    FieldProblems,
    Frozen,
    NotFound,
    TooOften,
    about_field,
    not_now,
)
from app.service.site import Site
from app.service.typed import one_line
from app.service.visitors import Visitor
from app.service.writer.changes import GameChanges
from app.service.writer.queue import write
from app.store import entries, rulings
from app.store.database import Tx
from app.store.entries import Author, StoredEntry
from app.store.games import Game, Status
from app.store.people import Person
from app.store.rulings import NewRuling
from app.store.seats import Player

LONGEST_REASON = 300
# A ruling mails its reason, and the list of game masters may say "anyone".
_RATE_IF_ONLY_LISTED = rates.Rate("ruling master", 200, timedelta(days=1))


class Obstacle(Conflict):
    """Why a ruling that one would expect is not possible. The desk shows it in its place."""


class Situation(NamedTuple):
    """What decides whether a ruling applies."""

    game: Game
    table: SeatView
    """A spectator's."""
    players: dict[Seat, Player]
    master_seat: Seat | None
    master_plays: bool
    """Whether the game master has a seat, or has had one since the start."""
    moment: datetime
    seat: Seat = ""

    @classmethod
    def of(
        cls,
        tx: Tx,
        master: Person,
        game: Game,
        table: SeatView,
        players: dict[Seat, Player],
        moment: datetime,
    ) -> "Situation":
        own = Visitor(master).seat_among(players)
        plays = own is not None
        if not plays and game.has_rulings and game.started_at:
            plays = master.id in rulings.replaced_people(tx, game.id, game.started_at)
        return cls(game, table, players, own.seat if own else None, plays, moment)

    @property
    def turns(self) -> Turns:
        return self.table.turns

    @property
    def player(self) -> Player:
        if self.seat not in self.players:
            raise NotFound(_("There is no seat {seat}.", seat=self.seat[:10]))
        return self.players[self.seat]

    @property
    def occupant(self) -> str:
        """Who has the seat, as a form shows it."""
        return self.player.name or self.player.state


@dataclass(frozen=True)
class RulingContext:
    """A locked game under a ruling. Check before changing anything: a refusal undoes nothing."""

    site: Site
    changes: GameChanges
    master: Person
    reason: str
    request: str | None
    situation: Situation

    def record(
        self, kind: str, seat: Seat | None = None, former: Player | None = None, **facts: Any
    ) -> int:
        """Log the ruling with its reason, and return the entry's number."""
        entry = self.changes.add_event(LogEvent(kind, seat, facts), Author.MASTER, self.request)
        replaced = (former.person_id, former.name) if former else (None, None)
        self.changes.rulings.append(NewRuling(entry, self.master.id, self.reason, *replaced))
        self.changes.game.has_rulings = True
        return entry

    def tell(self, entry: int, *seats: Seat) -> None:
        """Mail a recorded ruling to these seats, or else to all."""
        for seat in seats or self.changes.players:
            self.changes.tell(seat, game_mails.news, entry=entry)


@dataclass(kw_only=True)
class Ruling:
    """One thing that a game master can do. Its fields are what it asks; see `app/fields.py`."""

    kind: ClassVar[str]
    title: ClassVar[Phrase]
    explanation: ClassVar[Phrase]
    statuses: ClassVar[tuple[Status, ...]] = ("waiting", "playing", "paused")
    tells: ClassVar[str] = "All players"
    """Whom `carry_out` tells, for the manual."""
    is_on_seat: ClassVar[bool] = False
    is_final: ClassVar[bool] = False
    is_part_of_play: ClassVar[bool] = False
    """If so, it needs no reason, and its form is at the table and not at the desk."""
    rate: ClassVar[rates.Rate] = rates.Rate("ruling", 30, timedelta(hours=1))

    seat: Seat = ""
    occupant: str = ""
    """If given, the ruling is refused once someone else has the seat."""
    reason: Annotated[str, Text(_("Reason"), _("Everyone can read it in the log, with your name."))]

    @classmethod
    def require(cls, now: Situation) -> None:
        """Raise a `Conflict` unless the ruling applies. The desk offers only what does."""
        if now.game.status not in cls.statuses:
            raise not_now(now.game)

    @classmethod
    def wording(cls, now: Situation) -> tuple[Phrase, Phrase]:
        """Its title and explanation, for a ruling whose words depend on the game."""
        return cls.title, cls.explanation

    @classmethod
    def warning(cls, now: Situation, moment: datetime | None) -> Phrase | None:
        """What the form says above its button. `moment` is what a `Moment` field was read as."""
        return _("You cannot undo this.") if cls.is_final else None

    @classmethod
    def prefilled(cls, now: Situation) -> dict[str, str]:
        """The fields of its form that do not start empty."""
        return {}

    def preview(self, now: Situation) -> list[Phrase]:
        """What its form has to show before it is carried out. Raises `BadFields`."""
        return []

    def check(self, now: Situation, problems: FieldProblems) -> None:
        """Clean the fields that depend on the game, and note their mistakes."""

    def carry_out(self, context: RulingContext) -> None:
        """Make the change, record it and tell those concerned. Raises a `Refusal`."""
        raise NotImplementedError

    def carry_out_frozen(self, site: Site, master: Person, game_id: str, why: Frozen) -> None:
        """Rule on a game that cannot be replayed. Raises a `Refusal`."""
        raise why

    def repeat(self, earlier: StoredEntry) -> None:
        """Answer a request that made this entry before. Raise a `Refusal` if it failed then."""


RULINGS: dict[str, type[Ruling]] = {}
"""By kind, in the order of the desk's menus."""

_Declared = TypeVar("_Declared", bound=type[Ruling])


@dataclass_transform(kw_only_default=True)
def ruling(kind: str) -> Callable[[_Declared], _Declared]:
    """Declare a ruling. `kind` names it in the API and in the desk's addresses."""

    def declare(cls: _Declared) -> _Declared:
        cls.kind, RULINGS[kind] = kind, dataclass(kw_only=True)(cls)
        return cls

    return declare


def ruling_event(kind: str, sentence: Sentence) -> str:
    """Declare the log event that a ruling records, with its sentence."""
    return log_event(kind, sentence, is_ruled=True)


def rule(site: Site, master: Person, game_id: str, asked: Ruling, request: str = "") -> None:
    """Carry out a ruling. The same one with the same `request` again does nothing.

    Typing errors are raised as `BadFields`.
    """
    try:
        rule_together(site, master, game_id, [asked], request)
    except Frozen as why:
        asked.carry_out_frozen(site, master, game_id, why)


def rule_together(
    site: Site, master: Person, game_id: str, together: Sequence[Ruling], request: str = ""
) -> None:
    """Carry out rulings that all apply now, as `rule` does. If one is refused, none is made."""
    tag = site.links.tag("ruling", request, *map(repr, together)) if request else None

    def change(changes: GameChanges) -> None:
        tx, problems, contexts = changes.tx, FieldProblems(), []
        require_master_of(tx, master, changes.game)
        if tag and (earlier := entries.last_of_request(tx, game_id, tag, 0)):
            together[-1].repeat(earlier)
            return
        table = SeatView(changes.match, None)
        situation = Situation.of(tx, master, changes.game, table, changes.players, changes.now)
        for asked in together:
            now = situation._replace(seat=asked.seat)
            reason = _check(asked, now, problems)
            contexts.append(RulingContext(site, changes, master, reason, tag, now))
        problems.raise_any()
        rates.require(site, tx, together[0].rate, game_id)
        rate = _RATE_IF_ONLY_LISTED
        if not master.is_game_master and not rates.allows(site, tx, rate, master.id):
            raise TooOften(_("You can make at most {most} rulings a day.", most=rate.most))
        for asked, context in zip(together, contexts, strict=True):
            asked.carry_out(context)

    write(site, game_id, change)


def read_when(typed: str, game: Game, now: datetime) -> datetime:
    """Read the field `when`: a moment to come, on the game's clock. Raises `BadFields`."""
    with about_field("when"):
        return read_deadline(typed, ZoneInfo(game.timezone), now)


def read_reason(typed: str, *, is_needed: bool = True) -> str:
    reason = one_line(typed, LONGEST_REASON)
    if is_needed and not reason:
        raise Refusal(_("Give a reason: everyone can read it in the log."))
    return reason


def _check(asked: Ruling, now: Situation, problems: FieldProblems) -> str:
    """Refuse a ruling that does not apply, note mistakes in its fields, and return its reason."""
    asked.require(now)
    if asked.occupant and asked.occupant != now.occupant:
        raise Conflict(_("The seat has changed hands, so nothing was done. Check who has it now."))
    for each in declared_in(type(asked)):
        with problems.checking(each.name):
            setattr(asked, each.attribute, each.field.check(getattr(asked, each.attribute)))
    asked.check(now, problems)
    with problems.checking("reason"):
        return read_reason(asked.reason, is_needed=not asked.is_part_of_play)
    return ""  # The mistake has been noted.
