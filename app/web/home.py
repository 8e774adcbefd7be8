"""The front page, and the choice of language."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.language import Language
from app.service.people import choose_language
from app.service.scenes import games_of
from app.web import cookies
from app.web.pages import go_back, page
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
    response = go_back(back, "/")
    cookies.set_cookie(visit.site, response, cookies.LANGUAGE, language, cookies.YEAR)
    return response
