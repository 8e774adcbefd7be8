"""Putting a game's page together."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import Response

from app.engine.moves import Offer
from app.engine.phrase import Phrase
from app.rendering.chart import score_chart
from app.rendering.scene_values import scene_values
from app.service import looking_back, talk
from app.service.scenes import Scene
from app.web.pages import page
from app.web.visits import Visit


def address(scene: Scene, action: str = "", **query: object) -> str:
    """The game's page, or one below it, for the same seat."""
    seat = {"seat": scene.player.seat} if scene.player else {}
    return f"/games/{scene.game.id}{action}?{urlencode(seat | query)}".removesuffix("?")


def game_page(
    visit: Visit, scene: Scene, name: str, /, *, status: int = 200, **values: Any
) -> Response:
    """A page about one game, in the seat's language. Its template links by `address(action)`."""
    game = scene.game
    frame = {
        "address": partial(address, scene),
        "here": address(scene),
        "language_action": address(scene, "/language") if scene.player else "/language",
    }
    voice = scene.voice if scene.player else visit.voice(game.language, game.timezone)
    return page(visit, name, voice=voice, status=status, **frame | values)


def table_page(
    visit: Visit,
    scene: Scene,
    *,
    chosen: Offer | None = None,
    notice: Phrase | None = None,
    unsent: Mapping[str, str] | None = None,
    status: int = 200,
) -> Response:
    """`chosen` is what a move link stands for; `unsent` is typed text that was refused."""
    aside = talk.aside(visit.site, scene)
    return game_page(
        visit,
        scene,
        "table",
        status=status,
        pulse=pulse(scene, aside),
        chart=score_chart(looking_back.scores(visit.site, scene)) if scene.sight.result else None,
        chosen=chosen,
        notice=notice,
        unsent=unsent or {},
        spectator_link=visit.site.links.game(scene.game.id),
        is_master=scene.is_master,
        **aside._asdict(),
        **scene_values(scene),
    )


def pulse(scene: Scene, aside: talk.Aside) -> str:
    """Changes whenever there is something new for this visitor to see."""
    return f"{scene.sight.version}.{aside.talk[-1].id if aside.talk else 0}"
