"""Posts to copy to a forum."""

from fastapi import APIRouter, Response

from app.rendering.posts import GamePosts
from app.rendering.standings import league_language, standings_post
from app.rendering.story import story_of
from app.service.leagues.standings import season
from app.service.table.scenes import look
from app.web.common.pages import page
from app.web.common.visits import TheVisit
from app.web.table.table_page import address, game_page

router = APIRouter()


@router.get("/games/{game_id}/posts")
def game_posts(visit: TheVisit, game_id: str, turn: int | None = None) -> Response:
    site, scene = visit.site, look(visit.site, game_id, visit.visitor)
    posts, game = GamePosts(site, game_id), scene.game
    played = scene.sight.turns.finished
    turns = [told for told in story_of(scene, scene.sight.events) if told.seat][:played]
    chosen = played if turn is None else min(max(turn, 1), played)
    return game_page(
        visit,
        scene,
        "posts",
        subject=game.title,
        back=address(scene),
        here=address(scene, "/posts", turn=chosen) if turn else address(scene, "/posts"),
        language=game.language,
        seat=scene.player and scene.player.seat,
        turns=list(enumerate(turns, start=1)),
        turn=chosen,
        posts={
            "opening": posts.opening(),
            "table": posts.table(chosen) if chosen else None,
            "result": posts.result(),
            "standings": game.league_id and standings_post(site, season(site, game.league_id)),
        },
    )


@router.get("/leagues/{league_id}/posts")
def league_posts(visit: TheVisit, league_id: str) -> Response:
    standing = season(visit.site, league_id)
    language, post = league_language(standing), standings_post(visit.site, standing)
    return page(
        visit,
        "posts",
        voice=visit.voice(language),
        subject=standing.league.name,
        back=f"/leagues/{league_id}",
        language=language,
        posts={"opening": None, "table": None, "result": None, "standings": post},
    )
