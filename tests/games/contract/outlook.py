"""All that the engine gives a viewer, in a form that can be compared."""

from app.engine.batch import play_batch
from app.engine.seat_view import SeatView


def outlook(match, viewer, tries=()):
    """`tries` are moves that the viewer sends, one by one, to read their refusals."""
    seat_view = SeatView(match, viewer)
    refusals = [play_batch(match, viewer, [move]).refusal for move in tries if viewer]
    return {
        "view": seat_view.view,
        "events": seat_view.events,
        "legal moves": seat_view.legal_moves,
        "offers": seat_view.offers,
        "questions": [seat_view.question_before(offer) for offer in seat_view.offers],
        "change": seat_view.change,
        "recap": [frame.entry for frame in seat_view.unseen_frames()],
        "refusals": [refusal and refusal.reason for refusal in refusals],
        "scores": [seat_view.score_parts(seat) for seat in seat_view.turns.seats],
        "progress": (seat_view.turns, seat_view.version, seat_view.last_played, seat_view.can_undo),
    }


def differences(one, other):
    return {part for part in one.keys() | other.keys() if one.get(part) != other.get(part)}
