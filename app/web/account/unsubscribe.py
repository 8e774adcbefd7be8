"""Choosing which mail to get: by the link in every game mail, or signed in."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.language import Voice
from app.service.notices import mail_choices
from app.store.people import Person
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit, Visit

router = APIRouter()

Ticked = Annotated[str, Form()]


@router.get("/unsubscribe/{token}")
def ask(visit: TheVisit, token: str) -> Response:
    return _page(visit, mail_choices.person_of(visit.site, token), is_saved=False)


@router.post("/unsubscribe/{token}")
def choose(
    visit: TheVisit, token: str, form: Ticked = "", mail: Ticked = "", invitations: Ticked = ""
) -> Response:
    """Also a mail program's one click (RFC 8058), which has no cookie and takes no redirect."""
    person = mail_choices.person_of(visit.site, token)
    may_invite = bool(invitations) if form else None
    mail_choices.choose(visit.site, person.id, mail=bool(mail), invitations=may_invite)
    return _page(visit, mail_choices.person_of(visit.site, token), is_saved=True)


@router.post("/profile/mail")
def choose_signed_in(visit: TheVisit, mail: Ticked = "", invitations: Ticked = "") -> Response:
    person = visit.signed_in()
    mail_choices.choose(visit.site, person.id, mail=bool(mail), invitations=bool(invitations))
    return see_other("/profile?done=mail#mail")


def _page(visit: Visit, reader: Person, *, is_saved: bool) -> Response:
    voice = visit.voice() if reader.language is None else Voice(reader.language)
    return page(visit, "account/unsubscribe", voice=voice, reader=reader, is_saved=is_saved)
