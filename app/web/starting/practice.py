"""Starting a practice game against the computer."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.rules import Level
from app.service.starting.creation import create_practice_game
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit
from app.web.table.table_page import address

router = APIRouter()


@router.post("/practice")
def start(
    visit: TheVisit,
    game: Annotated[str, Form()],
    level: Annotated[Level, Form()] = "strong",
    form_id: Annotated[str, Form()] = "",
) -> Response:
    person, language = visit.signed_in(), visit.voice().language
    seen = create_practice_game(visit.site, person, game, level, language, request=form_id)
    return see_other(address(seen))
