"""The front page, a person's own games, and the choice of language."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from fastapi.responses import FileResponse, RedirectResponse

from app.games import GAMES
from app.language import Language
from app.resources import game_file
from app.service.accounts.my_games import games_of
from app.service.accounts.people import choose_language
from app.service.accounts.sign_in import own_path
from app.service.leagues.standings import leagues_of
from app.service.refusals import no_such_game
from app.service.upkeep import health
from app.store.game_lists import GameGroup
from app.web.common import cookies, typed_text
from app.web.common.pages import go_back, page
from app.web.common.visits import TheVisit, Visit

router = APIRouter()


@router.get("/")
def front(visit: TheVisit) -> Response:
    if visit.person is None:
        return page(visit, "home/front", all_rules=GAMES)
    return _my_games(visit, None, 1)


@router.get("/my-games/{group}")
def one_group(
    visit: TheVisit,
    group: GameGroup,
    number: Annotated[int, Query(alias="page", ge=1, le=10**6)] = 1,
) -> Response:
    return _my_games(visit, group, number)


@router.get("/covers/{game}.svg")
def cover(game: str) -> Response:
    if game not in GAMES:
        raise no_such_game()
    return FileResponse(
        game_file(GAMES[game], "cover.svg"), headers={"Cache-Control": "max-age=86400"}
    )


@router.post("/language")
def switch_language(
    visit: TheVisit, language: Annotated[Language, Form()], back: Annotated[str, Form()] = "/"
) -> Response:
    return keep_language(visit, language, go_back(back, "/"))


@router.post("/language/{language}")
def switch_language_in_form(visit: TheVisit, language: Language, back: str = "/") -> Response:
    """Switch language, and have the browser send the form on to its own page."""
    page = own_path(back)
    again = RedirectResponse(f"{page}{'&' if '?' in page else '?'}{typed_text.MARK}", 307)
    return keep_language(visit, language, again)


def keep_language(visit: Visit, language: Language, response: Response) -> Response:
    """Keep the visitor's choice of language, for their person and in their browser."""
    if visit.person:
        choose_language(visit.site, visit.person.id, language)
    cookies.set_cookie(visit.site, response, cookies.LANGUAGE, language, cookies.YEAR)
    return response


def _my_games(visit: Visit, group: GameGroup | None, number: int) -> Response:
    """One page of one group, or else the start of each."""
    language = visit.voice().language
    return page(
        visit,
        "home/my_games",
        groups=games_of(visit.site, visit.signed_in().id, [group] if group else GameGroup, number),
        leagues=[] if group else leagues_of(visit.site, visit.signed_in().id),
        number=number,
        health=health.report(visit.site) if visit.signed_in().is_operator else None,
        is_overview=group is None,
        all_rules=GAMES,
        form_id=secrets.token_hex(8),
        voice_at=lambda game: visit.voice(language, game.timezone),
        here=f"/my-games/{group}?page={number}" if group else "/",
    )
