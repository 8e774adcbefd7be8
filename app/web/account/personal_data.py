"""Downloading one's data, signing out everywhere, and being erased."""

import json
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.encoders import jsonable_encoder

from app.service.accounts import personal_data, sign_in
from app.web.common import cookies
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit

router = APIRouter(prefix="/profile")


@router.get("/data")
def download(visit: TheVisit) -> Response:
    data = jsonable_encoder(personal_data.download(visit.site, visit.signed_in()))
    return Response(
        json.dumps(data, indent=1, ensure_ascii=False),
        media_type="application/json; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="turnpost.json"'},
    )


@router.post("/sign-out-everywhere")
def sign_out_everywhere(visit: TheVisit) -> Response:
    sign_in.revoke_tokens(visit.site, visit.signed_in().id)
    return cookies.ending_session(visit.site, see_other("/"))


@router.post("/erase")
def erase(visit: TheVisit, sure: Annotated[str, Form()] = "") -> Response:
    person = visit.signed_in()
    if not sure:
        left = personal_data.handovers(visit.site, person)
        return page(visit, "account/erase", is_done=False, here="/profile", handovers=left)
    personal_data.erase(visit.site, person)
    done = page(visit, "account/erase", is_done=True, here="/", person=None, is_game_master=False)
    return cookies.ending_session(visit.site, done)
