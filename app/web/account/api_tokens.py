"""The page on which a person makes and revokes their API tokens."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.language import zone_name
from app.service.accounts import api_tokens
from app.service.refusals import BadFields
from app.web.common.pages import page, see_other, status_of
from app.web.common.visits import TheVisit, Visit

router = APIRouter(prefix="/profile/tokens")

Typed = Annotated[str, Form()]


@router.get("")
def show(visit: TheVisit, done: str = "") -> Response:
    return _page(visit, done=done)


@router.post("")
def make(
    visit: TheVisit, name: Typed = "", access: Typed = "", until: Typed = "", form_id: Typed = ""
) -> Response:
    """Answer with the page itself, since the token must not travel in an address."""
    person, typed = visit.signed_in(), {"name": name, "access": access, "until": until}
    try:
        secret, token = api_tokens.make(visit.site, person, name, access, until, form_id)
    except BadFields as bad:
        return _page(visit, fields=typed, problems=bad.problems, status=422)
    except Refusal as refusal:
        return _page(visit, fields=typed, notice=refusal.reason, status=status_of(refusal))
    return _page(visit, made=token, secret=secret)


@router.post("/revoke")
def revoke(visit: TheVisit, token: Typed = "") -> Response:
    api_tokens.revoke(visit.site, visit.signed_in().id, token)
    return see_other("/profile/tokens?done=revoked")


def _page(visit: Visit, **values: Any) -> Response:
    voice = visit.voice()
    usual: dict[str, Any] = {"fields": {"access": "play"}, "problems": {}, "done": ""}
    usual |= {"notice": None, "made": None}
    return page(
        visit,
        "account/tokens",
        here="/profile/tokens",
        tokens=api_tokens.tokens_of(visit.site, visit.signed_in().id),
        access_names=api_tokens.ACCESS_NAMES,
        zone=zone_name(voice.zone, voice.language),
        form_id=api_tokens.new_form_id(visit.site),
        **usual | values,
    )
