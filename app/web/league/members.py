"""Adding members to a league, and changing one."""

from fastapi import APIRouter, Response

from app.engine.refusals import Refusal
from app.service.leagues.members import (
    change_member,
    member_among,
    members_of,
    remove_member,
)
from app.service.refusals import BadFields
from app.store.league_members import Member
from app.web.common.forms import Fields, SentFields, changes_in, remembering
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page, problems_of

router = APIRouter(prefix="/leagues/{league_id}/members")


@router.get("")
def everyone(visit: TheVisit, league_id: str, done: str = "") -> Response:
    members = members_of(visit.site, visit.signed_in(), league_id)
    return form_page(visit, league_id, "members", {}, members=members, is_saved=bool(done))


@router.get("/{member_id}")
def one(visit: TheVisit, league_id: str, member_id: str) -> Response:
    return _member_page(visit, league_id, member_id)


@router.post("/{member_id}")
def change(visit: TheVisit, league_id: str, member_id: str, fields: SentFields) -> Response:
    member = member_among(members_of(visit.site, visit.signed_in(), league_id), member_id)
    now = _as_fields(member) | changes_in(fields) if "shown" in fields else fields
    try:
        change_member(
            visit.site,
            visit.signed_in(),
            league_id,
            member_id,
            name=now.get("name", ""),
            email=now.get("email", ""),
            is_playing=bool(now.get("plays")),
            skips_round=bool(now.get("skips")),
        )
    except BadFields as bad:
        return _member_page(visit, league_id, member_id, fields, bad.problems)
    return see_other(f"/leagues/{league_id}/members?done=saved")


@router.post("/{member_id}/remove")
def remove(visit: TheVisit, league_id: str, member_id: str, fields: SentFields) -> Response:
    try:
        remove_member(visit.site, visit.signed_in(), league_id, member_id, fields.get("heir", ""))
    except Refusal as refusal:
        return _member_page(visit, league_id, member_id, None, problems_of(refusal, "heir"))
    return see_other(f"/leagues/{league_id}/members?done=saved")


def _as_fields(member: Member) -> dict[str, str]:
    ticks = {"plays": member.is_playing, "skips": member.skips_round}
    ticked = {name: "on" for name, is_ticked in ticks.items() if is_ticked}
    return {"name": member.name, "email": member.email or "", **ticked}


def _member_page(
    visit: Visit,
    league_id: str,
    member_id: str,
    typed: Fields | None = None,
    problems: Problems | None = None,
) -> Response:
    members = members_of(visit.site, visit.signed_in(), league_id)
    member = member_among(members, member_id)
    fields = typed or remembering(_as_fields(member))
    others = {other.id: other.name for other in members if other != member}
    return form_page(visit, league_id, "member", fields, problems, member=member, others=others)
