"""Talking at the table, and keeping notes."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.service.refusals import NotAllowed
from app.service.site import Site
from app.service.table import talk
from app.service.table.scenes import Scene, come_to_table
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_page import address, table_page

router = APIRouter(prefix="/games/{game_id}")


@router.post("/talk")
def say(visit: TheVisit, game_id: str, text: Annotated[str, Form()] = "") -> Response:
    return _write(visit, game_id, "talk", talk.say, text)


@router.post("/notes")
def save_notes(visit: TheVisit, game_id: str, text: Annotated[str, Form()] = "") -> Response:
    return _write(visit, game_id, "notes", talk.save_notes, text)


def _write(
    visit: Visit, game_id: str, section: str, write: Callable[[Site, Scene, str], None], text: str
) -> Response:
    scene = come_to_table(visit.site, game_id, visit.visitor)
    try:
        write(visit.site, scene, text)
    except NotAllowed:
        raise
    except Refusal as refusal:
        status = status_of(refusal)
        return table_page(
            visit, scene, notice=refusal.reason, unsent={section: text}, status=status
        )
    return see_other(f"{address(scene)}#{section}")
