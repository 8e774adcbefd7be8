"""What the page of a finished game shows besides the ranking."""

from typing import Any

from app.service.scenes import Scene
from app.service.site import Site


def result_values(site: Site, scene: Scene) -> dict[str, Any]:
    return {"score_parts": {seat: scene.sight.score_parts(seat) for seat in scene.names}}
