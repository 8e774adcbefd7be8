"""What a take-back comes to, as everyone is told before it and with it."""

from collections.abc import Mapping

from app.engine.events import Facts
from app.engine.phrase import Phrase, _, ngettext
from app.engine.seat_view import SeatView
from app.engine.turns import Seat


def facts_of(seat_view: SeatView, turns: int) -> dict[str, object]:
    """The facts that the log keeps of taking back that many turns now. They name no card."""
    back, exposure = (
        seat_view.turns.at_start_of(seat_view.turns.finished - turns),
        seat_view.exposure(turns),
    )
    return {
        "turns": turns,
        "round": back.round,
        "to_move": None if back.simultaneous else back.to_move,
        "seen_by": list(exposure.seats),
        "seen_by_all": exposure.is_public,
    }


def consequences_now(seat_view: SeatView, turns: int, names: Mapping[Seat, str]) -> list[Phrase]:
    """Say what it would come to if that many turns were taken back now."""
    return consequences(facts_of(seat_view, turns), names)


def consequences(facts: Facts, names: Mapping[Seat, str]) -> list[Phrase]:
    """Say where play goes on, and who has seen cards that they would not have."""
    if seat := facts["to_move"]:
        where = _(
            "Play goes back to the start of {name}’s turn in round {round}.",
            name=names[seat],
            round=facts["round"],
        )
    else:
        where = _("Play goes back to the start of round {round}.", round=facts["round"])
    seen = []
    if seats := facts["seen_by"]:
        seen.append(
            ngettext(
                "{names} has seen cards that were drawn since then.",
                "{names} have seen cards that were drawn since then.",
                len(seats),
                names=[names[each] for each in seats],
            )
        )
    if facts["seen_by_all"] is None:
        seen.append(_("Everyone may have seen cards that were played or turned up since then."))
    elif facts["seen_by_all"]:
        seen.append(_("Everyone has seen cards that were played or turned up since then."))
    if not seen:
        return [where, _("Nobody has seen a card since then.")]
    return [where, *seen, _("The cards are not shuffled again.")]
