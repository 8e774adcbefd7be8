"""Talking at the table."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Response

from app.service.table import talk
from app.service.table.looking import come_to_table
from app.service.visitor_view import VisitorView
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_forms import refusal_of
from app.web.table.table_page import address, tab_page

router = APIRouter(prefix="/games/{game_id}")


@router.get("/talk")
def read(
    visit: TheVisit, game_id: str, before: Annotated[int | None, Query(ge=0, lt=2**63)] = None
) -> Response:
    return _page(visit, come_to_table(visit.site, game_id, visit.visitor), before)


@router.post("/talk")
def say(
    visit: TheVisit,
    game_id: str,
    text: Annotated[str, Form()] = "",
    after: Annotated[int | None, Form(ge=0, lt=2**63)] = None,
) -> Response:
    seen = come_to_table(visit.site, game_id, visit.visitor)
    send = partial(talk.say, visit.site, seen, text, after)
    back = address(seen, "/talk" if seen.game.started_at else "")
    return refusal_of(visit, game_id, send, {"text": text}, _page) or see_other(f"{back}#talk-form")


def _page(visit: Visit, seen: VisitorView, before: int | None = None, **values: Any) -> Response:
    return tab_page(
        visit,
        seen,
        "table/talk_page",
        here=address(seen, "/talk", **({} if before is None else {"before": before})),
        talk=talk.read(visit.site, seen, before),
        is_newest=before is None,
        longest_remark=talk.LONGEST_REMARK,
        **values,
    )
