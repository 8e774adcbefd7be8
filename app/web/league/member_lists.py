"""Adding a pasted list of members, after a preview."""

from fastapi import APIRouter, Response

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.leagues.member_lists import plan_list
from app.service.leagues.members import enrol, members_of
from app.service.leagues.typed_members import read_list
from app.spreadsheets.columns import Column
from app.spreadsheets.people import PEOPLE_ROLES
from app.web.common.forms import SentFields
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit
from app.web.league.forms import form_page, problems_of
from app.web.league.preview_forms import ROLE_NAMES, chosen_roles, named, with_tapped

router = APIRouter(prefix="/leagues/{league_id}/members")


@router.post("")
def add(visit: TheVisit, league_id: str, sent: SentFields) -> Response:
    """Preview a list, or enrol those who were previewed."""
    master, fields = visit.signed_in(), with_tapped(sent)
    members = members_of(visit.site, master, league_id)
    columns: list[Column] = []
    plan, warning, problems, status = None, None, None, 200
    try:
        typed = read_list(fields.get("members", ""), chosen_roles(fields, PEOPLE_ROLES))
        columns = typed.columns
        if typed.problem:
            raise Refusal(typed.problem)
        plan = plan_list(typed.members, members, named(fields, "name"))
        if plan.has_problems:
            status = 422
        elif "confirm" in fields:
            # A second tap finds nobody left to add.
            if fields["confirm"] == plan.fingerprint or not plan.guests:
                enrol(visit.site, master, league_id, plan.guests)
                return see_other(f"/leagues/{league_id}/members?done=saved")
            warning = _("Nobody is added yet, because something has changed. Check the list again.")
    except Refusal as refusal:
        plan, problems, status = None, problems_of(refusal, "members"), status_of(refusal)
    roles = {role: ROLE_NAMES[role] for role in PEOPLE_ROLES}
    values = {"plan": plan, "warning": warning, "columns": columns, "roles": roles}
    return form_page(visit, league_id, "member_preview", fields, problems, status, **values)
