"""Telling a log event by the sentence that was declared for it."""

from dataclasses import replace
from datetime import datetime

from app.engine.events import SeenEvent
from app.engine.phrase import Phrase, _
from app.service.rulings import SENTENCES
from app.store.rulings import RulingRecord


def describe_log_event(event: SeenEvent, name: str, ruling: RulingRecord | None) -> Phrase:
    """`name` is that of the event's seat."""
    declared = SENTENCES.get((event.kind, ruling is not None))
    if declared is None:
        return _("The log has an entry of an unknown kind: “{kind}”.", kind=event.kind)
    sentence = declared if isinstance(declared, Phrase) else declared(event.facts)
    gaps: dict[str, object] = {"name": name, "seat": event.seat}
    if moment := event.facts.get("until") or event.facts.get("to"):
        gaps["moment"] = datetime.fromisoformat(moment)
    if ruling:
        named = _("game master {name}", name=ruling.master)
        gaps["master"] = named if ruling.master else _("the game master")
    return replace(sentence, values={**gaps, **sentence.values})
