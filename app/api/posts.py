"""Ready posts for a forum."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field

from app.api.callers import MayRead, TheSite
from app.api.problems import documented
from app.rendering.league_posts import LeaguePosts
from app.rendering.refereed_posts import posts_of
from app.service.leagues.standings import season

router = APIRouter(prefix="/api/v1", tags=["posts"], responses=documented(401, 404, 422, 503))


class Post(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    bbcode: str
    markdown: str


class PostsOfGame(BaseModel):
    turns: int = Field(
        description="How many have been played. In a refereed game: questions asked."
    )
    opening: Post
    table: Post | None = Field(description="Null until a turn has been played.")
    result: Post | None = Field(description="Null until the game is finished.")


class PostsOfLeague(BaseModel):
    standings: Post
    announcement: Post | None = Field(description="Null until the season has a round.")
    summary: Post | None = Field(description="Null until a game of the round has ended.")
    podium: Post | None = Field(description="Null until the season is closed.")


@router.get("/games/{game_id}/posts", responses=documented(409))
def of_game(
    site: TheSite,
    _caller: MayRead,
    game_id: str,
    turn: Annotated[int | None, Query(ge=1, description="The latest if left out.")] = None,
) -> PostsOfGame:
    """A game's forum posts, in its own language and the same for every caller."""
    posts = posts_of(site, game_id)
    turn = turn or posts.turns_played
    return PostsOfGame.model_validate(
        {
            "turns": posts.turns_played,
            "opening": posts.opening(),
            "table": posts.table(turn) if turn else None,
            "result": posts.result(),
        }
    )


@router.get("/leagues/{league_id}/posts")
def of_league(
    site: TheSite,
    _caller: MayRead,
    league_id: str,
    number: Annotated[
        int | None, Query(alias="season", description="The open one if left out.")
    ] = None,
    chosen: Annotated[
        int | None, Query(alias="round", ge=1, description="The latest if left out.")
    ] = None,
) -> PostsOfLeague:
    """A season's forum posts, in the league's language."""
    seen = season(site, league_id, number=number)
    posts, chosen = LeaguePosts(site, seen), chosen or seen.season.rounds
    return PostsOfLeague.model_validate(
        {
            "standings": posts.standings(),
            "announcement": posts.announcement(chosen) if chosen else None,
            "summary": posts.summary(chosen) if chosen else None,
            "podium": posts.podium(),
        }
    )
