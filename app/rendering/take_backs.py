"""A request for a take-back, as a page shows it."""

from typing import NamedTuple

from app.engine.phrase import Phrase
from app.rendering.story import explained
from app.service.take_back_terms import consequences_now
from app.service.visitor_view import VisitorView


class ShownRequest(NamedTuple):
    asked: Phrase
    consequences: list[Phrase]
    waits_for: list[str]
    is_own: bool
    is_voter: bool
    awaits_answer: bool


def request_of(seen: VisitorView) -> ShownRequest | None:
    if (request := seen.game.take_back) is None:
        return None
    seat = seen.player.seat if seen.player else ""
    event = next(each for each in seen.seat_view.events if each.entry == request["entry"])
    return ShownRequest(
        explained(seen, event),
        consequences_now(seen.seat_view, request["turns"], seen.names),
        [seen.names[each] for each in seen.to_answer],
        is_own=seat == request["seat"],
        is_voter=seat in request["voters"],
        awaits_answer=seat in seen.to_answer,
    )
