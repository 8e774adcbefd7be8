"""All that the engine gives a viewer, in a form that can be compared."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from app.engine.batch import play_batch
from app.engine.match import Match
from app.engine.seat_view import SeatView
from app.engine.turns import Seat

Part = TypeVar("Part")


def outlook(match: Match, viewer: Seat | None, tries: Iterable[str] = ()) -> dict[str, Any]:
    """`tries` are moves that the viewer sends, one by one, to read their refusals.

    In a refereed game, the viewer without a seat is the game master.
    """
    sight = SeatView(match, viewer, is_referee=viewer is None and match.rules.is_refereed)
    refusals = [play_batch(match, viewer, [move]).refusal for move in tries] if viewer else []
    return {
        "view": sight.view,
        "events": sight.events,
        "legal moves": sight.legal_moves,
        "offers": sight.offers,
        "questions": [sight.question_before(offer) for offer in sight.offers],
        "marked changes": sight.change,
        "recap": [frame.entry for frame in sight.unseen_frames()],
        "refusals": [refusal and refusal.reason for refusal in refusals],
        "scores": [sight.score_parts(seat) for seat in sight.turns.seats],
        "progress": (sight.turns, sight.version, sight.last_played, sight.can_undo),
    }


def differences(one: Mapping[Part, Any], other: Mapping[Part, Any]) -> list[Part]:
    return [part for part in {**one, **other} if one.get(part) != other.get(part)]


def first_difference(one: Any, other: Any) -> str:
    """Quote two values around the place where they begin to differ."""
    texts = [each if isinstance(each, str) else repr(each) for each in (one, other)]
    same = next((n for n, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), None)
    start = max((min(map(len, texts)) if same is None else same) - 50, 0)
    quotes = ("…" * bool(start) + " ".join(text[start : start + 90].split()) for text in texts)
    return "\n".join(f"  {quote}" for quote in quotes)
