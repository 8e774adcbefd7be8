"""The board of a refereed game. It holds hashes, and no one's words."""

from collections.abc import Mapping
from typing import NamedTuple

from app.engine.texts import TextHash
from app.engine.turns import Seat


class Round(NamedTuple):
    question: TextHash
    is_private: bool
    """Whether only the game master sees the answers."""
    messages: Mapping[Seat, TextHash]
    answers: Mapping[Seat, TextHash | None]
    """None for a seat that gave no answer."""
    points: Mapping[Seat, int] | None = None
    comment: TextHash | None = None


class Draw(NamedTuple):
    """A roll of dice or a shuffled list."""

    round: int
    seat: Seat | None
    """Whom it is for, unless it is public."""
    reason: TextHash | None
    dice: str = ""
    faces: tuple[int, ...] = ()
    total: int | None = None
    items: tuple[TextHash, ...] = ()


class Table(NamedTuple):
    rules_text: TextHash | None = None
    rounds: tuple[Round, ...] = ()
    draws: tuple[Draw, ...] = ()

    def with_latest(self, latest: Round) -> "Table":
        return self._replace(rounds=(*self.rounds[:-1], latest))
