"""The caller's own place in a league, and a game master's answers to those who ask to join."""

from datetime import datetime
from functools import partial

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.callers import MayPlay, MayRead, MayRun, TheSite
from app.api.declared import Sent
from app.api.paging import After, Page, ThePaging
from app.api.problems import FOR_A_LEAGUES_MASTERS, documented
from app.api.retries import TheAttempt
from app.service.leagues import own_membership, sign_ups
from app.service.leagues.wishes import Wish, carry_out
from app.service.site import Site
from app.store.people import Person

router = APIRouter(
    prefix="/api/v1/leagues/{league_id}", tags=["members"], responses=documented(401, 404, 422, 503)
)


class Membership(BaseModel):
    member_id: str | None = Field(description="Null for someone who is not a member.")
    is_playing: bool
    skips_round: bool
    has_asked: bool = Field(description="Whether a request to join waits for an answer.")
    next_round: int


class OwnWish(Sent):
    wish: Wish = Field(
        description="Ask to `join`, or `withdraw` that; `skip` the next round, or `play` it after "
        "all; or `leave`."
    )
    name: str | None = Field(None, description="For `join`, if not the caller's own.")
    number: int | None = Field(
        None, strict=True, description="For `skip` and `play`: 409 unless this is the next round."
    )


class JoinRequest(BaseModel):
    person_id: str
    name: str
    email: str
    at: datetime
    member_id: str | None = Field(description="The member whose results they would get.")


class JoinRequests(Page):
    requests: list[JoinRequest] = Field(description="The oldest first.")


class JoinAnswer(Sent):
    admit: bool = Field(strict=True)
    name: str = Field("", description="To admit them under, if not the one that they gave.")


@router.get("/me")
def read_membership(site: TheSite, caller: MayRead, league_id: str) -> Membership:
    """The caller's own place in the league."""
    return _membership(site, caller, league_id)


@router.post("/me", responses=documented(400, 403, 409, 413, 429))
def change_membership(
    site: TheSite, caller: MayPlay, league_id: str, sent: OwnWish, attempt: TheAttempt
) -> Membership:
    """Ask to join, sit out a round, or leave."""
    name = sent.name or caller.name
    attempt.once(caller, partial(carry_out, site, caller, league_id, sent.wish, name, sent.number))
    return _membership(site, caller, league_id)


@router.get("/requests", responses=documented(403))
def list_requests(
    site: TheSite, caller: MayRun, league_id: str, paging: ThePaging, after: After = ""
) -> JoinRequests:
    """Those who have asked to join, for the league's game masters."""
    waiting = [
        JoinRequest(**request._asdict(), member_id=member.id if member else None)
        for request, member in sign_ups.applicants(site, caller, league_id)
    ]
    found, following = paging.cut(waiting, lambda each: f"{each.at} {each.person_id}", after)
    return JoinRequests(requests=found, next=following)


@router.post("/requests/{person_id}", status_code=204, responses=FOR_A_LEAGUES_MASTERS)
def answer_request(
    site: TheSite,
    caller: MayRun,
    league_id: str,
    person_id: str,
    sent: JoinAnswer,
    attempt: TheAttempt,
) -> None:
    """Admit someone or decline. Either way they get a mail."""
    answer = partial(sign_ups.answer, site, caller, league_id, person_id)
    attempt.once(caller, lambda: answer(admit=sent.admit, name=sent.name))


def _membership(site: Site, caller: Person, league_id: str) -> Membership:
    own = own_membership.membership(site, caller, league_id)
    member = own.member if own.is_member else None
    return Membership(
        member_id=member.id if member else None,
        is_playing=bool(member and member.is_playing),
        skips_round=bool(member and member.skips_round),
        has_asked=own.has_asked,
        next_round=own.league.rounds + 1,
    )
