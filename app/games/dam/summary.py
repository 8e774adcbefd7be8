"""Short summaries of turns."""

from collections.abc import Mapping, Sequence

from app.engine.events import SeenEvent, SeenTurn
from app.engine.phrase import Phrase, _, ngettext
from app.engine.turns import Seat
from app.games.dam.cards import tally, title


def summarise_turn(turn: SeenTurn) -> list[Phrase]:
    """Summarise a turn with a clause for each kind of action, in the order of play."""
    clauses = {"drew": _draws, "took": _takes, "swapped": _swaps, "bought": _purchases}
    kinds = dict.fromkeys(event.kind for event in turn.events if event.kind in clauses)
    return [clauses[kind](turn) for kind in kinds] or [_("passed")]


def summarise_for(
    reader: Seat, events: Sequence[SeenEvent], names: Mapping[Seat, str]
) -> list[Phrase]:
    swaps = [each for each in events if each.kind == "swapped" and each.facts["other"] == reader]
    lines = []
    if swaps:
        who = [names[seat] for seat in dict.fromkeys(swap.seat for swap in swaps) if seat]
        lines.append(
            ngettext(
                "{who} swapped with you: you got the {animal}.",
                "{who} swapped with you: you got the {animal}.",
                len(who),
                who=who,
                animal=title(swaps[-1].facts["given"]),
            )
        )
    if any(each.kind == "new_deal" for each in events):
        lines.append(_("The animals ran out, so you have a new hand."))
    return lines


def _draws(turn: SeenTurn) -> Phrase:
    draws = turn.facts_of("drew")
    if "card" in draws[0]:
        return _("drew {animals}", animals=tally([draw["card"] for draw in draws]))
    return ngettext("drew {n} animal", "drew {n} animals", len(draws))


def _takes(turn: SeenTurn) -> Phrase:
    return _("took {animals}", animals=tally([took["card"] for took in turn.facts_of("took")]))


def _swaps(turn: SeenTurn) -> Phrase:
    return _("swapped for the {animal}", animal=title(turn.facts_of("swapped")[-1]["card"]))


def _purchases(turn: SeenTurn) -> Phrase:
    waiting = [each["card"] for each in turn.facts_of("set_aside")]
    for attached in turn.facts_of("attached"):
        if attached["card"] in waiting:
            waiting.remove(attached["card"])
    cards = [
        _("{card} (set aside)", card=title(card)) if card in waiting else title(card)
        for card in (bought["card"] for bought in turn.facts_of("bought"))
    ]
    return _("bought {cards}", cards=cards)
