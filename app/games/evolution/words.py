"""The game's events as sentences. A card is named only where the reader's event holds it."""

from collections.abc import Mapping
from typing import Any

from app.engine.events import SeenEvent
from app.engine.phrase import Phrase, _, ngettext
from app.engine.turns import Seat
from app.games.evolution.cards import TITLES


def describe(event: SeenEvent, names: Mapping[Seat, str]) -> Phrase:
    gaps = _gaps(event, names)
    sentence = _sentence(event.kind, gaps)
    if hidden := gaps.get("cards") or gaps.get("card"):
        return _("{sentence} ({cards}).", sentence=sentence, cards=hidden)
    return _("{sentence}.", sentence=sentence)


def _gaps(event: SeenEvent, names: Mapping[Seat, str]) -> dict[str, Any]:
    """The event's facts, with people's names for seats and titles for cards."""
    gaps = dict(event.facts)
    if event.seat:
        gaps["name"] = names[event.seat]
    for key, value in event.facts.items():
        if key == "owner":
            gaps[key] = names[value]
        elif key in ("card", "trait"):
            gaps[key] = TITLES[value]
        elif key in ("cards", "traits"):
            gaps[key] = [TITLES[card] for card in value]
    return gaps


def _sentence(kind: str, gaps: dict[str, Any]) -> Phrase:
    count = gaps.get("count", 0)
    match kind:
        case "gathered" if not gaps["species"]:
            return _("No card is left for {name}", **gaps)
        case "gathered" if not count:
            return _("{name} gets the new species {species}; no card is left to draw", **gaps)
        case "gathered":
            return ngettext(
                "{name} gets the new species {species} and draws {n} card",
                "{name} gets the new species {species} and draws {n} cards",
                count,
                **gaps,
            )
        case "bred":
            return _("{name}’s fertile {species} gains 1 population", **gaps)
        case "founded":
            return _("{name} starts the species {species}", **gaps)
        case "grew":
            return _("{name} grows {species} to population {population}", **gaps)
        case "evolved":
            return _("{name} gives {species} the trait {trait}", **gaps)
        case "dropped":
            return _("{name} drops the trait {trait} from {species}", **gaps)
        case "used_fat":
            return _("{name}’s {species} eats {food} food from its fat store", **gaps)
        case "browsed":
            return _("{name}’s {species} gets {food} food with its long neck", **gaps)
        case "fed":
            return _("{name} feeds {species}", **gaps)
        case "stored":
            return _("{name}’s {species} stores 1 food as fat", **gaps)
        case "attacked" if gaps["horns"]:
            return _(
                "{name}’s {species} attacks {owner}’s horned {prey}: both lose 1 population", **gaps
            )
        case "attacked":
            return _(
                "{name}’s {species} attacks {owner}’s {prey}, which loses 1 population", **gaps
            )
        case "scavenged":
            return ngettext(
                "{scavengers} scavenges 1 food",
                "{scavengers} each scavenge 1 food",
                len(gaps["scavengers"]),
                **gaps,
            )
        case "starved":
            return _("{name}’s {species} loses {count} population to hunger", **gaps)
        case "extinct":
            return _extinction(gaps)
        case "drew":
            return ngettext(
                "{name} draws {n} card in return", "{name} draws {n} cards in return", count, **gaps
            )
        case "scored":
            return _("{name} bags {food} food and now has {bag}", **gaps)
        case "deck_ran_out":
            return _("The deck has run out")
        case "reshuffled":
            return ngettext(
                "{n} discard becomes the new deck",
                "{n} discards are shuffled into a new deck",
                count,
            )
    raise ValueError(f"Evolution has no event {kind!r}")


def _extinction(gaps: dict[str, Any]) -> Phrase:
    if gaps["starved"]:
        fate = _("{name}’s {species} starves and is extinct", **gaps)
    else:
        fate = _("{name}’s {species} is extinct", **gaps)
    return _("{fate}; it had {traits}", fate=fate, **gaps) if gaps["traits"] else fate
