"""What happened, as data with an audience."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from app.engine.turns import Seat

Facts = Mapping[str, Any]

# The engine's own events. Games add theirs, and each note in the log is one too.
TURN = "turn"
LAST_ROUND = "last_round"
GAME_OVER = "game_over"


class SeenEvent(NamedTuple):
    """An event with only the facts that its reader may know."""

    kind: str
    seat: Seat | None
    facts: Facts
    entry: int
    """The number of the log entry that caused it; 0 for the set-up."""


class Event(NamedTuple):
    kind: str
    seat: Seat | None
    facts: Facts
    secrets: Facts | None = None
    """Facts for `seat` alone, until the game is over."""

    def seen_by(self, viewer: Seat | None, entry: int, *, cards_open: bool) -> SeenEvent:
        if self.secrets and (cards_open or (viewer is not None and viewer == self.seat)):
            return SeenEvent(self.kind, self.seat, {**self.facts, **self.secrets}, entry)
        return SeenEvent(self.kind, self.seat, self.facts, entry)
