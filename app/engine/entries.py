"""The two kinds of entry in a game's log. They name seats, never people."""

from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from app.engine.events import Facts
from app.engine.turns import Seat


class Played(NamedTuple):
    """A move, or `undo`."""

    seat: Seat
    move: str


class NoteKind(StrEnum):
    # These change the course of the game or its result.
    DEADLINE = "deadline"
    LAST_ROUND_CALLED = "last_round_called"
    ROUND_LIMIT = "round_limit"
    RESIGNED = "resigned"
    # The others only tell what happened around it.
    TIMEOUT = "timeout"
    TIME_GIVEN = "time_given"
    AWAY = "away"
    STAND_IN = "stand_in"
    RETURNED = "returned"
    LEFT = "left"
    DECLINED = "declined"
    DEADLINE_MOVED = "deadline_moved"
    PAUSED = "paused"
    RESUMED = "resumed"
    NUDGED = "nudged"
    ADDRESS_CORRECTED = "address_corrected"
    MAILED_AGAIN = "mailed_again"
    LINKS_REVOKED = "links_revoked"
    REPLACED = "replaced"
    MOVE_ENTERED = "move_entered"
    MOVE_REFUSED = "move_refused"
    CANCELLED = "cancelled"


NOTE_KINDS = frozenset(NoteKind)


class LogEvent(NamedTuple):
    """Anything else that bears on a game. It is public at once and survives an undo."""

    kind: NoteKind
    seat: Seat | None = None
    facts: Facts = MappingProxyType({})


Entry = Played | LogEvent
