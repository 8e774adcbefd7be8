"""Short summaries of turns."""

from collections import Counter
from collections.abc import Mapping, Sequence

from app.engine.events import SeenEvent, SeenTurn
from app.engine.phrase import Phrase, _, ngettext
from app.engine.turns import Seat
from app.games.evolution.cards import TITLES

_MOST_NAMED = 2


def summarise_turn(turn: SeenTurn, reader: Seat | None) -> list[Phrase]:
    """Summarise a turn by the two actions that matter most to the others, and the food eaten."""
    clauses = [_attacks(turn, reader), _traits(turn), _losses(turn), _growth(turn)]
    food = sum(scored["food"] for scored in turn.facts_of("scored"))
    meal = _("ate {food} food", food=food) if food else _("ate nothing")
    return [*[clause for clause in clauses if clause][:2], meal]


def summarise_for(
    reader: Seat, events: Sequence[SeenEvent], names: Mapping[Seat, str]
) -> list[Phrase]:
    attacks = [each for each in events if each.kind == "attacked" and each.facts["owner"] == reader]
    killed = [
        each.facts["species"] for each in events if (each.kind, each.seat) == ("extinct", reader)
    ]
    scraps = sum(
        name.startswith(reader)
        for each in events
        if each.kind == "scavenged"
        for name in each.facts["scavengers"]
    )
    lines = [_attacks_on_you(attacks, killed, names)] if attacks else []
    if scraps:
        lines.append(_("You scavenged {food} food.", food=scraps))
    return lines


def _attacks_on_you(
    attacks: list[SeenEvent], killed: list[str], names: Mapping[Seat, str]
) -> Phrase:
    who = [names[seat] for seat in dict.fromkeys(attack.seat for attack in attacks) if seat]
    bites = Counter(attack.facts["prey"] for attack in attacks)
    if len(killed) == len(bites):
        meal = ngettext(
            "{who} ate your {prey}", "{who} ate your {prey}", len(who), who=who, prey=killed
        )
        return ngettext("{meal}; it died out.", "{meal}; they died out.", len(killed), meal=meal)
    prey = [name if count == 1 else f"{name} ({count}×)" for name, count in bites.items()]
    attack = ngettext(
        "{who} attacked your {prey}", "{who} attacked your {prey}", len(who), who=who, prey=prey
    )
    if not killed:
        return _("{sentence}.", sentence=attack)
    return ngettext(
        "{attack}; {species} died out.",
        "{attack}; {species} died out.",
        len(killed),
        attack=attack,
        species=killed,
    )


def _attacks(turn: SeenTurn, reader: Seat | None) -> Phrase | None:
    """Name the turn's attacks, except those on the reader, which `summarise_for` reports."""
    prey = list(
        dict.fromkeys(
            attack["prey"]
            for attack in turn.facts_of("attacked")
            if attack["owner"] != reader or turn.seat == reader
        )
    )
    return _("attacked {prey}", prey=_some(prey)) if prey else None


def _traits(turn: SeenTurn) -> Phrase | None:
    added = [evolved["trait"] for evolved in turn.facts_of("evolved")]
    kinds = [TITLES[trait] for trait in dict.fromkeys(added)]
    if len(kinds) > _MOST_NAMED:
        return _("added {count} traits", count=len(added))
    return _("added {traits}", traits=kinds) if kinds else None


def _losses(turn: SeenTurn) -> Phrase | None:
    lost = [
        each.facts["species"]
        for each in turn.events
        if (each.kind, each.seat) == ("extinct", turn.seat)
    ]
    return _("lost {species}", species=_some(lost)) if lost else None


def _growth(turn: SeenTurn) -> Phrase | None:
    if grown := list(dict.fromkeys(grew["species"] for grew in turn.facts_of("grew"))):
        return _("grew {species}", species=_some(grown))
    founded = [each["species"] for each in turn.facts_of("founded")]
    return _("started {species}", species=_some(founded)) if founded else None


def _some(species: list[str]) -> list[str] | Phrase:
    return species if len(species) <= _MOST_NAMED else _("{count} species", count=len(species))
