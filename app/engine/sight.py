"""All that one seat, or a spectator, may know. Pages, mails and the API are built from this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.engine.events import SeenEvent
from app.engine.match import Match
from app.engine.moves import Offer
from app.engine.rules import AnyRules
from app.engine.scores import Placing, ScorePart
from app.engine.turns import Seat, Turns


@dataclass(frozen=True, repr=False)
class Sight:
    _match: Match
    seat: Seat | None
    playable: bool = True
    """False while the game is held up, and for a position in the past."""

    @property
    def rules(self) -> AnyRules:
        return self._match.rules

    @property
    def turns(self) -> Turns:
        return self._match.turns

    @property
    def on_turn(self) -> bool:
        return self.playable and self.seat is not None and self.seat == self.turns.to_move

    @property
    def version(self) -> int:
        return self._match.version_for(self.seat)

    @property
    def last_played(self) -> int | None:
        """For the seat on turn: the entry that a move link must have been made after."""
        return self._match.last_played if self.on_turn else None

    @property
    def can_undo(self) -> bool:
        return self.on_turn and bool(self._match.draft)

    @cached_property
    def view(self) -> Any:
        return self._match.position_for(self.seat).view(self.seat)

    @cached_property
    def legal_moves(self) -> list[str]:
        return [str(move) for move in self._match.position.legal_moves()] if self.on_turn else []

    @cached_property
    def offers(self) -> Sequence[Offer]:
        return self.rules.offers(self.view) if self.on_turn else ()

    @cached_property
    def events(self) -> list[SeenEvent]:
        return self._match.events_for(self.seat)

    @cached_property
    def result(self) -> tuple[Placing, ...] | None:
        return self._match.sealed.result()

    def score_parts(self, seat: Seat) -> Sequence[ScorePart]:
        return self._match.position_for(self.seat).score_parts(seat)
