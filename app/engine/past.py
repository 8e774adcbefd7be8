"""What a match keeps of its past: the events of each entry, and some positions."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine.entries import LogEvent
from app.engine.events import Event
from app.engine.position import Position
from app.engine.turns import Turns


class EntryEvents(NamedTuple):
    entry: int
    events: tuple[Event | LogEvent, ...]


class Frame(NamedTuple):
    """A position that everyone may see."""

    entry: int
    """The number of the move that led here; 0 for the opening."""
    position: Position


def last_round_of(frames: Iterable[Frame], turns: Turns) -> tuple[Frame, ...]:
    """The frames of the turn in progress and of each seat's last, in order and each once."""
    oldest = turns.finished - turns.per_round
    kept = {frame.entry: frame for frame in frames if frame.position.turns.finished >= oldest}
    return tuple(kept[entry] for entry in sorted(kept))


def without_moves_after(history: Iterable[EntryEvents], entry: int) -> list[EntryEvents]:
    """A history up to that entry, and of the rest only the log events."""
    return [
        told if told.entry <= entry else told._replace(events=told.events[:1])
        for told in history
        if told.entry <= entry or any(isinstance(each, LogEvent) for each in told.events)
    ]
