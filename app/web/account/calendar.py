"""The calendar feed, and renewing its address."""

from fastapi import APIRouter, Response

from app.service.accounts import calendars
from app.service.refusals import TooOften
from app.web.account.profile import profile_page
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit

router = APIRouter()


@router.post("/profile/calendar")
def renew_calendar(visit: TheVisit) -> Response:
    try:
        calendars.renew(visit.site, visit.signed_in().id)
    except TooOften as refusal:
        return profile_page(visit, None, {"calendar": refusal.reason}, status=status_of(refusal))
    return see_other("/profile?done=calendar#calendar")


@router.get("/calendar/{person_id}/{token}.ics")
def calendar(visit: TheVisit, person_id: str, token: str) -> Response:
    from app.rendering.calendar_feed import feed  # Its library takes time and memory to load.

    owner = calendars.owner(visit.site, person_id, token)
    return Response(feed(visit.site, owner), media_type="text/calendar")
