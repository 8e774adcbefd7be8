"""The events of a refereed game, as sentences."""

from collections.abc import Mapping

from app.engine.events import SeenEvent
from app.engine.phrase import Phrase, _, joined
from app.engine.turns import Seat
from app.games.refereed import refereeing

ANSWERED = "answered"
PASSED = "passed"


def describe(event: SeenEvent, names: Mapping[Seat, str]) -> Phrase:
    facts, name = event.facts, names.get(event.seat or "")
    match event.kind:
        case refereeing.ASKED:
            return _("The question: “{text}”", text=facts["question"])
        case refereeing.REWORDED:
            return _("The question was corrected: “{text}”", text=facts["question"])
        case refereeing.SCORED:
            return _scored(event, names)
        case refereeing.ROLLED:
            return _rolled(event, name)
        case refereeing.SHUFFLED if name:
            return _("A list was shuffled for {name}.", name=name)
        case refereeing.SHUFFLED:
            return _("A list was shuffled: {items}.", items=" · ".join(facts["items"]))
        case refereeing.EXPLAINED:
            return _("The game master says: “{text}”", text=facts["reason"])
        case refereeing.ABANDONED:
            return _("The game master did not finish the game in time, so the scores stand.")
    if event.kind == PASSED:
        return _("{name} gave no answer.", name=name)
    if "answer" in facts:
        return _("{name} answered: “{text}”", name=name, text=facts["answer"])
    return _("{name} answered.", name=name)


def _scored(event: SeenEvent, names: Mapping[Seat, str]) -> Phrase:
    points = [f"{names[seat]} {amount}" for seat, amount in event.facts["points"].items()]
    told = _("The points: {points}.", points=points)
    if event.facts["is_mended"]:
        told = _("The points were corrected: {points}.", points=points)
    if comment := event.facts["comment"]:
        return joined(told, _("The game master says: “{text}”", text=comment))
    return told


def _rolled(event: SeenEvent, name: str | None) -> Phrase:
    dice = event.facts["dice"]
    if "faces" not in event.facts:
        return _("{dice} was rolled for {name}.", dice=dice, name=name)
    faces, total = " ".join(map(str, event.facts["faces"])), event.facts["total"]
    outcome = faces if faces == str(total) else f"{faces} → {total}"
    if name:
        return _("{dice} was rolled for {name}: {outcome}.", dice=dice, name=name, outcome=outcome)
    return _("{dice} was rolled: {outcome}.", dice=dice, outcome=outcome)
