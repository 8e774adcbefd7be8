"""What a cautious end of the turn will bring, worked out without any hidden card."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from app.engine.events import Facts
from app.engine.phrase import Phrase, _, ngettext
from app.games.evolution.cautious import cautious_move
from app.games.evolution.legality import EAT
from app.games.evolution.simulation import Trial
from app.games.evolution.view import TableView


def outlook(start: Trial) -> tuple[Phrase, ...]:
    """Describe what the cautious end of a turn in its Eat step would bring."""
    end = _finished(start)
    food = end.table.player(end.seat).bag - start.table.player(end.seat).bag
    return (_eaten(food), *_attacks(end), *_hunger(end), *_cards(end))


def starving(view: TableView) -> dict[str, int]:
    """The population that would starve if the turn ended now, by species of the seat on turn."""
    start = Trial.of(view)
    end = _finished(start if start.table.eating else start.after(EAT))
    dead = [each["species"] for each in _facts_of(end, "extinct") if each["starved"]]
    losses = {each["species"]: each["count"] for each in _facts_of(end, "starved")}
    return losses | {name: view.species[name].population for name in dead}


def _finished(trial: Trial) -> Trial:
    while trial.table.eating:
        trial = trial.after(cautious_move(trial.table, trial.seat))
    return trial


def _eaten(food: int) -> Phrase:
    if not food:
        return _("If you end now, you eat nothing.")
    return _("If you end now, you eat {food} food.", food=food)


def _attacks(end: Trial) -> Iterator[Phrase]:
    attacks = _facts_of(end, "attacked")
    hunts: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for attack in attacks:
        hunts[attack["species"], attack["owner"] == end.seat][attack["prey"]] += 1
    for (hunter, is_own), bites in hunts.items():
        prey = [name if count == 1 else f"{name} ({count}×)" for name, count in bites.items()]
        if is_own:
            yield _("Your carnivore {species} must eat your own {prey}.", species=hunter, prey=prey)
        else:
            yield _("{species} attacks {prey}.", species=hunter, prey=prey)
    for hunter, count in Counter(each["species"] for each in attacks if each["horns"]).items():
        yield _("{species} loses {count} population to horns.", species=hunter, count=count)
    if killed := [each["species"] for each in _facts_of(end, "extinct") if not each["starved"]]:
        yield ngettext("{species} dies out.", "{species} die out.", len(killed), species=killed)


def _hunger(end: Trial) -> Iterator[Phrase]:
    for loss in _facts_of(end, "starved"):
        yield _("{species} loses {count} population to hunger.", **loss)
    if starved := [each["species"] for each in _facts_of(end, "extinct") if each["starved"]]:
        yield ngettext(
            "{species} starves and dies out.",
            "{species} starve and die out.",
            len(starved),
            species=starved,
        )


def _cards(end: Trial) -> Iterator[Phrase]:
    draws = [event for event in end.events if event.kind == "drew" and event.seat == end.seat]
    if count := sum(draw.facts["count"] for draw in draws):
        yield ngettext("You draw {n} card.", "You draw {n} cards.", count)
    if _facts_of(end, "deck_ran_out"):
        yield _("The deck runs out, so you get no further turn.")


def _facts_of(trial: Trial, kind: str) -> list[Facts]:
    return [event.facts for event in trial.events if event.kind == kind]
