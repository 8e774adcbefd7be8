"""A match together with the way to it, so that a failure can say how it came about."""

import json
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from app.checks.cases import Case
from app.engine.entries import DEADLINE, Entry, LogEvent, Played
from app.engine.match import Match
from app.engine.position import Setup
from app.engine.turns import Turns

_ENTRIES_SHOWN = 20


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Moment:
    setup: Setup
    match: Match
    entry: Entry | None = None
    """What led here from `before`. The opening has neither."""
    before: "Moment | None" = None

    @property
    def turns(self) -> Turns:
        return self.match.turns

    @property
    def log(self) -> list[Entry]:
        entries, moment = [], self
        while moment.entry and moment.before:
            entries.append(moment.entry)
            moment = moment.before
        return entries[::-1]


class Playout(NamedTuple):
    """One whole game."""

    case: Case
    moments: list[Moment]
    """Before each entry, and after the last."""

    @property
    def setup(self) -> Setup:
        return self.moments[0].setup

    @property
    def end(self) -> Moment:
        return self.moments[-1]

    @property
    def ended_by_itself(self) -> bool:
        return LogEvent(DEADLINE) not in self.end.log

    def sample(self, count: int) -> list[Moment]:
        """Moments from all over the game, in order, and none of them finished."""
        running = self.moments[:-1]
        chosen = Random(len(running)).sample(running, min(count, len(running)))
        return sorted(chosen, key=lambda moment: moment.match.length)


def way_to(setup: Setup, log: list[Entry]) -> list[str]:
    """Tell the seats, the options and the moves, of a long game only the last."""
    options = f", options {json.dumps(setup.options)}" if setup.options else ""
    table = f"With {setup.players} seats{options}"
    if not log:
        return [f"{table}, before the first move."]
    earlier = len(log) - _ENTRIES_SHOWN
    moves = "; ".join(map(_told, log[-_ENTRIES_SHOWN:]))
    return [f"{table}.", f"Moves: {f'({earlier} earlier) ' if earlier > 0 else ''}{moves}"]


def _told(entry: Entry) -> str:
    if isinstance(entry, Played):
        return f"{entry.seat}: {entry.move}"
    return f"[{' '.join(filter(None, [entry.seat, entry.kind]))}]"
