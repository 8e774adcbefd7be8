"""A game that waits for its players: invitations, open seats and the start."""

import secrets
from datetime import timedelta

from app.engine.entries import LogEvent
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.games import find_rules
from app.language import Language
from app.service import log_events, rates
from app.service.notices import game_mails
from app.service.refusals import Conflict
from app.service.site import Site
from app.service.starting.new_games import Guest
from app.service.typed import name_key, read_name
from app.service.visitors import Visitor
from app.service.writer.changes import GameChanges
from app.service.writer.queue import write
from app.store import people
from app.store.database import Tx
from app.store.entries import Author
from app.store.games import Game
from app.store.people import Person
from app.store.seats import Player

_SECOND_THOUGHTS = rates.Rate("accept after all", 5, timedelta(hours=1))


def accept(site: Site, game_id: str, visitor: Visitor) -> None:
    """Accept an invitation. Someone who has declined may think again while the game waits."""

    def change(changes: GameChanges) -> None:
        player = changes.seat_of(visitor)
        if player.state != "taken":
            changes.require("waiting")
            if player.state == "declined":
                rates.require(site, changes.tx, _SECOND_THOUGHTS, f"{game_id} {player.seat}")
                _log_answer(changes, player.seat, log_events.ACCEPTED)
            player.state = "taken"
            start_if_complete(changes)

    write(site, game_id, change)


def decline(site: Site, game_id: str, visitor: Visitor) -> None:
    """Give up a seat. An open seat opens again; any other waits for the game master to fill it."""

    def change(changes: GameChanges) -> None:
        player = changes.seat_of(visitor)
        changes.require("waiting")
        if player.is_claimed:
            changes.open_seat(player.seat)
        elif player.state != "declined":
            player.state = "declined"
            _log_answer(changes, player.seat, log_events.DECLINED)

    write(site, game_id, change)


def claim(site: Site, game_id: str, person: Person, typed_name: str, language: Language) -> None:
    """Take one of the open seats, by lot. Someone who has a seat already gets no second."""

    def change(changes: GameChanges) -> None:
        if Visitor(person).seat_among(changes.players):
            return
        free = [seat for seat, player in changes.players.items() if player.state == "open"]
        if not free or changes.game.status != "waiting":
            raise Conflict(_("No seat is open any more."))
        name = read_name(typed_name)
        if any(name_key(other.name) == name_key(name) for other in changes.players.values()):
            raise Refusal(_("Two players are called {name}.", name=name))
        guest = Guest(name, person.email or "")
        _require_fit_to_sit(changes.tx, changes.game, guest)
        with people.changing(changes.tx, person.id) as named:
            named.name = named.name or name
        player = Player(game_id, secrets.choice(free), name, language, person=named)
        player.is_used = player.is_claimed = True
        changes.reseat(player)
        start_if_complete(changes)

    write(site, game_id, change)


def _require_fit_to_sit(tx: Tx, game: Game, guest: Guest, master: Person | None = None) -> None:
    """Refuse a seat in a refereed game to the computer, its game master, and the acting one."""
    if not find_rules(game.game, game.rules_version).is_refereed:
        return
    if guest.computer:
        raise Refusal(_("The computer cannot answer questions, so it cannot take a seat here."))
    for each in filter(None, (people.get(tx, game.master_id), master)):
        if guest.email and guest.email == each.email:
            raise Refusal(
                _(
                    "{name} is the game master of this refereed game, and so cannot take a seat.",
                    name=guest.name,
                )
            )


def as_player(tx: Tx, game: Game, seat: Seat, guest: Guest, master: Person, asks: bool) -> Player:
    """Seat a checked guest. With `asks`, anyone but the game master is only invited."""
    _require_fit_to_sit(tx, game, guest, master)
    player = Player(game.id, seat, guest.name, guest.language or game.language)
    if guest.is_open:
        player.state = "open"
    elif guest.computer:
        player.computer = guest.computer
    else:
        player.person = (
            master if game.is_practice else people.find_or_add(tx, guest.email, guest.name)
        )
        player.state = "invited" if asks and player.person.id != master.id else "taken"
    return player


def invite(changes: GameChanges, seat: Seat) -> None:
    if changes.players[seat].state == "invited":
        changes.tell(seat, game_mails.invitation)


def welcome(changes: GameChanges, seat: Seat) -> None:
    """Tell a seat's new player about the game, unless their turn mail is about to."""
    if changes.game.status != "playing" or seat not in changes.match.turns.awaited:
        changes.tell(seat, game_mails.welcome, turn=changes.match.turns.finished)


def start_if_complete(changes: GameChanges) -> None:
    if any(player.state != "taken" for player in changes.players.values()):
        return
    game = changes.game
    game.status, game.started_at, game.starter = (
        "playing",
        changes.now,
        changes.match.turns.order[0],
    )
    changes.start_turn()
    for seat in changes.players:
        welcome(changes, seat)
    if rounds := changes.game.round_limit:
        changes.add_event(LogEvent(log_events.ROUND_LIMIT, None, {"rounds": rounds}), Author.CLOCK)


def _log_answer(changes: GameChanges, seat: Seat, kind: str) -> None:
    changes.tell_master(changes.add_event(LogEvent(kind, seat), Author.PLAYER), unless_among=[seat])
