"""Choosing a game's chat and a person's ntfy topic, and the calendar feed."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.channels.calendar_feed import feed
from app.engine.refusals import Refusal
from app.service import calendars, ntfy, webhooks
from app.service.refusals import TooOften
from app.web.desk import TheDesk, desk_page
from app.web.pages import see_other
from app.web.profile import profile_page
from app.web.visits import TheVisit

router = APIRouter()


@router.post("/games/{game_id}/webhook")
def save_webhook(visit: TheVisit, desk: TheDesk, webhook: Annotated[str, Form()] = "") -> Response:
    try:
        webhooks.connect(visit.site, desk, webhook)
    except Refusal as refusal:
        fields, problems = {"webhook": webhook}, {"webhook": refusal.reason}
        return desk_page(visit, desk, fields=fields, problems=problems, status=_status(refusal))
    return see_other(f"/games/{desk.scene.game.id}/desk#chat")


@router.post("/games/{game_id}/webhook/remove")
def remove_webhook(visit: TheVisit, desk: TheDesk) -> Response:
    webhooks.disconnect(visit.site, desk)
    return see_other(f"/games/{desk.scene.game.id}/desk#chat")


@router.post("/profile/ntfy")
def save_topic(visit: TheVisit, topic: Annotated[str, Form()] = "") -> Response:
    person = visit.signed_in()
    try:
        ntfy.connect(visit.site, person.id, topic, visit.voice().language)
    except Refusal as refusal:
        problems = {"topic": refusal.reason}
        return profile_page(visit, {"topic": topic}, problems, status=_status(refusal))
    return see_other("/profile#ntfy")


@router.post("/profile/ntfy/remove")
def remove_topic(visit: TheVisit) -> Response:
    ntfy.disconnect(visit.site, visit.signed_in().id)
    return see_other("/profile#ntfy")


@router.post("/profile/calendar")
def renew_calendar(visit: TheVisit) -> Response:
    try:
        calendars.renew(visit.site, visit.signed_in().id)
    except TooOften as refusal:
        return profile_page(visit, None, {"calendar": refusal.reason}, status=_status(refusal))
    return see_other("/profile?done=calendar#calendar")


@router.get("/calendar/{person_id}/{token}.ics")
def calendar(visit: TheVisit, person_id: str, token: str) -> Response:
    owner = calendars.owner(visit.site, person_id, token)
    return Response(feed(visit.site, owner), media_type="text/calendar")


def _status(refusal: Refusal) -> int:
    return 429 if isinstance(refusal, TooOften) else 422
