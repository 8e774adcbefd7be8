"""Choosing one's ntfy topic."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.service.channels import ntfy
from app.web.account.profile import profile_page
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit

router = APIRouter()


@router.post("/profile/ntfy")
def save_topic(visit: TheVisit, topic: Annotated[str, Form()] = "") -> Response:
    person = visit.signed_in()
    try:
        ntfy.connect(visit.site, person.id, topic, visit.voice().language)
    except Refusal as refusal:
        problems = {"topic": refusal.reason}
        return profile_page(visit, {"topic": topic}, problems, status=status_of(refusal))
    return see_other("/profile#ntfy")


@router.post("/profile/ntfy/remove")
def remove_topic(visit: TheVisit) -> Response:
    ntfy.disconnect(visit.site, visit.signed_in().id)
    return see_other("/profile#ntfy")
