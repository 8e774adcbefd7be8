"""The two kinds of entry in a game's log. They name seats, never people."""

from types import MappingProxyType
from typing import NamedTuple

from app.engine.events import Facts, SeenLogEvent
from app.engine.turns import Seat

# The log events that change play. Any other passes through the engine to its readers.
DEADLINE = "deadline"
LAST_ROUND_CALLED = "last_round_called"
ROUND_LIMIT = "round_limit"
RESIGNED = "resigned"
REINSTATED = "reinstated"
REWOUND = "rewound"

# These say who played a turn, so a rewind takes them back with its moves.
TIMEOUT = "timeout"
MOVE_ENTERED = "move_entered"
PLAYED_BY_OTHERS = (TIMEOUT, MOVE_ENTERED)


class Played(NamedTuple):
    """A move, or `undo`."""

    seat: Seat
    move: str


class LogEvent(NamedTuple):
    """An entry that is no move, such as a time-out. It is public at once and survives an undo."""

    kind: str
    seat: Seat | None = None
    facts: Facts = MappingProxyType({})

    def seen_by(self, viewer: Seat | None, entry: int, *, cards_open: bool) -> SeenLogEvent:
        return SeenLogEvent(*self, entry)


Entry = Played | LogEvent
