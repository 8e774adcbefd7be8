"""The front page, and the choice of language."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.language import Language
from app.service.people import choose_language
from app.service.scenes import games_of
from app.web import cookies
from app.web.pages import page, see_other
from app.web.visits import TheVisit

router = APIRouter()


@router.get("/")
def front(visit: TheVisit) -> Response:
    if visit.person is None:
        return page(visit, "front")
    return page(visit, "my_games", games=games_of(visit.site, visit.person.id))


@router.post("/language")
def switch_language(
    visit: TheVisit, language: Annotated[Language, Form()], back: Annotated[str, Form()] = "/"
) -> Response:
    if visit.person:
        choose_language(visit.site, visit.person.id, language)
    is_own_path = re.fullmatch(r"(/[\w.?=&-]+)+", back, re.ASCII)
    response = see_other(back if is_own_path else "/")
    cookies.set_cookie(visit.site, response, cookies.LANGUAGE, language, cookies.YEAR)
    return response
