"""Trying a game with no address. The pages are those of a stored game."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.language import Language
from app.service.starting import try_out
from app.service.table.play import MOST_MOVES_AT_ONCE
from app.service.visitor_view import VisitorView
from app.web import home
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.rules import rules_page
from app.web.table.history import log_page, recap_page
from app.web.table.play import SentMoves
from app.web.table.table_page import address, table_page

router = APIRouter(prefix="/try/{game}")


@router.get("")
def table(visit: TheVisit, game: str, at: str = "") -> Response:
    if not at:
        return see_other(f"/try/{game}?at={try_out.start(visit.site, game)}")
    return table_page(visit, _look(visit, game, at))


@router.post("/moves")
def make_move(visit: TheVisit, game: str, at: str, move: SentMoves) -> Response:
    try:
        token = try_out.play(visit.site, game, at, move.split(";", MOST_MOVES_AT_ONCE))
    except Refusal as refusal:
        return table_page(visit, _look(visit, game, at), notice=refusal.reason, status=422)
    return see_other(f"/try/{game}?at={token}")


@router.get("/log")
def log(visit: TheVisit, game: str, at: str) -> Response:
    return log_page(visit, _look(visit, game, at))


@router.get("/recap")
def recap(visit: TheVisit, game: str, at: str, step: int = 0, play: bool = False) -> Response:
    return recap_page(visit, _look(visit, game, at), step, is_playing=play)


@router.get("/rules")
def rules(visit: TheVisit, game: str, at: str) -> Response:
    return rules_page(visit, _look(visit, game, at))


@router.post("/language")
def switch_language(
    visit: TheVisit, game: str, at: str, language: Annotated[Language, Form()]
) -> Response:
    return home.keep_language(visit, language, see_other(address(_look(visit, game, at))))


def _look(visit: Visit, game: str, token: str) -> VisitorView:
    return try_out.look(visit.site, game, token, visit.voice())
