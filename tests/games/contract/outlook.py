"""All that the engine gives a viewer, in a form that can be compared."""

from app.engine.batch import play_batch
from app.engine.sight import Sight


def outlook(match, viewer, tries=()):
    """`tries` are moves that the viewer sends, one by one, to read their refusals."""
    sight = Sight(match, viewer)
    refusals = [play_batch(match, viewer, [move]).refusal for move in tries if viewer]
    return {
        "view": sight.view,
        "events": sight.events,
        "legal moves": sight.legal_moves,
        "offers": sight.offers,
        "questions": [sight.question_before(offer) for offer in sight.offers],
        "change": sight.change,
        "recap": [frame.entry for frame in sight.unseen_frames()],
        "refusals": [refusal and refusal.reason for refusal in refusals],
        "scores": [sight.score_parts(seat) for seat in sight.turns.seats],
        "progress": (sight.turns, sight.version, sight.last_played, sight.can_undo),
    }


def differences(one, other):
    return {part for part in one.keys() | other.keys() if one.get(part) != other.get(part)}
