"""What resigning does in each kind of game, as the player and the table are told."""

from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.rules import Resigning
from app.engine.seat_view import SeatView
from app.engine.turns import Seat


class ResigningTerms(NamedTuple):
    warning: Phrase
    afterwards: Phrase
    """For the player who has resigned."""
    logged: Phrase
    """For everyone, with the gap `{name}`."""


RESIGNING: dict[Resigning, ResigningTerms] = {
    "plays_on": ResigningTerms(
        _(
            "The computer plays your seat to the end, and you rank last whatever the score. "
            "This cannot be undone."
        ),
        _("You have resigned. The computer plays your seat to the end."),
        _("{name} resigned; the computer plays on, and the seat ranks last."),
    ),
    "eliminates": ResigningTerms(
        _(
            "You get no more turns, and you rank last. A turn that has begun is finished for you. "
            "This cannot be undone."
        ),
        _("You have resigned, and get no more turns."),
        _("{name} resigned; the seat gets no more turns, and ranks last."),
    ),
    "ends_game": ResigningTerms(
        _("The game ends at once, and you rank last. This cannot be undone."),
        _("You have resigned, which ended the game."),
        _("{name} resigned, which ends the game."),
    ),
}


def why_out(seat_view: SeatView, seat: Seat | None) -> Phrase | None:
    """Tell a player who has resigned or been eliminated that they play no more."""
    if seat in seat_view.turns.resigned:
        return RESIGNING[seat_view.rules.resigning].afterwards
    if seat in seat_view.turns.out:
        return _("You are out of the game, and get no more turns.")
    return None
