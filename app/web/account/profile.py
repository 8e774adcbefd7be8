"""The page of a person's own details. A seat link does not open it."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Response

from app.engine.phrase import Phrase
from app.language import preferred_language
from app.service import quiet_hours
from app.service.accounts import calendars, new_address, profile
from app.service.notices import devices
from app.service.notices.account_mails import LINK_LIFE
from app.service.refusals import BadFields
from app.store.destinations import Owner
from app.web.common import cookies
from app.web.common.channel_forms import channel_forms, device_form
from app.web.common.pages import page, see_other
from app.web.common.timezones import timezones
from app.web.common.visits import TheVisit, Visit

router = APIRouter(prefix="/profile")


@router.get("")
def show(visit: TheVisit, done: str = "", kept: Annotated[int, Query(ge=0)] = 0) -> Response:
    return profile_page(visit, done=done, kept=kept)


@router.post("")
def save_details(
    visit: TheVisit,
    name: Annotated[str, Form()] = "",
    language: Annotated[str, Form()] = "",
    timezone: Annotated[str, Form()] = "",
) -> Response:
    person, chosen = visit.signed_in(), preferred_language(language)
    try:
        kept = profile.save_details(
            visit.site, person.id, {"name": name, "language": chosen, "timezone": timezone}
        )
    except BadFields as bad:
        typed = {"name": name, "language": language, "timezone": timezone}
        return profile_page(visit, typed, bad.problems, status=422)
    response = see_other("/profile?done=details" + (f"&kept={kept}" if kept else ""))
    # For error pages, which ask nothing of the database.
    cookies.set_cookie(visit.site, response, cookies.LANGUAGE, chosen or "", cookies.YEAR)
    return response


@router.post("/quiet-hours")
def save_quiet_hours(
    visit: TheVisit,
    quiet_from: Annotated[str, Form()] = "",
    quiet_until: Annotated[str, Form()] = "",
) -> Response:
    typed = {"quiet_from": quiet_from, "quiet_until": quiet_until}
    try:
        quiet_hours.choose_typed(visit.site, visit.signed_in().id, typed)
    except BadFields as bad:
        return profile_page(visit, typed, bad.problems, status=422)
    return see_other("/profile?done=quiet-hours#quiet-hours")


def profile_page(
    visit: Visit,
    fields: Mapping[str, str] | None = None,
    problems: Mapping[str, Phrase] | None = None,
    **values: Any,
) -> Response:
    """Show the page, with `fields` of a refused form or with what was just `done`."""
    person = visit.signed_in()
    stored = {
        "name": person.name,
        "language": person.language or "",
        "timezone": person.timezone or "",
        "quiet_from": visit.voice().say(person.quiet_from or ""),
        "quiet_until": visit.voice().say(person.quiet_until or ""),
        "calendar": calendars.address(visit.site, person),
    }
    return page(
        visit,
        "account/profile",
        here="/profile",
        fields={**stored, **(fields or {})},
        problems=problems or {},
        timezones=timezones(),
        holiday=person.holiday(visit.site.clock()),
        longest_quiet=quiet_hours.LONGEST,
        unconfirmed_address=new_address.unconfirmed(visit.site, person.id),
        channels=channel_forms(visit.site, Owner(person.id)),
        device=device_form(visit, person.id),
        has_other_devices=devices.has_others(visit.site, visit.cookie(cookies.DEVICE), person.id),
        link_life=LINK_LIFE,
        **{"done": "", **values},
    )
