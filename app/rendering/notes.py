"""The entries that are no moves, as sentences."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from app.engine.entries import NoteKind
from app.engine.events import SeenEvent
from app.engine.phrase import Phrase, _, ngettext
from app.engine.turns import Seat
from app.rendering.terms import round_limit
from app.store.rulings import Ruling


def describe_note(event: SeenEvent, names: Mapping[Seat, str], ruling: Ruling | None) -> Phrase:
    name = names.get(event.seat or "", "")
    if ruling:
        return _ruled(event, name, _("game master {name}", name=ruling.master))
    return _happened(event, name)


def _happened(event: SeenEvent, name: str) -> Phrase:
    facts = event.facts
    match event.kind:
        case NoteKind.DEADLINE:
            return _("The deadline passed.")
        case NoteKind.ROUND_LIMIT:
            return round_limit(facts["rounds"])
        case NoteKind.TIMEOUT:
            return _("{name} ran out of time, so the turn was finished cautiously.", name=name)
        case NoteKind.TIME_GIVEN:
            gaps = {"name": name, "time": timedelta(seconds=facts["seconds"])}
            if facts["why"] == "mail":
                return _("The turn mail was held up, so {name} got {time} back.", **gaps)
            return _("Turnpost was down, so {name} got {time} back.", **gaps)
        case NoteKind.AWAY if "until" in facts:
            until = datetime.fromisoformat(facts["until"])
            return _(
                "{name} is away until {moment}; the computer stands in.", name=name, moment=until
            )
        case NoteKind.AWAY:
            return _("{name} is away; the computer stands in.", name=name)
        case NoteKind.STAND_IN:
            return ngettext(
                "{name} missed a turn, so the computer stands in.",
                "{name} missed {n} turns in a row, so the computer stands in.",
                facts["missed"],
                name=name,
            )
        case NoteKind.RETURNED:
            return _("{name} is back.", name=name)
        case NoteKind.RESIGNED:
            return _("{name} resigned; the computer plays on, and the seat ranks last.", name=name)
        case NoteKind.LEFT:
            return _("The player of seat {seat} has left Turnpost.", seat=event.seat)
        case NoteKind.DECLINED:
            return _("The invitation for seat {seat} was declined.", seat=event.seat)
        case NoteKind.LINKS_REVOKED:
            return _("{name} asked for a new link; the old ones no longer work.", name=name)
        case NoteKind.RESUMED:
            return _("The pause is over.")
    return _("The game was cancelled: it had not started in time.")


def _ruled(event: SeenEvent, name: str, master: Phrase) -> Phrase:
    facts, gaps = event.facts, {"master": master, "name": name, "seat": event.seat}
    match event.kind:
        case NoteKind.DEADLINE_MOVED if "to" in facts:
            to = datetime.fromisoformat(facts["to"])
            return _("The deadline was moved to {moment} by {master}.", moment=to, **gaps)
        case NoteKind.DEADLINE_MOVED:
            return _("The deadline was lifted by {master}.", **gaps)
        case NoteKind.LAST_ROUND_CALLED:
            return _("The last round was called by {master}.", **gaps)
        case NoteKind.PAUSED:
            until = datetime.fromisoformat(facts["until"])
            return _("The game was paused until {moment} by {master}.", moment=until, **gaps)
        case NoteKind.RESUMED:
            return _("The pause was ended by {master}.", **gaps)
        case NoteKind.NUDGED:
            return _("{name} was nudged by {master}.", **gaps)
        case NoteKind.MAILED_AGAIN:
            return _("The link of seat {seat} was mailed again by {master}.", **gaps)
        case NoteKind.ADDRESS_CORRECTED if facts["exposed"]:
            return _(
                "The address of seat {seat} was corrected by {master}. "
                "Its cards had been mailed to the old address.",
                **gaps,
            )
        case NoteKind.ADDRESS_CORRECTED:
            return _("The address of seat {seat} was corrected by {master}.", **gaps)
        case NoteKind.LINKS_REVOKED:
            return _("The old links of seat {seat} were revoked by {master}.", **gaps)
        case NoteKind.REPLACED if facts["by"] == "computer":
            return _("Seat {seat} was given to the computer by {master}.", **gaps)
        case NoteKind.REPLACED if facts["by"] == "open":
            return _("Seat {seat} was opened to anyone by {master}.", **gaps)
        case NoteKind.REPLACED:
            return _("Seat {seat} was given to another player by {master}.", **gaps)
        case NoteKind.MOVE_ENTERED:
            return _("A move for {name} was entered by {master}.", **gaps)
        case NoteKind.MOVE_REFUSED:
            return _("A move that {master} entered for {name} was refused.", **gaps)
    return _("The game was cancelled by {master}.", **gaps)
