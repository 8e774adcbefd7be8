"""What the templates of a game's page and of its mails are given."""

from functools import partial
from typing import Any

from app.engine.phrase import Phrase, _
from app.engine.scores import Placing, points_for
from app.rendering.summary import summary_of
from app.service.table.scenes import Scene
from app.store.leagues import League


def scene_values(scene: Scene) -> dict[str, Any]:
    sight = scene.sight
    return {
        "game": scene.game,
        "names": scene.names,
        "levels": scene.levels,
        "player": scene.player,
        "sight": sight,
        "turns": sight.turns,
        "view": sight.view,
        "summarised": partial(summary_of, scene),
        "still_to_play": [scene.names[seat] for seat in sight.turns.left_in_round()],
        "ranking": _ranking(scene),
        "league": scene.league,
        "points_name": points_name(scene.league),
        "verdict": _verdict(scene),
    }


def points_name(league: League | None) -> str | Phrase:
    return league.points_name if league and league.points_name else _("League points")


def _ranking(scene: Scene) -> list[Placing]:
    """Best first, with the points of the game's own league."""
    ranking = sorted(scene.sight.result or (), key=lambda placing: placing.rank)
    table = scene.game.points_table or ()
    earned = points_for([placing.rank for placing in ranking], table)
    return [place._replace(points=points) for place, points in zip(ranking, earned, strict=True)]


def _verdict(scene: Scene) -> Phrase | None:
    winners = [scene.names[place.seat] for place in scene.sight.result or () if place.rank == 1]
    if len(winners) > 1:
        return _("{names} share the win.", names=winners)
    return _("{name} wins.", name=winners[0]) if winners else None
