"""A game's page: the way in from a mail, the table, and playing."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Response
from fastapi.responses import FileResponse

from app.engine.phrase import _
from app.games import GAMES
from app.language import Language
from app.resources import game_file
from app.service.accounts.people import choose_language
from app.service.accounts.waiting_games import with_bookmark
from app.service.refusals import Busy, Conflict, NotAllowed, no_seat, no_such_game
from app.service.table import suggestions
from app.service.table.looking import come_to_table, look
from app.service.table.play import LONGEST_MOVE, MOST_MOVES_AT_ONCE, MoveRefused, play
from app.service.visitors import Visitor
from app.store.seats import Player
from app.web.common import cookies
from app.web.common.pages import go_back, see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_forms import Version
from app.web.table.table_page import address, table_page

router = APIRouter()

_PAGES = {"rules": "/rules", "away": "/seat", "plan": "/plan", "take-back": "/take-back"}

SentMoves = Annotated[str, Form(max_length=MOST_MOVES_AT_ONCE * LONGEST_MOVE)]


@router.get("/play/{token}/turn")
def open_link(
    visit: TheVisit, token: str, move: str = "", to: str = "", until: str = "", offer: str = ""
) -> Response:
    """Trade the link's token for a cookie, so that the address bar holds no secret."""
    claim = visit.site.links.read_seat_token(token)
    player = claim and look(visit.site, claim.game_id, Visitor(claim=claim)).player
    if not (claim and player):
        raise NotAllowed(_("This link is incomplete or no longer works. Try your newest mail."))
    path = f"/games/{claim.game_id}"
    query = {"seat": claim.seat} | ({"move": move[:32]} if move else {})
    query |= {"until": until[:12]} if until else {}
    query |= {"offer": offer[:2]} if offer else {}
    page = _PAGES.get(to, "")
    response = see_other(f"{path}{page}?{urlencode(query)}")
    name = cookies.SEAT_PREFIX + claim.seat
    cookies.set_cookie(visit.site, response, name, token, cookies.YEAR, path)
    return _bookmarking(visit, player, response)


@router.get("/games/{game_id}")
def table(visit: TheVisit, game_id: str, move: str = "") -> Response:
    seen = come_to_table(visit.site, game_id, visit.visitor)
    if seen.player is None:
        return table_page(visit, seen)
    if not move:
        # Also here, for a bookmark that was lost: two links opened at once overwrite each other's.
        page = table_page(visit, seen)
        is_by_link = visit.visitor.has_link_to(seen.player)
        return _bookmarking(visit, seen.player, page) if is_by_link else page
    if suggested := suggestions.by_link(visit.site, seen, move):
        return table_page(visit, seen, chosen=suggested.button.as_offer(), link=move)
    for offer in seen.seat_view.offers:
        if visit.site.links.move_tag(seen.player, seen.seat_view, offer.moves) == move:
            return table_page(visit, seen, chosen=offer)
    notice = _("That link was for an earlier moment, so nothing was played. This is the game now.")
    return table_page(visit, seen, notice=notice)


@router.get("/boards/{game}.css")
def board_styles(game: str) -> Response:
    if game not in GAMES:
        raise no_such_game()
    return FileResponse(game_file(GAMES[game], "board.css"), headers={"Cache-Control": "no-cache"})


@router.post("/games/{game_id}/moves")
def make_move(
    visit: TheVisit,
    game_id: str,
    version: Version,
    move: SentMoves,
    link: Annotated[str, Form(max_length=32)] = "",
) -> Response:
    """Play moves. `link` is the tag of the mailed button that led to them, if one did."""
    moves = move.split(";", MOST_MOVES_AT_ONCE)
    before = look(visit.site, game_id, visit.visitor) if link else None
    suggested = before and suggestions.by_link(visit.site, before, link)
    try:
        seen = play(visit.site, game_id, visit.visitor, version, moves)
    except (Busy, Conflict, MoveRefused) as refusal:
        seen = come_to_table(visit.site, game_id, visit.visitor)
        return table_page(visit, seen, notice=refusal.reason, status=status_of(refusal))
    if suggested:
        suggestions.confirm(visit.site, seen, suggested)
    return see_other(address(seen))


@router.post("/games/{game_id}/language")
def switch_language(
    visit: TheVisit,
    game_id: str,
    language: Annotated[Language, Form()],
    back: Annotated[str, Form()] = "",
) -> Response:
    seen = look(visit.site, game_id, visit.visitor)
    if seen.player is None or seen.player.person_id is None:
        raise no_seat()
    choose_language(visit.site, seen.player.person_id, language)
    return go_back(back, address(seen))


def _bookmarking(visit: Visit, player: Player, response: Response) -> Response:
    """Let the whole site know that this browser has the seat, whose own cookie is for one game."""
    old = visit.cookie(cookies.BOOKMARKS)
    if (new := with_bookmark(visit.site, old, player)) != old:
        cookies.set_cookie(visit.site, response, cookies.BOOKMARKS, new, cookies.YEAR)
    return response
