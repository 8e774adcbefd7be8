"""Putting a game's pages together."""

from collections.abc import Mapping
from functools import partial
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from fastapi import Response

from app.engine.entries import NOTE_KINDS
from app.engine.moves import Offer
from app.engine.phrase import Phrase
from app.rendering.chart import score_chart
from app.rendering.scene_values import scene_values
from app.rendering.story import story_of
from app.rendering.summary import is_first_turn
from app.rendering.terms import terms_of
from app.service.accounts.sign_in import leading_to
from app.service.table import looking_back, talk
from app.service.table.scenes import Scene
from app.store.games import ENDED
from app.store.remarks import TalkCount
from app.web.common.pages import page, waiting_values
from app.web.common.visits import Visit


def address(scene: Scene, action: str = "", **query: object) -> str:
    """The game's page, or one below it, for the same seat."""
    if scene.try_out:
        return f"/try/{scene.game.game}{action}?{urlencode({'at': scene.try_out} | query)}"
    seat = {"seat": scene.player.seat} if scene.player else {}
    return f"/games/{scene.game.id}{action}?{urlencode(seat | query)}".removesuffix("?")


def game_page(
    visit: Visit, scene: Scene, name: str, /, *, status: int = 200, **values: Any
) -> Response:
    """A page about one game, in the seat's language. Its template links by `address(action)`."""
    game, player = scene.game, scene.player
    frame = {
        "address": partial(address, scene),
        "here": address(scene),
        "language_action": address(scene, "/language") if player else "/language",
        **waiting_values(visit, (game.id, player.seat) if player else None),
    }
    voice = scene.voice if player else visit.voice(game.language, game.timezone)
    return page(visit, name, voice=voice, status=status, **frame | values)


def tab_page(visit: Visit, scene: Scene, name: str, /, **values: Any) -> Response:
    """The table, or one of the pages that are one tap from it."""
    talk_count = talk.count(visit.site, scene)
    frame: dict[str, Any] = {
        "game": scene.game,
        "player": scene.player,
        "names": scene.names,
        "levels": scene.levels,
        "stood_in_for": scene.stood_in_for,
        "sight": scene.sight,
        "turns": scene.sight.turns,
        "is_try_out": scene.try_out is not None,
        "can_talk": scene.person_id is not None,
        "unread": talk_count.unread,
        "pulse": pulse(scene, talk_count),
        "has_ended": scene.game.status in ENDED,
        "notice": None,
        "fields": {},
        "problems": {},
    }
    return game_page(visit, scene, name, **frame | values)


def table_page(
    visit: Visit,
    scene: Scene,
    *,
    chosen: Offer | None = None,
    notice: Phrase | None = None,
    fields: Mapping[str, str] | None = None,
    problems: Mapping[str, Phrase] | None = None,
    status: int = 200,
) -> Response:
    """The table, or the lobby of a game that has not started.

    `chosen` is what a move link stands for; `fields` is typed text that was refused, and
    `problems` says why, by field.
    """
    game, asked_for = scene.game, visit.request.query_params.get("seat")
    is_lost = scene.player is None and scene.states.get(asked_for or "") in ("taken", "invited")
    return tab_page(
        visit,
        scene,
        "table" if game.started_at else "lobby",
        status=status,
        chosen=chosen,
        notice=notice,
        fields=fields or {},
        problems=problems or {},
        lost_seat=asked_for if is_lost else None,
        has_old_link=is_lost and visit.visitor.claim is not None,
        sign_in_address=leading_to(f"/games/{game.id}", "/sign-in"),
        spectator_link=visit.site.links.game(game.id),
        is_master=scene.is_master,
        has_desk=(scene.is_master or scene.person_id == game.master_id) and not game.is_practice,
        **(_table_values(visit, scene) if game.started_at else _lobby_values(visit, scene)),
    )


def pulse(scene: Scene, talk_count: TalkCount) -> str:
    """Changes whenever there is something new for this visitor to see."""
    seats = (scene.names, scene.states, scene.levels, scene.player and scene.player.seat)
    shown = (scene.sight.version, talk_count.newest, scene.game.status, seats)
    return sha256(repr(shown).encode()).hexdigest()[:16]


def has_open_seat(scene: Scene) -> bool:
    return scene.game.status == "waiting" and "open" in scene.states.values()


def _table_values(visit: Visit, scene: Scene) -> dict[str, Any]:
    sight = scene.sight
    computer_moves = scene.game.status == "playing" and sight.turns.to_move in scene.levels
    has_chart = sight.result and not scene.try_out
    return scene_values(scene) | {
        "chart": score_chart(looking_back.scores(visit.site, scene)) if has_chart else None,
        "computer_moves": computer_moves,
        "is_my_move": sight.on_turn and not computer_moves,
        "gives_hints": is_first_turn(scene),
    }


def _lobby_values(visit: Visit, scene: Scene) -> dict[str, Any]:
    """Without the view or the story: the cards have been dealt already."""
    notes = [event for event in scene.sight.events if event.kind in NOTE_KINDS]
    return {
        "rules": scene.sight.rules,
        "states": scene.states,
        "has_open_seat": has_open_seat(scene),
        "terms": terms_of(scene.game),
        "rulings": story_of(scene, notes),
        "talk": talk.read(visit.site, scene) if scene.person_id else None,
        "longest_remark": talk.LONGEST_REMARK,
    }
