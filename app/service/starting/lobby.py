"""A game that waits for its players: invitations, open seats and the start."""

import secrets

from app.engine.entries import Note, NoteKind
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.language import Language
from app.service.logbook.ledger import Ledger
from app.service.logbook.log import writing
from app.service.refusals import Conflict
from app.service.site import Site
from app.service.typed import name_key, read_name
from app.service.visitors import Visitor
from app.store.entries import Author
from app.store.outbox import Kind
from app.store.people import Person
from app.store.seats import newly_seated


def accept(site: Site, game_id: str, visitor: Visitor) -> None:
    """Accepting twice is accepting once. Who declined may think again while the game waits."""
    with writing(site, game_id) as ledger:
        player = ledger.seat_of(visitor)
        if player.state != "taken":
            ledger.require("waiting")
            ledger.change_seat(player.seat, state="taken")
            start_if_complete(ledger)


def decline(site: Site, game_id: str, visitor: Visitor) -> None:
    """An open seat opens again. Any other waits for the game master to fill it."""
    with writing(site, game_id) as ledger:
        player = ledger.seat_of(visitor)
        ledger.require("waiting")
        if player.is_claimed:
            ledger.change_seat(player.seat, **newly_seated(name="", state="open"))
        elif player.state != "declined":
            ledger.change_seat(player.seat, state="declined")
            # Told once, however often the player changes their mind.
            if not _has_declined_before(ledger, player.seat):
                entry = ledger.add_note(Note(NoteKind.DECLINED, player.seat), Author.PLAYER)
                ledger.tell_master(Kind.NEWS, [player.seat], entry=entry)


def claim(site: Site, game_id: str, person: Person, typed_name: str, language: Language) -> None:
    """Take one of the open seats, by lot. Someone who has a seat already gets no second."""
    with writing(site, game_id) as ledger:
        if Visitor(person).seat_among(ledger.players):
            return
        free = [seat for seat, player in ledger.players.items() if player.state == "open"]
        if not free or ledger.game.status != "waiting":
            raise Conflict(_("No seat is open any more."))
        name = read_name(typed_name)
        if any(name_key(other.name) == name_key(name) for other in ledger.players.values()):
            raise Refusal(_("Two players are called {name}.", name=name))
        seated = newly_seated(person_id=person.id, name=name, language=language, is_used=True)
        ledger.change_seat(secrets.choice(free), **seated | {"is_claimed": True})
        start_if_complete(ledger)


def invite(ledger: Ledger, seat: Seat) -> None:
    if ledger.players[seat].state == "invited":
        ledger.tell(seat, Kind.INVITATION)


def welcome(ledger: Ledger, seat: Seat) -> None:
    """Tell a seat's new player about the game, unless their turn mail is about to."""
    if (ledger.game.status, ledger.game.to_move) != ("playing", seat):
        ledger.tell(seat, Kind.WELCOME, turn=ledger.match.turns.finished)


def start_if_complete(ledger: Ledger) -> None:
    if any(player.state != "taken" for player in ledger.players.values()):
        return
    ledger.change(status="playing", started_at=ledger.now, starter=ledger.on_turn.seat)
    ledger.start_turn()
    for seat in ledger.players:
        welcome(ledger, seat)
    if rounds := ledger.game.round_limit:
        ledger.add_note(Note(NoteKind.ROUND_LIMIT, None, {"rounds": rounds}), Author.CLOCK)


def _has_declined_before(ledger: Ledger, seat: Seat) -> bool:
    kinds = [event.kind for event in ledger.match.events_for(None) if event.seat == seat]
    marks = [kind for kind in kinds if kind in (NoteKind.DECLINED, NoteKind.REPLACED)]
    return marks[-1:] == [NoteKind.DECLINED]
