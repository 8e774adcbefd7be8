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
    DEADLINE = "deadline"
    TIMEOUT = "timeout"


class Note(NamedTuple):
    """Anything else that bears on a game. It is public at once and survives an undo."""

    kind: NoteKind
    seat: Seat | None = None
    facts: Facts = MappingProxyType({})


Entry = Played | Note
