"""A player's notes."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.service.refusals import NotAllowed
from app.service.table import private_notes
from app.service.table.looking import come_to_table
from app.service.table.private_notes import SavedElsewhere
from app.service.visitor_view import VisitorView
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_page import address, tab_page

router = APIRouter(prefix="/games/{game_id}")


@router.get("/notes")
def read(visit: TheVisit, game_id: str, saved: str = "") -> Response:
    return _page(visit, come_to_table(visit.site, game_id, visit.visitor), is_saved=bool(saved))


@router.post("/notes")
def save(
    visit: TheVisit,
    game_id: str,
    text: Annotated[str, Form()] = "",
    based_on: Annotated[str | None, Form()] = None,
) -> Response:
    seen = come_to_table(visit.site, game_id, visit.visitor)
    try:
        private_notes.save(visit.site, seen, text, based_on)
    except NotAllowed:
        raise
    except SavedElsewhere as conflict:
        problems = {"text": conflict.reason}
        return _page(visit, seen, fields={"text": conflict.both}, problems=problems, status=409)
    except Refusal as refusal:
        fields = {"text": text} | ({"based_on": based_on} if based_on else {})
        return _page(visit, seen, fields=fields, problems={"text": refusal.reason}, status=422)
    return see_other(address(seen, "/notes", saved=1))


def _page(visit: Visit, seen: VisitorView, *, is_saved: bool = False, **values: Any) -> Response:
    notes = private_notes.read(visit.site, seen)
    return tab_page(
        visit,
        seen,
        "table/private_notes",
        here=address(seen, "/notes"),
        notes=notes,
        version=private_notes.version_of(visit.site, notes),
        longest_notes=private_notes.LONGEST_NOTES,
        is_saved=is_saved,
        **values,
    )
