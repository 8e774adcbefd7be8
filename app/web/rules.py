"""The rules of a game: as they are by default, and as they are at one table."""

from fastapi import APIRouter, Response

from app.engine.options import read_options
from app.games import GAMES, find_rules
from app.service.refusals import no_such_game
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
from app.web.common.pages import page
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_page import address, game_page

router = APIRouter()


@router.get("/rules/{game}")
def default_rules(visit: TheVisit, game: str) -> Response:
    if game not in GAMES:
        raise no_such_game()
    rules = GAMES[game]
    return page(
        visit,
        "rules/page",
        rules=rules,
        options=read_options(rules.options, {}),
        game=None,
        other_games=[other for other in GAMES.values() if other is not rules],
    )


@router.get("/games/{game_id}/rules")
def rules_at_table(visit: TheVisit, game_id: str) -> Response:
    return rules_page(visit, look(visit.site, game_id, visit.visitor))


def rules_page(visit: Visit, seen: VisitorView) -> Response:
    game = seen.game
    return game_page(
        visit,
        seen,
        "rules/page",
        rules=find_rules(game.game, game.rules_version),
        options=game.options,
        sight=seen.seat_view,
        game=game,
        table_address=address(seen),
        here=address(seen, "/rules"),
    )
