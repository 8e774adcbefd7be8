"""Starting a practice game against the computer."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.rules import Level
from app.service.creation import create_practice_game
from app.web.pages import see_other
from app.web.table_page import address
from app.web.visits import TheVisit

router = APIRouter()


@router.post("/practice")
def start(
    visit: TheVisit,
    game: Annotated[str, Form()],
    level: Annotated[Level, Form()] = "strong",
    form_id: Annotated[str, Form()] = "",
) -> Response:
    person, language = visit.signed_in(), visit.voice().language
    scene = create_practice_game(visit.site, person, game, level, language, request=form_id)
    return see_other(address(scene))
