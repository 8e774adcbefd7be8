"""The list of the caller's games."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.api.callers import MayRead, TheSite
from app.api.paging import After, Page, ThePaging
from app.api.problems import documented
from app.service.accounts import my_games
from app.service.site import Site
from app.store import game_lists, seats
from app.store.games import Status

router = APIRouter(prefix="/api/v1", tags=["games"], responses=documented(401, 422, 503))


class ListedSeat(BaseModel):
    seat: str
    name: str
    state: seats.SeatState
    rank: int | None = Field(description="Null until the game is finished.")


class ListedGame(BaseModel):
    id: str
    url: str = Field(description="The public table.")
    game: str
    title: str
    status: Status
    round: int
    you: str | None = Field(description="The caller's seat. Null if they only run the game.")
    is_master: bool = Field(description="Whether the caller runs the game or its league.")
    awaited: list[str]
    turn_due: datetime | None = Field(description="The caller's, if they are awaited.")
    deadline: datetime | None
    league: str | None = Field(description="The id of the league that it counts for.")
    created_at: datetime
    finished_at: datetime | None
    seats: list[ListedSeat]


class GameList(Page):
    games: list[ListedGame] = Field(description="The newest first.")


@router.get("/games")
def list_games(
    site: TheSite,
    caller: MayRead,
    paging: ThePaging,
    waiting: Annotated[
        bool, Query(description="Only those with a turn or an invitation for the caller.")
    ] = False,
    status: Status | None = None,
    after: After = "",
) -> GameList:
    """The games that the caller plays in or runs."""
    found = my_games.newest_first(
        site, caller.id, only_waiting=waiting, status=status, after=after, most=paging.limit + 1
    )
    games = [_listed(site, each) for each in found[: paging.limit]]
    return GameList(games=games, next=paging.next(found, lambda each: each.game.id))


def _listed(site: Site, listed: game_lists.ListedGame) -> ListedGame:
    game, players = listed.game, listed.players
    awaited = [seat for seat, each in players.items() if each.is_awaited]
    is_on_clock = game.is_running and listed.seat in awaited
    return ListedGame(
        **vars(game),
        url=site.links.game(game.id),
        you=listed.seat,
        is_master=listed.is_master and not game.is_practice,
        awaited=awaited,
        turn_due=players[listed.seat or ""].turn_due if is_on_clock else None,
        league=game.league_id,
        seats=[ListedSeat(**each._asdict()) for each in players.values()],
    )
