"""What a player is told once, when they get their seat in a game that has begun."""

from datetime import datetime
from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.turns import Seat
from app.service.crowds import some_of
from app.service.links import Links
from app.service.terms import time_terms
from app.service.visitor_view import VisitorView
from app.store.seats import Player


class Welcome(NamedTuple):
    order: tuple[Seat, ...]
    first_turn: Phrase | None
    """When it comes, unless that is now."""
    terms: list[Phrase]
    rules_link: str
    practice_link: str


def welcome_to(seen: VisitorView, player: Player, links: Links) -> Welcome:
    turns, game = seen.turns, seen.game
    return Welcome(
        order=turns.order,
        first_turn=_first_turn(seen, player.seat),
        terms=time_terms(game),
        rules_link=links.rules(player),
        practice_link=links.try_out(game.game),
    )


def _first_turn(seen: VisitorView, seat: Seat) -> Phrase | None:
    turns = seen.turns
    if seat in turns.handed_in:
        return _("Your seat has played this round. While it has time, you can change that.")
    if seen.seat_view.rules.own_order and seen.game.status != "paused":
        return None if seat in turns.awaited else _("You get a mail when it is your turn.")
    if turns.last_round and seat not in turns.left_in_round() and not turns.schedule:
        return _("This round is the last, and your seat has had its turn.")
    coming = [turns.seat_in(turns.finished + turn) for turn in range(len(turns.seats))]
    ahead = coming[: coming.index(seat)]
    if seen.game.status == "paused":
        return _("The game is paused until {moment}.", moment=seen.game.paused_until)
    if not ahead or turns.simultaneous:
        return None
    names = some_of([seen.names[other] for other in ahead])
    if moment := _latest_start(seen, ahead):
        when = _(
            "Your first turn comes after {names}: by about {moment}, and sooner if they are "
            "quick. You get a mail then.",
            names=names,
            moment=moment,
        )
        deadline = seen.game.deadline
        if deadline and deadline < moment and seat in turns.left_in_round():
            return _("{sentence} You get that turn even if the deadline has passed.", sentence=when)
        return when
    return _("Your first turn comes in a moment, after {names}. You get a mail then.", names=names)


def _latest_start(seen: VisitorView, ahead: list[Seat]) -> datetime | None:
    """When the turn comes if each person ahead takes all their time, and the computer none."""
    game, people = seen.game, sum(seat not in seen.levels for seat in ahead)
    return seen.turn_due + (people - 1) * game.turn_limit if people and seen.turn_due else None
