"""The game's events as sentences. A card is named only where the reader's event holds it."""

from collections.abc import Mapping
from typing import Any

from app.engine.events import SeenEvent
from app.engine.phrase import Phrase, _, ngettext
from app.engine.turns import Seat
from app.games.dam.cards import tally, title
from app.games.dam.table import LEFT


def describe(event: SeenEvent, names: Mapping[Seat, str]) -> Phrase:
    gaps = _gaps(event, names)
    match event.kind:
        case "row_laid":
            return _("The row starts with {cards}.", **gaps)
        case "got_swap_card":
            return _("{name} gets the {card} swap card.", **gaps)
        case "discards_started":
            return _("The discard pile starts with a {card}.", **gaps)
        case "dealt" if "animals" in gaps:
            return _("{name} is dealt {animals}.", **gaps)
        case "dealt":
            return _("{name} is dealt {count} animals.", **gaps)
        case "drew" if "card" in gaps:
            return _("{name} draws a {card}.", **gaps)
        case "drew":
            return _("{name} draws an animal.", **gaps)
        case "took":
            return _("{name} takes the {card} from the discard pile.", **gaps)
        case "swapped":
            return _("{name} swaps the {given} swap card for {other}’s {card}.", **gaps)
        case "bought":
            return _("{name} buys {card} for {animals}.", **gaps)
        case "refilled":
            return _("New in the row: {card}.", **gaps)
        case "started_dam":
            return _("{name} starts a dam with {card}.", **gaps)
        case "set_aside":
            return _("{name} sets {card} aside: it does not fit yet.", **gaps)
        case "attached" if gaps["side"] == LEFT:
            return _("{name} attaches {card} on the left; the dam is worth {score}.", **gaps)
        case "attached":
            return _("{name} attaches {card} on the right; the dam is worth {score}.", **gaps)
        case "passed":
            return ngettext(
                "{name} gives up {n} action.", "{name} gives up {n} actions.", gaps["count"], **gaps
            )
        case "reshuffled":
            return _("{count} discards are shuffled; a {card} is turned up.", **gaps)
        case "new_deal":
            return _("A round went by with no animals left and no purchase: all are dealt anew.")
        case "won":
            return _("{name}’s dam is worth {score}, which ends the game.", **gaps)
        case "row_emptied":
            return _("The last building card has been bought.")
        case "stalled":
            return _("Nobody has bought a card for {rounds} rounds.", **gaps)
    raise ValueError(f"Dam has no event {event.kind!r}")


def _gaps(event: SeenEvent, names: Mapping[Seat, str]) -> dict[str, Any]:
    """The event's facts, with people's names for seats and titles for cards."""
    gaps = dict(event.facts)
    if event.seat:
        gaps["name"] = names[event.seat]
    for key, value in event.facts.items():
        if key == "other":
            gaps[key] = names[value]
        elif key in ("card", "given"):
            gaps[key] = title(value)
        elif key == "cards":
            gaps[key] = [title(card) for card in value]
        elif key == "animals":
            gaps[key] = tally(value)
    return gaps
