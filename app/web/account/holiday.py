"""The page on which a person gives one holiday for all their games."""

from collections.abc import Mapping
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from app.engine.phrase import Phrase
from app.engine.rules import Level
from app.language import FULL_DATE, zone_name
from app.service.accounts import holidays
from app.service.refusals import BadFields, TooOften
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit, Visit

router = APIRouter(prefix="/profile/holiday")


@router.get("")
def show(visit: TheVisit, done: str = "") -> Response:
    return _page(visit, done=done)


@router.post("")
def save(
    visit: TheVisit,
    start: Annotated[str, Form(alias="from")] = "",
    until: Annotated[str, Form()] = "",
    meanwhile: Annotated[Literal["wait", "computer"], Form()] = "wait",
    level: Annotated[Level, Form()] = "easy",
) -> Response:
    person = visit.signed_in()
    typed = {"from": start, "until": until, "meanwhile": meanwhile, "level": level}
    try:
        holiday = holidays.read(visit.site, person, start, until, level, waits=meanwhile == "wait")
        holidays.choose(visit.site, person.id, holiday)
    except BadFields as bad:
        return _page(visit, typed, bad.problems, status=422)
    except TooOften as refusal:
        return _page(visit, typed, {"until": refusal.reason}, status=429)
    return see_other("/profile/holiday?done=saved")


@router.post("/end")
def end(visit: TheVisit) -> Response:
    holidays.choose(visit.site, visit.signed_in().id, None)
    return see_other("/profile/holiday?done=ended")


def _page(
    visit: Visit,
    fields: Mapping[str, str] | None = None,
    problems: Mapping[str, Phrase] | None = None,
    *,
    done: str = "",
    status: int = 200,
) -> Response:
    person, voice, now = visit.signed_in(), visit.voice(), visit.site.clock()
    stored = {"meanwhile": "wait", "level": "easy"}
    if holiday := person.holiday(now):
        stored = {
            "from": voice.start(holiday.start) if holiday.start > now else "",
            "until": voice.day_and_time(holiday.end, FULL_DATE),
            "meanwhile": "wait" if holiday.waits else "computer",
            "level": holiday.level,
        }
    return page(
        visit,
        "account/holiday",
        status=status,
        here="/profile/holiday",
        fields=fields or stored,
        problems=problems or {},
        done=done,
        zone=zone_name(voice.zone, voice.language),
        holiday=holiday,
        has_begun=holiday and holiday.start <= now,
        games=holidays.tables_of(visit.site, person),
    )
