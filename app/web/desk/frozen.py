"""The page of a game that cannot be shown, on which its game master can cancel it."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.service.missing_games import why_frozen
from app.service.refusals import BadFields, Busy, busy_if_locked
from app.service.rulings.on_frozen import look_at_frozen
from app.service.rulings.on_game import Cancel
from app.service.rulings.ruling import rule
from app.web.common import cookies
from app.web.common.forms import SentFields
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit, Visit

router = APIRouter()


@router.post("/games/{game_id}/cancel")
def cancel(visit: TheVisit, game_id: str, fields: SentFields) -> Response:
    try:
        with busy_if_locked():
            rule(visit.site, visit.signed_in(), game_id, Cancel(reason=fields.get("reason", "")))
    except Busy as busy:
        return frozen_page(visit.request, game_id, status=503, fields=fields, notice=busy.reason)
    except BadFields as bad:
        return frozen_page(visit.request, game_id, status=422, fields=fields, problems=bad.problems)
    return see_other("/desk")


def frozen_page(request: Request, game_id: str, *, status: int, **form: object) -> Response:
    site = request.app.state.site
    visit = Visit(request, site, cookies.read(site, request, cookies.SESSION))
    # A link from a mail has not been traded for a cookie yet.
    claim = site.links.read_seat_token(request.path_params.get("token", ""))
    visitor = replace(visit.visitor, claim=claim) if claim else visit.visitor
    game, player, may_cancel = look_at_frozen(site, game_id, visitor)
    return page(
        visit,
        "desk/frozen",
        voice=player.voice(game.timezone) if player else visit.voice(game.language),
        status=status,
        game=game,
        reason=why_frozen(game).reason,
        cancel=Cancel if may_cancel else None,
        here=f"/games/{game_id}",
        **{"fields": {}, "problems": {}, "notice": None} | form,
    )
