"""Posts to copy to a forum."""

from fastapi import APIRouter, Response

from app.rendering.league_posts import LeaguePosts
from app.rendering.refereed_posts import posts_of
from app.rendering.story import story_of
from app.service.leagues.standings import season
from app.service.table.looking import look
from app.web.common.visits import TheVisit
from app.web.table.table_page import address, game_page

router = APIRouter()


@router.get("/games/{game_id}/posts")
def game_posts(visit: TheVisit, game_id: str, turn: int | None = None) -> Response:
    site, seen = visit.site, look(visit.site, game_id, visit.visitor)
    posts, game = posts_of(site, game_id), seen.game
    played = posts.turns_played
    turns = story_of(seen, seen.seat_view.turn_headings()[:played])
    chosen = played if turn is None else min(max(turn, 1), played)
    return game_page(
        visit,
        seen,
        "table/posts",
        subject=game.title,
        back=address(seen),
        here=address(seen, "/posts", turn=chosen) if turn else address(seen, "/posts"),
        language=game.language,
        seat=seen.player and seen.player.seat,
        turns=list(enumerate(turns, start=1)),
        turn=chosen,
        is_refereed=seen.seat_view.rules.is_refereed,
        posts={
            "opening": posts.opening(),
            "table": posts.table(chosen) if chosen else None,
            "result": posts.result(),
            "standings": game.league_id
            and LeaguePosts(
                site, season(site, game.league_id, number=game.league_season)
            ).standings(),
        },
    )
