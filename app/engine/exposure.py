"""Who has seen cards in turns that are taken back. The piles keep their order, so it matters."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine.entries import LogEvent
from app.engine.events import Event
from app.engine.rules import AnyRules
from app.engine.turns import Seat


class Exposure(NamedTuple):
    """It follows from public facts alone, and names no card."""

    seats: tuple[Seat, ...] = ()
    """The seats that saw cards which nobody else saw."""
    is_public: bool | None = False
    """Whether everyone saw some. None if the game does not say."""


def exposure_by(rules: AnyRules, told: Iterable[Event | LogEvent]) -> Exposure:
    kinds = rules.card_events
    if kinds is None and not (rules.has_cards or rules.has_dice or rules.has_secrets):
        return Exposure()
    events = [each for each in told if isinstance(each, Event)]
    showing = [each for each in events if kinds is None or each.kind in kinds]
    seats = sorted({each.seat for each in showing if each.seat and each.secrets})
    is_public = None if kinds is None else any(not each.secrets for each in showing)
    return Exposure(tuple(seats), is_public)
