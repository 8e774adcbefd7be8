"""Asking for another mail address, and confirming it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.service.accounts import new_address, sign_in
from app.service.accounts.new_address import PATH
from app.service.notices.account_mails import LINK_LIFE
from app.service.refusals import NotSignedIn
from app.store.credentials import TokenKind
from app.web.account.profile import profile_page
from app.web.account.sign_in import with_session
from app.web.common import cookies
from app.web.common.pages import page, see_other, status_of
from app.web.common.visits import TheVisit, Visit

router = APIRouter()

_COOKIE = "new-address"


@router.post("/profile/address")
def ask(visit: TheVisit, email: Annotated[str, Form()] = "") -> Response:
    person = visit.signed_in()
    try:
        new_address.ask(visit.site, person, email, visit.voice().language)
    except Refusal as refusal:
        status = status_of(refusal)
        return profile_page(visit, {"email": email}, {"email": refusal.reason}, status=status)
    return see_other("/profile#address")


@router.post("/profile/address/cancel")
def cancel(visit: TheVisit) -> Response:
    new_address.cancel(visit.site, visit.signed_in().id)
    return see_other("/profile#address")


@router.get(PATH + "/{token}")
def open_link(visit: TheVisit, token: str) -> Response:
    """Mail scanners open links too, so only the button on the next page uses this one up."""
    if sign_in.holder(visit.site, TokenKind.NEW_ADDRESS, token) is None:
        return _link_is_spent(visit)
    response = see_other(PATH)
    cookies.set_cookie(visit.site, response, _COOKIE, token, LINK_LIFE, PATH)
    return response


@router.get(PATH)
def offer(visit: TheVisit) -> Response:
    holder = sign_in.holder(visit.site, TokenKind.NEW_ADDRESS, visit.cookie(_COOKIE))
    email = new_address.unconfirmed(visit.site, holder.id) if holder else None
    if email is None:
        return _link_is_spent(visit)
    return page(visit, "account/new_address", holder=holder, email=email)


@router.post(PATH)
def confirm(visit: TheVisit) -> Response:
    token = visit.cookie(_COOKIE)
    try:
        session = new_address.confirm(visit.site, token, visit.voice().language)
    except NotSignedIn:
        return _link_is_spent(visit)
    response = see_other("/profile?done=address#address")
    cookies.delete_cookie(visit.site, response, _COOKIE, PATH)
    return with_session(visit, response, session)


def _link_is_spent(visit: Visit) -> Response:
    """Someone who is signed in is shown which address holds: they may have pressed twice."""
    if visit.person is None:
        raise new_address.link_is_spent()
    return see_other("/profile?done=spent-link#address")
