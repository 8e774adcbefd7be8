"""What happened, as data with an audience."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from app.engine.turns import Seat

Facts = Mapping[str, Any]

# The engine's own events. Games add theirs.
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


class SeenLogEvent(SeenEvent):
    """An event that is an entry of the log itself, and not the outcome of a move."""

    __slots__ = ()


class SeenTurn(NamedTuple):
    """One turn, with what happened by itself at its start."""

    seat: Seat
    """Empty in a simultaneous game, where all seats play each turn."""
    entry: int
    """The number of the log entry with which it began."""
    events: list[SeenEvent]

    def facts_of(self, *kinds: str) -> list[Facts]:
        return [event.facts for event in self.events if event.kind in kinds]

    def parts(self) -> list["SeenTurn"]:
        """Split a simultaneous turn by seat. Any other turn is its own only part."""
        if self.seat:
            return [self]
        seats = sorted({event.seat for event in self.events if event.seat})
        return [
            SeenTurn(seat, self.entry, [event for event in self.events if event.seat == seat])
            for seat in seats
        ]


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


def turns_in(events: Iterable[SeenEvent]) -> list[SeenTurn]:
    """Split a game's events into turns. The set-up belongs to none."""
    turns: list[SeenTurn] = []
    for event in events:
        if event.kind == TURN:
            turns.append(SeenTurn(event.seat or "", event.entry, []))
        elif turns:
            turns[-1].events.append(event)
    return turns
