"""What a player decides about their seat, besides moves. Asking twice does it once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from zoneinfo import ZoneInfo

from app.deadlines import read_deadline
from app.engine.entries import Note, NoteKind
from app.service import rates
from app.service.logbook.ledger import Ledger
from app.service.logbook.log import writing
from app.service.refusals import has_resigned
from app.service.site import Site
from app.service.visitors import Visitor
from app.store.entries import Author
from app.store.ids import new_id
from app.store.outbox import Kind
from app.store.seats import Player

_RATE = rates.Rate("own seat", 20, timedelta(hours=1))


def go_away(site: Site, game_id: str, visitor: Visitor, typed_until: str) -> None:
    """The computer stands in until then or, if nothing is typed, until the player returns."""
    with _deciding(site, game_id, visitor) as (ledger, player):
        zone = ZoneInfo(player.timezone or ledger.game.timezone)
        until = read_deadline(typed_until, zone, ledger.now) if typed_until.strip() else None
        if (player.stand_in, player.away_until) != (True, until):
            ledger.change_seat(player.seat, stand_in=True, away_until=until)
            facts = {"until": until.isoformat()} if until else {}
            ledger.add_note(Note(NoteKind.AWAY, player.seat, facts), Author.PLAYER)


def come_back(site: Site, game_id: str, visitor: Visitor) -> None:
    """A turn in progress keeps its clock, or leaving and returning would wind it up."""
    with _deciding(site, game_id, visitor) as (ledger, player):
        if player.stand_in:
            ledger.take_back_seat(player.seat, Author.PLAYER)
            if ledger.on_turn.seat == player.seat:
                ledger.mail_turn_again()


def resign(site: Site, game_id: str, visitor: Visitor) -> None:
    """The computer plays on, so that turns stay equal, and the seat ranks last."""
    with writing(site, game_id) as ledger:
        seat = ledger.seat_of(visitor).seat
        if seat not in ledger.match.turns.resigned:
            ledger.require("playing", "paused")
            ledger.change_seat(seat, stand_in=True, away_until=None, master_may_move=False)
            entry = ledger.add_note(Note(NoteKind.RESIGNED, seat), Author.PLAYER)
            ledger.tell_master(Kind.NEWS, [seat], entry=entry)


def let_master_move(site: Site, game_id: str, visitor: Visitor, allowed: bool) -> None:
    with _deciding(site, game_id, visitor) as (ledger, player):
        ledger.change_seat(player.seat, master_may_move=allowed)


def revoke_links(site: Site, game_id: str, visitor: Visitor) -> None:
    """All links to the seat stop working, and a new one is mailed to its own address."""
    with _deciding(site, game_id, visitor) as (ledger, player):
        ledger.change_seat(player.seat, link_key=new_id())
        entry = ledger.add_note(Note(NoteKind.LINKS_REVOKED, player.seat), Author.PLAYER)
        ledger.tell(player.seat, Kind.NEWS, entry=entry, is_needed_now=True)


@contextmanager
def _deciding(site: Site, game_id: str, visitor: Visitor) -> Iterator[tuple[Ledger, Player]]:
    with writing(site, game_id) as ledger:
        player = ledger.seat_of(visitor)
        ledger.require("playing", "paused")
        if player.seat in ledger.match.turns.resigned:
            raise has_resigned()
        rates.require(site, ledger.tx, _RATE, f"{game_id} {player.seat}")
        yield ledger, player
