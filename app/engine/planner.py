"""What a game supplies so that a waiting player can try their next turn on its board."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

from app.engine.moves import Move
from app.engine.phrase import Phrase
from app.engine.turns import Seat

Board = TypeVar("Board")
View = TypeVar("View")


class Planner(ABC, Generic[Board, View]):
    """The engine plays a plan by the game's own rules, on piles whose cards are all `UNSEEN`.

    A move that is legal there must be legal whatever those cards turn out to be.
    """

    @abstractmethod
    def board_for(self, view: View, *, is_started: bool) -> Board:
        """A board made from one seat's view: as it is if that seat's turn has started, and else
        as if the turn in progress had passed, ready for `start_turn`.
        """

    @abstractmethod
    def known_part(self, board: Board, seat: Seat) -> Board:
        """The board without the `UNSEEN` cards that the seat could play or that a view shows."""

    @abstractmethod
    def named_by(self, move: Move, board: Board, seat: Seat) -> Mapping[str, Phrase]:
        """What a legal move is about, which has to stay the same for its plan to be played.

        Each key describes one thing as it is. Its value is the sentence that says it has changed.
        """
