"""What a receipt suggests: a proposal that a yes confirms, and buttons.

They are kept among the receipt's facts, which stay for as long as its game runs.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from app.engine.moves import Offer
from app.engine.phrase import _, joined
from app.engine.seat_view import SeatView

TAKE_BACK = 99
"""The number by which a reply address says that its mail asked about a take-back."""


class Button(BaseModel):
    moves: tuple[str, ...]
    words: tuple[str, ...]
    """The moves in the player's language."""
    is_final: bool
    outlook: str = ""
    """What will come of the last move, such as a species that starves."""

    def as_offer(self) -> Offer:
        told = _("You play: {moves}.", moves=self.words)
        if self.outlook:
            told = joined(told, self.outlook)
        return Offer(_("Play this"), self.moves, (told,), is_final=self.is_final)


class Proposal(BaseModel):
    """Moves to play or to plan, a turn to ask back, or an absence. A yes is for the first."""

    number: int = 0
    """It is in the receipt's reply address, so that a yes never confirms a later proposal."""
    link_tag: str = ""
    """Changes when the seat's links are revoked."""
    version: int = 0
    moves: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    """Tags of the sentences that gave no move. The yes may carry the same signature."""
    harmless: tuple[str, ...] = ()
    """Those of them that are passed over from now on, if the proposal is confirmed."""
    plan: tuple[str, ...] = ()
    plan_basis: list[list[str]] = []
    plan_words: tuple[str, ...] = ()
    """The plan in the player's language."""
    asks_turn_back: bool = False
    is_away: bool = False
    away_until: datetime | None = None

    @property
    def is_vote(self) -> bool:
        """Whether a yes or no answers another player's take-back."""
        return self.number == TAKE_BACK

    @property
    def is_only_absence(self) -> bool:
        """Whether a yes is for the absence, since nothing else is asked."""
        asks_more = self.moves or self.plan or self.asks_turn_back or self.is_vote
        return self.is_away and not asks_more


class Suggestions(BaseModel):
    proposal: Proposal | None = None
    buttons: tuple[Button, ...] = ()
    last_played: int | None = None
    """The position that the buttons are for."""

    @classmethod
    def of(cls, facts: Mapping[str, Any]) -> "Suggestions":
        return cls.model_validate(facts.get("suggestions", {}))

    def as_facts(self) -> dict[str, Any]:
        return {"suggestions": self.model_dump(mode="json", exclude_defaults=True)}

    def open_in(self, seat_view: SeatView) -> "Suggestions":
        """These suggestions, or none if their moves were for an earlier position."""
        is_stale = self.buttons and self.last_played != seat_view.last_played
        return Suggestions() if is_stale else self
