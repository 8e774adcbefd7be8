"""A game's result as lines of text, for mails, chat and forums."""

from app.engine.phrase import Phrase, _
from app.service.visitor_view import VisitorView


def result_lines(seen: VisitorView) -> list[Phrase]:
    """A line for each player, the best first. A game without scores names none."""
    points_name = seen.league and seen.league.points_name
    if seen.seat_view.has_scores:
        usual = _("{rank}. {name}: score {score}, league points {points}")
        named = _("{rank}. {name}: score {score}, {points} {points_name}")
    else:
        usual = _("{rank}. {name}: league points {points}")
        named = _("{rank}. {name}: {points} {points_name}")
    gaps = (
        {**place._asdict(), "name": seen.name_in_result(place.seat), "points_name": points_name}
        for place in seen.ranking
    )
    return [Phrase((named if points_name else usual).text, each) for each in gaps]


def forum_line(
    rank: int | None,
    name: str | Phrase,
    score: float | None,
    points: float | None,
    points_name: str | Phrase,
) -> Phrase:
    """One player's line in a forum post, without the score or the points if there are none."""
    gaps: dict[str, object] = {"rank": rank, "name": name, "score": score}
    if points is None and score is None:
        return _("{rank}. {name}", **gaps)
    if points is None:
        return _("{rank}. {name}: score {score}", **gaps)
    gaps |= {"points": round(points, 2), "points_name": points_name}
    if score is None:
        return _("{rank}. {name}, {points_name}: {points}", **gaps)
    return _("{rank}. {name}: score {score}, {points_name}: {points}", **gaps)
