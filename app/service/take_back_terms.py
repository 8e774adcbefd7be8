"""What a take-back comes to, as everyone is told before it and with it."""

from collections.abc import Mapping

from app.engine.events import Facts
from app.engine.phrase import Phrase, _, ngettext
from app.engine.rules import AnyRules
from app.engine.seat_view import SeatView
from app.engine.turns import Seat
from app.service.refusals import Conflict


def require_rewindable(rules: AnyRules) -> None:
    if rules.is_refereed:
        raise Conflict(_("In this game, no turn can be taken back."))


def facts_of(seat_view: SeatView, turns: int) -> dict[str, object]:
    """The facts that the log keeps of taking back that many turns now. They name no card."""
    back, exposure = (
        seat_view.turns.at_start_of(seat_view.turns.finished - turns),
        seat_view.exposure(turns),
    )
    facts: dict[str, object] = {
        "turns": turns,
        "round": back.round,
        "to_move": None if back.is_at_once else back.to_move,
        "seen_by": list(exposure.seats),
        "seen_by_all": exposure.is_public,
    }
    rules, taken = seat_view.rules, range(back.finished, seat_view.turns.finished)
    kinds = {
        "no_cards": not rules.has_cards,
        "no_secrets": not (rules.has_cards or rules.has_secrets),
        "dice": rules.has_dice,
        "at_once": not rules.has_cards and any(back.at_start_of(n).is_at_once for n in taken),
        "in_round": back.is_at_once and rules.own_order,
    }
    return facts | {kind: True for kind, holds in kinds.items() if holds}


def consequences_now(seat_view: SeatView, turns: int, names: Mapping[Seat, str]) -> list[Phrase]:
    """Say what it would come to if that many turns were taken back now."""
    return consequences(facts_of(seat_view, turns), names)


def consequences(facts: Facts, names: Mapping[Seat, str]) -> list[Phrase]:
    """Say where play goes on, and who has seen what they would not have."""
    if seat := facts["to_move"]:
        where = _(
            "Play goes back to the start of {name}’s turn in round {round}.",
            name=names[seat],
            round=facts["round"],
        )
    elif facts.get("in_round"):
        where = _("Play goes back to a joint turn in round {round}.", round=facts["round"])
    else:
        where = _("Play goes back to the start of round {round}.", round=facts["round"])
    seen = _secrets_seen(facts, names) if facts.get("no_cards") else _cards_seen(facts, names)
    dice = _("The dice are not rolled anew: the same faces come again, in the same order.")
    return [where, *seen, dice] if facts.get("dice") else [where, *seen]


def _secrets_seen(facts: Facts, names: Mapping[Seat, str]) -> list[Phrase]:
    seen = []
    if seats := facts["seen_by"]:
        seen.append(
            ngettext(
                "{names} has learnt a secret since then.",
                "{names} have learnt a secret since then.",
                len(seats),
                names=[names[each] for each in seats],
            )
        )
    if facts["seen_by_all"] is not False and not facts.get("no_secrets"):
        seen.append(_("Everyone may have seen things that were hidden until then."))
    if facts.get("at_once"):
        seen.append(_("Everyone has seen the moves that were played at once."))
    return seen


def _cards_seen(facts: Facts, names: Mapping[Seat, str]) -> list[Phrase]:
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
        return [_("Nobody has seen a card since then.")]
    return [*seen, _("The cards are not shuffled again.")]
