"""What a match keeps of its past: the events of each entry, and some positions."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from app.engine.entries import PLAYED_BY_OTHERS, LogEvent
from app.engine.events import Event
from app.engine.position import Position
from app.engine.turns import Seat, Turns


class EntryEvents(NamedTuple):
    entry: int
    events: tuple[Event | LogEvent, ...]
    drafted: Mapping[Seat, int] = MappingProxyType({})
    """For an entry that was seen before earlier ones: how many each seat's draft had by then."""

    def version_for(self, viewer: Seat | None) -> int:
        """The entry's number, without the hidden entries that it would betray."""
        return self.entry - sum(count for seat, count in self.drafted.items() if seat != viewer)


class Frame(NamedTuple):
    """A position that everyone may see."""

    entry: int
    """The number of the move that led here; 0 for the opening."""
    position: Position


class Rewound(NamedTuple):
    entry: int
    turn: int
    """The turn whose start the game went back to."""
    undone: tuple[EntryEvents, ...]


def last_round_of(frames: Iterable[Frame], turns: Turns) -> tuple[Frame, ...]:
    """The frames of the turn in progress and of each seat's last."""
    oldest = turns.recent.start
    return tuple([frame for frame in frames if frame.position.turns.finished >= oldest])


def split_at(
    history: Iterable[EntryEvents], entry: int
) -> tuple[list[EntryEvents], list[EntryEvents]]:
    """What stays of a history that is rewound to that entry, and what is taken back."""
    kept, undone = [], []
    for told in history:
        first = told.events[0] if told.events else None
        if told.entry <= entry:
            kept.append(told)
        elif isinstance(first, LogEvent) and first.kind not in PLAYED_BY_OTHERS:
            kept.append(told._replace(events=(first,)))  # Without a last round that it began.
        else:
            undone.append(told)
    return kept, undone
