"""Putting a game's page together."""

from collections.abc import Mapping
from functools import partial
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from fastapi import Response

from app.engine.moves import Offer
from app.engine.phrase import Phrase
from app.rendering.chart import score_chart
from app.rendering.notes import NOTE_KINDS
from app.rendering.pace import pace_of
from app.rendering.scene_values import scene_values
from app.rendering.story import story_of
from app.rendering.terms import terms_of
from app.service.table import looking_back, talk
from app.service.table.scenes import Scene
from app.store.games import ENDED
from app.web.common.pages import page
from app.web.common.visits import Visit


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
    problems: Mapping[str, Phrase] | None = None,
    status: int = 200,
) -> Response:
    """The table, or the lobby of a game that has not started.

    `chosen` is what a move link stands for; `unsent` is typed text that was refused, and
    `problems` says why, by field.
    """
    game, aside = scene.game, talk.aside(visit.site, scene)
    return game_page(
        visit,
        scene,
        "table" if game.started_at else "lobby",
        status=status,
        pulse=pulse(scene, aside),
        chosen=chosen,
        notice=notice,
        fields=unsent or {},
        problems=problems or {},
        spectator_link=visit.site.links.game(game.id),
        is_master=scene.is_master,
        has_desk=(scene.is_master or scene.person_id == game.master_id) and not game.is_practice,
        **aside._asdict(),
        **(_table_values(visit, scene) if game.started_at else _lobby_values(scene)),
    )


def pulse(scene: Scene, aside: talk.Aside) -> str:
    """Changes whenever there is something new for this visitor to see."""
    seats = (scene.names, scene.states, scene.levels, scene.player and scene.player.seat)
    shown = (scene.sight.version, aside.talk[-1].id if aside.talk else 0, scene.game.status, seats)
    return sha256(repr(shown).encode()).hexdigest()[:16]


def has_open_seat(scene: Scene) -> bool:
    return scene.game.status == "waiting" and "open" in scene.states.values()


def _table_values(visit: Visit, scene: Scene) -> dict[str, Any]:
    sight = scene.sight
    computer_moves = scene.game.status == "playing" and sight.turns.to_move in scene.levels
    paused = looking_back.time_paused(visit.site, scene)
    return scene_values(scene) | {
        "chart": score_chart(looking_back.scores(visit.site, scene)) if sight.result else None,
        "pace": pace_of(scene.game, sight.turns, visit.site.clock(), paused),
        "stood_in_for": scene.stood_in_for,
        "computer_moves": computer_moves,
        "is_my_move": sight.on_turn and not computer_moves,
        "has_ended": scene.game.status in ENDED,
    }


def _lobby_values(scene: Scene) -> dict[str, Any]:
    """Without the view or the story: the cards have been dealt already."""
    notes = [event for event in scene.sight.events if event.kind in NOTE_KINDS]
    return {
        "game": scene.game,
        "rules": scene.sight.rules,
        "player": scene.player,
        "names": scene.names,
        "states": scene.states,
        "levels": scene.levels,
        "has_open_seat": has_open_seat(scene),
        "terms": terms_of(scene.game),
        "rulings": story_of(scene, notes),
    }
