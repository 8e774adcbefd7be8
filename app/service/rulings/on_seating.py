"""Rulings on who has a seat. Everyone is told of one that may show a hand to someone new."""

from datetime import datetime
from typing import Annotated, Any, ClassVar

from app.engine import entries
from app.engine.batch import play_batch
from app.engine.entries import LogEvent
from app.engine.events import Facts
from app.engine.moves import UNDO
from app.engine.phrase import Phrase, _
from app.engine.rules import Level
from app.engine.turns import Seat
from app.fields import Address, Choice, Text
from app.language import LANGUAGE_NAMES, Language
from app.service.log_events import log_event
from app.service.notices import game_mails, mail_choices, referee_mails
from app.service.refusals import Conflict, FieldProblems, has_resigned, is_out
from app.service.rulings.on_player import ForAPerson
from app.service.rulings.ruling import (
    Obstacle,
    Ruling,
    RulingContext,
    Situation,
    ruling,
    ruling_event,
)
from app.service.starting import lobby
from app.service.starting.new_games import Guest, check_guest
from app.service.writer.changes import GameChanges
from app.service.writer.league_points import follow_address, lock_league
from app.store import outbox, people
from app.store.entries import Author
from app.store.ids import new_id


def _corrected(facts: Facts) -> Phrase:
    if facts["exposed"] and facts.get("no_cards"):
        return _(
            "The address of seat {seat} was corrected by {master}. "
            "Its secrets had been mailed to the old address."
        )
    if facts["exposed"]:
        return _(
            "The address of seat {seat} was corrected by {master}. "
            "Its cards had been mailed to the old address."
        )
    return _("The address of seat {seat} was corrected by {master}.")


def _replaced(facts: Facts) -> Phrase:
    return {
        "computer": _("Seat {seat} was given to the computer by {master}."),
        "open": _("Seat {seat} was opened to anyone by {master}."),
        "person": _("Seat {seat} was given to another player by {master}."),
    }[facts["by"]]


MAILED_AGAIN = ruling_event(
    "mailed_again", _("The link of seat {seat} was mailed again by {master}.")
)
ADDRESS_CORRECTED = ruling_event("address_corrected", _corrected)
REPLACED = ruling_event("replaced", _replaced)
REINSTATED = log_event(entries.REINSTATED, _("Seat {seat} no longer counts as resigned."))
_MAILS_WITH_CARDS = (
    game_mails.turn.name,
    game_mails.last_round.name,
    game_mails.played_for_you.name,
    referee_mails.from_referee.name,
)


@ruling("address")
class CorrectAddress(ForAPerson):
    title = _("Correct the address and send again")
    explanation = _(
        "A new link goes to this address, and the old ones stop working. Leave the address as it "
        "is to send again."
    )
    tells = "The old and the new address"
    email: Annotated[str, Address(_("E-mail address"))]

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.seat in now.turns.resigned:
            raise has_resigned()
        if now.player.is_used:
            raise Obstacle(_("The link has been used, so the address can no longer be corrected."))

    @classmethod
    def prefilled(cls, now: Situation) -> dict[str, str]:
        return {"email": now.player.email or ""}

    def carry_out(self, context: RulingContext) -> None:
        changes, seat = context.changes, self.seat
        player = changes.players[seat]
        lock_league(changes)
        guest, old_id = _checked(context, seat, Guest(player.name, self.email)), player.person_id
        if guest.email == context.master.email:
            raise Conflict(
                _("That is your own address. Choose “Give the seat to someone else” instead.")
            )
        player.person = people.find_or_add(changes.tx, guest.email, guest.name)
        if player.person.id == old_id:
            entry = context.record(MAILED_AGAIN, seat)
        else:
            # Whoever reads the old mailbox, perhaps the game master, may have seen the hand.
            sent = outbox.last_sent(changes.tx, changes.game.id, old_id).keys() & _MAILS_WITH_CARDS
            rules = changes.match.rules
            is_exposed = bool(sent) and rules.has_secrets and not player.is_corrected
            kind: dict[str, Any] = {} if rules.has_cards else {"no_cards": True}
            player.link_key, player.is_corrected = new_id(), True
            follow_address(changes, player, old_id)
            entry = context.record(ADDRESS_CORRECTED, seat, exposed=is_exposed, **kind)
            changes.tell_person(old_id, game_mails.news, entry=entry)
            if is_exposed:
                context.tell(entry, *(other for other in changes.players if other != seat))
        changes.take_back_seat(player, Author.MASTER)
        if player.state != "invited" and changes.game.status == "waiting":
            context.tell(entry, seat)
        changes.restart_turn(player)
        _welcome(changes, seat)


class _Replacement(Ruling):
    is_on_seat = True
    tells = "All players, and whoever had the seat"
    lifts_resignation: ClassVar[bool] = False

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.player.seat in now.turns.resigned and not cls.lifts_resignation:
            raise has_resigned()
        if now.player.seat in now.turns.out:
            raise is_out()

    def give_seat(self, context: RulingContext, guest: Guest) -> None:
        changes, seat = context.changes, self.seat
        game, old, guest = changes.game, changes.players[seat], _checked(context, seat, guest)
        if seat in changes.match.turns.resigned and guest.email == old.email:
            raise Conflict(_("A resignation is final, so the seat can only go to someone else."))
        new = lobby.as_player(changes.tx, game, seat, guest, context.master, not game.started_at)
        entry = context.record(REPLACED, seat, old, by=self.kind)
        context.tell(entry, *(other for other in changes.players if other != seat))
        if old.person_id != new.person_id:
            changes.tell_person(old.person_id, game_mails.news, entry=entry)
        if seat in changes.match.turns.resigned:
            changes.add_event(LogEvent(REINSTATED, seat), Author.MASTER)
        if new.person_id not in (None, old.person_id):
            _drop_sealed_moves(changes, seat)
        changes.reseat(new)
        _welcome(changes, seat)


@ruling("person")
class GiveToPerson(_Replacement):
    title = _("Give the seat to someone else")
    explanation = _(
        "The newcomer takes over the seat as it is, without its missed turns. Whoever had it is "
        "told, and their links stop working."
    )
    lifts_resignation = True
    name: Annotated[str, Text(_("Name"))]
    email: Annotated[str, Address(_("E-mail address"))]
    language: Annotated[Language | None, Choice(_("Language"), choices=LANGUAGE_NAMES)] = None

    @classmethod
    def warning(cls, now: Situation, moment: datetime | None) -> Phrase | None:
        sees = _("The newcomer sees this seat’s cards, which cannot be undone. Check the address.")
        if not now.table.rules.has_cards:
            sees = _("The newcomer sees all that this seat may see. Check the address.")
        return sees if now.game.started_at else None

    @classmethod
    def prefilled(cls, now: Situation) -> dict[str, str]:
        return {"language": now.game.language}

    def carry_out(self, context: RulingContext) -> None:
        self.give_seat(context, Guest(self.name, self.email, self.language))


@ruling("computer")
class GiveToComputer(_Replacement):
    title = _("Give the seat to the computer")
    explanation = _(
        "The computer plays this seat from now on. Whoever had it is told, and their links stop "
        "working."
    )
    level: Annotated[
        Level,
        Choice(
            _("How well it plays"),
            choices={"easy": _("Sensibly (easy)"), "strong": _("To win (strong)")},
        ),
    ] = "easy"

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.player.computer:
            raise Conflict(_("The computer has that seat already."))
        if now.table.rules.is_refereed:
            raise Conflict(_("The computer cannot play this game."))

    def carry_out(self, context: RulingContext) -> None:
        self.give_seat(context, Guest(computer=self.level))


@ruling("open")
class OpenSeat(_Replacement):
    title = _("Open the seat to anyone")
    explanation = _(
        "Anyone with the game’s link can take this seat. Whoever had it is told, and their links "
        "stop working."
    )
    statuses = ("waiting",)

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.player.state == "open":
            raise Conflict(_("That seat is open already."))

    def carry_out(self, context: RulingContext) -> None:
        self.give_seat(context, Guest(is_open=True))


def _drop_sealed_moves(changes: GameChanges, seat: Seat) -> None:
    """Undo a seat's part of a turn that is played at once, or a new address could read it."""
    if changes.match.turns.is_at_once:
        undos = [UNDO] * len(changes.match.draft_of(seat).moves)
        changes.add_moves(play_batch(changes.match, seat, undos), Author.MASTER)


def _checked(context: RulingContext, seat: Seat, guest: Guest) -> Guest:
    players, problems = context.changes.players.values(), FieldProblems()
    others = [Guest(other.name, other.email or "") for other in players if other.seat != seat]
    guest = check_guest(guest, others, problems, "")
    problems.raise_any()
    mail_choices.require_invitable(
        context.site, context.changes.tx, context.master, guest.email, "email"
    )
    return guest


def _welcome(changes: GameChanges, seat: Seat) -> None:
    if changes.game.status == "waiting":
        lobby.invite(changes, seat)
        lobby.start_if_complete(changes)
    else:
        lobby.welcome(changes, seat)
