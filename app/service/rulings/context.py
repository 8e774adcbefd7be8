"""What all rulings share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from app.engine.entries import LogEvent, NoteKind
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.service import rates
from app.service.permissions import runs
from app.service.refusals import Conflict, FieldProblems, TooOften, not_its_master
from app.service.site import Site
from app.service.typed import one_line
from app.service.writer.changes import GameChanges
from app.service.writer.transaction import writing
from app.store import entries, rulings
from app.store.entries import Author
from app.store.games import Status
from app.store.people import Person
from app.store.seats import Player

LONGEST_REASON = 300
_RATE = rates.Rate("ruling", 30, timedelta(hours=1))
# A ruling mails its reason, and the list of game masters may say "anyone".
_RATE_IF_ONLY_LISTED = rates.Rate("ruling master", 200, timedelta(days=1))


@dataclass(frozen=True)
class RulingRequest:
    """Who rules on which game, and why."""

    game_id: str
    master: Person
    reason: str
    request: str | None = None
    """Marks the form that was sent, so that sending it twice rules once."""


class AlreadyRuled(Conflict):
    pass


@dataclass(frozen=True)
class RulingContext:
    """A game under a ruling. Check all before changing anything: a refusal undoes nothing."""

    site: Site
    changes: GameChanges
    order: RulingRequest
    reason: str

    def record(
        self, kind: NoteKind, seat: Seat | None = None, former: Player | None = None, **facts: Any
    ) -> int:
        changes, order = self.changes, self.order
        entry = changes.add_event(LogEvent(kind, seat, facts), Author.MASTER, order.request)
        rulings.add(changes.tx, order.game_id, entry, order.master.id, self.reason, former)
        changes.change(has_rulings=True)
        return entry

    def player(self, seat: Seat) -> Player:
        if seat not in self.changes.players:
            raise Refusal(_("There is no seat {seat}.", seat=seat[:10]))
        return self.changes.players[seat]

    def person_at(self, seat: Seat) -> Player:
        player = self.player(seat)
        if player.person_id is None:
            raise Conflict(_("Nobody gets mail for seat {seat}.", seat=seat))
        return player


@contextmanager
def ruling(site: Site, order: RulingRequest, *statuses: Status) -> Iterator[RulingContext]:
    """For a game with one of these statuses. Mistakes in typed text are `BadFields`."""
    with writing(site, order.game_id) as changes:
        if not runs(changes.tx, order.master, changes.game):
            raise not_its_master()
        if order.request and entries.last_of_request(changes.tx, order.game_id, order.request, 0):
            raise AlreadyRuled(_("That has been done already."))
        changes.require(*statuses)
        problems = FieldProblems()
        with problems.checking("reason"):
            reason = one_line(order.reason, LONGEST_REASON)
            if not reason:
                raise Refusal(_("Give a reason: everyone can read it in the log."))
        problems.raise_any()
        rates.require(site, changes.tx, _RATE, order.game_id)
        master, rate = order.master, _RATE_IF_ONLY_LISTED
        if not master.is_game_master and not rates.allows(site, changes.tx, rate, master.id):
            raise TooOften(_("You can make at most {most} rulings a day.", most=rate.most))
        yield RulingContext(site, changes, order, reason)
