"""A game that waits for its players: invitations, open seats and the start."""

import secrets

from app.engine.entries import LogEvent, NoteKind
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.language import Language
from app.service.refusals import Conflict
from app.service.site import Site
from app.service.typed import name_key, read_name
from app.service.visitors import Visitor
from app.service.writer.changes import GameChanges
from app.service.writer.transaction import writing
from app.store.entries import Author
from app.store.outbox import Kind
from app.store.people import Person
from app.store.seats import newly_seated


def accept(site: Site, game_id: str, visitor: Visitor) -> None:
    """Accepting twice is accepting once. Who declined may think again while the game waits."""
    with writing(site, game_id) as changes:
        player = changes.seat_of(visitor)
        if player.state != "taken":
            changes.require("waiting")
            changes.change_seat(player.seat, state="taken")
            start_if_complete(changes)


def decline(site: Site, game_id: str, visitor: Visitor) -> None:
    """An open seat opens again. Any other waits for the game master to fill it."""
    with writing(site, game_id) as changes:
        player = changes.seat_of(visitor)
        changes.require("waiting")
        if player.is_claimed:
            changes.change_seat(player.seat, **newly_seated(name="", state="open"))
        elif player.state != "declined":
            changes.change_seat(player.seat, state="declined")
            # Told once, however often the player changes their mind.
            if not _has_declined_before(changes, player.seat):
                entry = changes.add_event(LogEvent(NoteKind.DECLINED, player.seat), Author.PLAYER)
                changes.tell_master(Kind.NEWS, [player.seat], entry=entry)


def claim(site: Site, game_id: str, person: Person, typed_name: str, language: Language) -> None:
    """Take one of the open seats, by lot. Someone who has a seat already gets no second."""
    with writing(site, game_id) as changes:
        if Visitor(person).seat_among(changes.players):
            return
        free = [seat for seat, player in changes.players.items() if player.state == "open"]
        if not free or changes.game.status != "waiting":
            raise Conflict(_("No seat is open any more."))
        name = read_name(typed_name)
        if any(name_key(other.name) == name_key(name) for other in changes.players.values()):
            raise Refusal(_("Two players are called {name}.", name=name))
        seated = newly_seated(person_id=person.id, name=name, language=language, is_used=True)
        changes.change_seat(secrets.choice(free), **seated | {"is_claimed": True})
        start_if_complete(changes)


def invite(changes: GameChanges, seat: Seat) -> None:
    if changes.players[seat].state == "invited":
        changes.tell(seat, Kind.INVITATION)


def welcome(changes: GameChanges, seat: Seat) -> None:
    """Tell a seat's new player about the game, unless their turn mail is about to."""
    if (changes.game.status, changes.game.to_move) != ("playing", seat):
        changes.tell(seat, Kind.WELCOME, turn=changes.match.turns.finished)


def start_if_complete(changes: GameChanges) -> None:
    if any(player.state != "taken" for player in changes.players.values()):
        return
    changes.change(status="playing", started_at=changes.now, starter=changes.on_turn.seat)
    changes.start_turn()
    for seat in changes.players:
        welcome(changes, seat)
    if rounds := changes.game.round_limit:
        changes.add_event(LogEvent(NoteKind.ROUND_LIMIT, None, {"rounds": rounds}), Author.CLOCK)


def _has_declined_before(changes: GameChanges, seat: Seat) -> bool:
    kinds = [event.kind for event in changes.match.events_for(None) if event.seat == seat]
    marks = [kind for kind in kinds if kind in (NoteKind.DECLINED, NoteKind.REPLACED)]
    return marks[-1:] == [NoteKind.DECLINED]
