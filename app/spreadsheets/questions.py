"""What a reader asks when a table can be read in two ways, and the answers that it takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from app.engine.phrase import Phrase
from app.engine.refusals import Refusal

Numbers = Literal["scores", "places"]
Repeats = Literal["same", "apart"]


class Role(StrEnum):
    """What a column is taken for."""

    GAME = "game"
    PLAYER = "player"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    SCORE = "score"
    PLACE = "place"
    FINISHER = "finisher"
    """A player. The first such column has the winner, the next the runner-up."""
    WINNER = "winner"
    """The name of one of the row's players. The others share the next place."""
    PLAYER_SCORES = "player_scores"
    """The results of the player whom the heading names."""
    GAME_SCORES = "game_scores"
    """The results of the game that the heading names."""
    EMAIL = "email"
    """Only in a list of members."""
    IGNORED = "ignored"


RESULT_ROLES = tuple(role for role in Role if role != Role.EMAIL)


@dataclass(frozen=True)
class Answers:
    sheets: Sequence[str] = ()
    columns: Mapping[str, Role] = field(default_factory=dict)
    """By the column's name."""
    numbers: Numbers | None = None
    repeats: Repeats | None = None
    """Whether a title that comes back further down is the same game."""


class Question(Refusal):
    """A doubt that one of the `Answers` settles."""

    def __init__(
        self,
        reason: Phrase,
        topic: Literal["sheet", "column", "numbers", "repeats"],
        options: Sequence[str] = (),
        column: str = "",
    ) -> None:
        super().__init__(reason)
        self.topic, self.options, self.column = topic, options, column
