"""What the templates of a game's page and of its mails are given."""

from functools import partial
from typing import Any

from app.engine.phrase import Phrase, _
from app.engine.scores import Placing, points_for
from app.rendering.summary import summary_of
from app.service.visitor_view import VisitorView
from app.store.leagues import League


def table_values(seen: VisitorView) -> dict[str, Any]:
    seat_view = seen.seat_view
    return {
        "game": seen.game,
        "names": seen.names,
        "levels": seen.levels,
        "player": seen.player,
        "sight": seat_view,
        "turns": seat_view.turns,
        "view": seat_view.view,
        "summarised": partial(summary_of, seen),
        "still_to_play": [seen.names[seat] for seat in seat_view.turns.left_in_round()],
        "ranking": _ranking(seen),
        "league": seen.league,
        "points_name": points_name(seen.league),
        "verdict": _verdict(seen),
    }


def points_name(league: League | None) -> str | Phrase:
    return league.points_name if league and league.points_name else _("League points")


def _ranking(seen: VisitorView) -> list[Placing]:
    """Best first, with the points of the game's own league."""
    ranking = sorted(seen.seat_view.result or (), key=lambda placing: placing.rank)
    table = seen.game.points_table or ()
    earned = points_for([placing.rank for placing in ranking], table)
    return [place._replace(points=points) for place, points in zip(ranking, earned, strict=True)]


def _verdict(seen: VisitorView) -> Phrase | None:
    winners = [seen.names[place.seat] for place in seen.seat_view.result or () if place.rank == 1]
    if len(winners) > 1:
        return _("{names} share the win.", names=winners)
    return _("{name} wins.", name=winners[0]) if winners else None
