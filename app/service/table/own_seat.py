"""What a player decides about their seat, besides moves. Asking twice does it once."""

from collections.abc import Callable
from datetime import datetime, timedelta

from app.deadlines import read_deadline
from app.engine.entries import LogEvent
from app.engine.phrase import _
from app.service import log_events, rates
from app.service.notices import game_mails
from app.service.refusals import Conflict, has_resigned
from app.service.site import Site
from app.service.visitors import Visitor
from app.service.writer import absences
from app.service.writer.changes import GameChanges
from app.service.writer.queue import write
from app.store.entries import Author
from app.store.ids import new_id
from app.store.seats import Player

_RATE = rates.Rate("own seat", 20, timedelta(hours=1))


def go_away(site: Site, game_id: str, visitor: Visitor, typed_until: str) -> None:
    """Let the computer stand in until the typed moment, or else until the player returns."""

    def decision(changes: GameChanges, player: Player) -> None:
        zone = player.zone(changes.game.timezone)
        until = read_deadline(typed_until, zone, changes.now) if typed_until.strip() else None
        leave(changes, player, until)

    _decide(site, game_id, visitor, decision)


def leave(changes: GameChanges, player: Player, until: datetime | None) -> None:
    """Let the computer stand in, in a game that is being written already."""
    if (player.stand_in, player.away_until) != (True, until):
        facts = absences.begin(changes, player, until)
        changes.add_event(LogEvent(log_events.AWAY, player.seat, facts), Author.PLAYER)


def come_back(site: Site, game_id: str, visitor: Visitor) -> None:
    """Take the seat back. A turn keeps its clock, or leaving and returning would wind it up."""

    def decision(changes: GameChanges, player: Player) -> None:
        if player.is_away:
            changes.take_back_seat(player, Author.PLAYER)
            changes.tell_turn_again(player)

    _decide(site, game_id, visitor, decision)


def resign(site: Site, game_id: str, visitor: Visitor) -> None:
    """Resign: the seat ranks last. The game's rules say what else becomes of it."""

    def change(changes: GameChanges) -> None:
        player = changes.seat_of(visitor)
        if (seat := player.seat) not in changes.match.turns.resigned:
            changes.require("playing", "paused")
            if seat in changes.match.turns.out:
                raise Conflict(_("Your seat is out of the game, so it cannot resign."))
            absences.begin(changes, player, None)
            player.plan, player.master_may_move, player.may_take_back = None, False, False
            effect = changes.match.rules.resigning
            facts = {} if effect == "plays_on" else {"resigning": effect}
            entry = changes.add_event(LogEvent(log_events.RESIGNED, seat, facts), Author.PLAYER)
            changes.tell_master(entry, unless_among=[seat])

    write(site, game_id, change)


def let_master_move(site: Site, game_id: str, visitor: Visitor, allowed: bool) -> None:

    def decision(_changes: GameChanges, player: Player) -> None:
        player.master_may_move = allowed

    _decide(site, game_id, visitor, decision)


def let_pass(site: Site, game_id: str, visitor: Visitor, passes: bool) -> None:
    """Choose whether a turn with nothing worth doing is passed by itself."""

    def decision(changes: GameChanges, player: Player) -> None:
        player.passes = passes and changes.match.rules.passing is not None

    _decide(site, game_id, visitor, decision)


def revoke_links(site: Site, game_id: str, visitor: Visitor) -> None:
    """Revoke all links to the seat, and mail a new one to the seat's own address."""

    def decision(changes: GameChanges, player: Player) -> None:
        player.link_key = new_id()
        entry = changes.add_event(LogEvent(log_events.LINKS_REVOKED, player.seat), Author.PLAYER)
        changes.tell(player.seat, game_mails.news, entry=entry, is_needed_now=True)

    _decide(site, game_id, visitor, decision)


def _decide(
    site: Site, game_id: str, visitor: Visitor, decision: Callable[[GameChanges, Player], None]
) -> None:
    def change(changes: GameChanges) -> None:
        player = changes.seat_of(visitor)
        require_may_decide(site, changes, player)
        decision(changes, player)

    write(site, game_id, change)


def require_may_decide(site: Site, changes: GameChanges, player: Player) -> None:
    """Refuse unless the player still has a say over their seat, and count the decision."""
    changes.require("playing", "paused")
    if player.seat in changes.match.turns.resigned:
        raise has_resigned()
    rates.require(site, changes.tx, _RATE, f"{changes.game.id} {player.seat}")
