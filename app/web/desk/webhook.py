"""Choosing a game's chat."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.service.channels import webhooks
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit
from app.web.desk.desk import TheDesk, desk_page

router = APIRouter()


@router.post("/games/{game_id}/webhook")
def save_webhook(visit: TheVisit, desk: TheDesk, webhook: Annotated[str, Form()] = "") -> Response:
    try:
        webhooks.connect(visit.site, desk, webhook)
    except Refusal as refusal:
        fields, problems = {"webhook": webhook}, {"webhook": refusal.reason}
        return desk_page(visit, desk, fields=fields, problems=problems, status=status_of(refusal))
    return see_other(f"/games/{desk.seen.game.id}/desk#chat")


@router.post("/games/{game_id}/webhook/remove")
def remove_webhook(visit: TheVisit, desk: TheDesk) -> Response:
    webhooks.disconnect(visit.site, desk)
    return see_other(f"/games/{desk.seen.game.id}/desk#chat")
