"""A league's members."""

from functools import partial

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.callers import MayRead, MayRun, TheSite
from app.api.declared import Sent
from app.api.league_shapes import LeagueState, league_now
from app.api.paging import After, Page, ThePaging
from app.api.problems import FOR_A_LEAGUES_MASTERS, documented
from app.api.retries import TheAttempt
from app.service.leagues import careers, members
from app.service.leagues.standings import season
from app.service.starting.new_games import Guest
from app.service.typed import name_key

router = APIRouter(
    prefix="/api/v1/leagues/{league_id}/members",
    tags=["members"],
    responses=documented(401, 422, 503),
)


class NewMember(Sent):
    name: str
    email: str = Field("", description="Without one, a member is in the standings and no round.")


class NewMembers(Sent):
    members: list[NewMember] = Field(min_length=1, max_length=members.MOST_MEMBERS)


class Member(BaseModel):
    id: str
    name: str
    email: str | None
    is_playing: bool = Field(description="Whether rounds seat them.")
    skips_round: bool = Field(description="Whether they sit out the next round.")
    has_left: bool


class MemberList(Page):
    members: list[Member] = Field(description="By name.")


class MemberChange(Sent):
    """What is left out stays as it is."""

    name: str | None = None
    email: str | None = Field(None, description="Empty for none.")
    is_playing: bool | None = Field(None, strict=True)
    skips_round: bool | None = Field(None, strict=True)


class Merger(Sent):
    into: str = Field(min_length=1, description="The id of the member who stays.")


class Rivalry(BaseModel):
    member_id: str
    name: str
    ahead: int = Field(description="In how many games the member ended ahead of this rival.")
    level: int
    behind: int


class Career(BaseModel):
    name: str
    games: int
    rating: int | None = Field(description="Null before their first game against another member.")
    rivalries: list[Rivalry]


@router.get("", responses=documented(403, 404))
def list_members(
    site: TheSite, caller: MayRun, league_id: str, paging: ThePaging, after: After = ""
) -> MemberList:
    """The members with their addresses, for the league's game masters."""
    everyone = members.members_of(site, caller, league_id)
    found, following = paging.cut(everyone, lambda e: f"{name_key(e.name)} {e.id}", after)
    return MemberList(members=[Member(**vars(each)) for each in found], next=following)


@router.post("", responses=FOR_A_LEAGUES_MASTERS)
def enrol(
    site: TheSite, caller: MayRun, league_id: str, sent: NewMembers, attempt: TheAttempt
) -> LeagueState:
    """Add members, all or none. A name that the league knows gets the address."""
    guests = [Guest(each.name, each.email) for each in sent.members]
    attempt.once(caller, partial(members.enrol, site, caller, league_id, guests))
    return league_now(site, league_id, caller)


@router.patch("/{member_id}", responses=FOR_A_LEAGUES_MASTERS)
def change_member(
    site: TheSite, caller: MayRun, league_id: str, member_id: str, sent: MemberChange
) -> Member:
    """Change a member's name, address, or whether they play."""
    member = members.change_member(site, caller, league_id, member_id, **sent.model_dump())
    return Member(**vars(member))


@router.delete("/{member_id}", responses=FOR_A_LEAGUES_MASTERS)
def remove_member(site: TheSite, caller: MayRun, league_id: str, member_id: str) -> LeagueState:
    """Remove a member. One who has results or a seat keeps them, and is marked as having left."""
    members.remove_member(site, caller, league_id, member_id, "")
    return league_now(site, league_id, caller)


@router.post("/{member_id}/merge", responses=FOR_A_LEAGUES_MASTERS)
def merge_member(
    site: TheSite, caller: MayRun, league_id: str, member_id: str, sent: Merger, attempt: TheAttempt
) -> LeagueState:
    """Give a member's results to the same player under another name, and remove this one."""
    merge = partial(members.remove_member, site, caller, league_id, member_id, sent.into)
    attempt.once(caller, merge)
    return league_now(site, league_id, caller)


@router.get("/{member_id}/career", responses=documented(404))
def read_career(site: TheSite, _caller: MayRead, league_id: str, member_id: str) -> Career:
    """A member's rating, and their record against each other member, over all seasons."""
    career = careers.career(season(site, league_id), member_id)
    rivalries = [Rivalry(**each._asdict()) for each in career.rivalries]
    return Career(
        name=career.name, games=len(career.games), rating=career.rating, rivalries=rivalries
    )
