"""Telling a fault in a game's rules from any other, such as the database's."""

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from app.engine.batch import Batch, play_batch
from app.engine.match import Match
from app.engine.moves import AUTO
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules
from app.engine.turns import Seat
from app.resources import PACKAGE, code_places


class RulesFailed(Exception):
    """A game's rules crash, or break the contract. The message names no card."""


@contextmanager
def blaming(rules: AnyRules) -> Iterator[None]:
    """Raise `RulesFailed` for a crash in the rules, or in the engine, which does no I/O."""
    try:
        yield
    except (Refusal, RulesFailed):
        raise
    except Exception as fault:
        frames = traceback.extract_tb(fault.__traceback__)
        for places in (code_places(rules), [PACKAGE / "engine"]):
            for frame in reversed(frames):
                if any(map(Path(frame.filename).is_relative_to, places)):
                    where = f"{frame.filename}, line {frame.lineno}"
                    raise RulesFailed(f"{type(fault).__name__} in {where}") from None
        raise


def tried(match: Match, seat: Seat, moves: Iterable[str]) -> Batch:
    """Play moves, and work out all that storing them asks of the rules. Raises `RulesFailed`."""
    with blaming(match.rules):
        batch = play_batch(match, seat, moves)
        batch.match.digest()
        batch.match.sealed.result()
    return batch


def cautious_turn(match: Match, seat: Seat) -> Batch:
    """The rest of an awaited seat's turn, as a time-out plays it. Raises `RulesFailed`."""
    batch = tried(match, seat, [AUTO])
    if batch.refusal:
        raise RulesFailed("a move from `cautious_move` is refused")
    return batch
