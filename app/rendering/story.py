"""What happened in a game, in sentences, turn by turn."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from app.engine.events import GAME_OVER, LAST_ROUND, TURN, SeenEvent, SeenLogEvent
from app.engine.phrase import Phrase, _, joined
from app.engine.turns import Seat
from app.rendering.log_events import describe_log_event
from app.service.log_events import REWOUND
from app.service.take_back_terms import consequences
from app.service.visitor_view import VisitorView


@dataclass
class TurnStory:
    seat: Seat | None
    """None for a turn that several seats play at once, or the referee."""
    round: int
    """0 for the set-up, and for the rest of a turn whose start is not told."""
    name: str = ""
    lines: list[Phrase] = field(default_factory=list)
    asides: set[int] = field(default_factory=set)
    """Which of the lines are no card play: rulings, absences, the clock."""


def story_of(seen: VisitorView, events: Iterable[SeenEvent]) -> list[TurnStory]:
    """Tell events turn by turn. What is the same several times in a row is told once."""
    turns = [TurnStory(None, 0)]
    for _alike, run in groupby(events, key=_gist):
        event, *repeats = run
        if event.kind == TURN:
            name = seen.names_at(event.entry).get(event.seat or "", "")
            turns.append(TurnStory(event.seat, event.facts["round"], name))
            continue
        line = explained(seen, event)
        if repeats:
            line = _("{sentence} ({count}×)", sentence=line, count=len(repeats) + 1)
        if isinstance(event, SeenLogEvent) or event.kind == LAST_ROUND:
            turns[-1].asides.add(len(turns[-1].lines))
        turns[-1].lines.append(line)
    return [turn for turn in turns if turn.round or turn.lines]


def explained(seen: VisitorView, event: SeenEvent) -> Phrase:
    """The event's sentence, with a ruling's reason and with what a rewind comes to."""
    line = sentence(seen, event)
    if not isinstance(event, SeenLogEvent):
        return line
    if ruling := seen.rulings.get(event.entry):
        line = _("{sentence} Reason: “{reason}”", sentence=line, reason=ruling.reason)
    if event.kind == REWOUND:
        return joined(line, *consequences(event.facts, seen.names_at(event.entry)))
    return line


def sentence(seen: VisitorView, event: SeenEvent) -> Phrase:
    names = seen.names_at(event.entry)
    if isinstance(event, SeenLogEvent):
        return describe_log_event(
            event, names.get(event.seat or "", ""), seen.rulings.get(event.entry)
        )
    if event.kind == TURN:
        number = event.facts["round"]
        if event.seat:
            return _("Round {number}: {name}’s turn.", number=number, name=names[event.seat])
        return _("Round {number}: a new turn.", number=number)
    if event.kind == LAST_ROUND:
        return _("This round is the last.")
    if event.kind == GAME_OVER:
        return _("The game is over.")
    return seen.seat_view.rules.describe(event, names)


def _gist(event: SeenEvent) -> object:
    return event if isinstance(event, SeenLogEvent) else (event.kind, event.seat, event.facts)
