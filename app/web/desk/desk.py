"""The game master's desk: all their games, and one game."""

from typing import Annotated, Any, NamedTuple
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Depends, Query, Response

from app.engine.phrase import Phrase
from app.games import GAMES
from app.language import Voice
from app.rendering.story import sentence
from app.service.rulings.desk import Desk, desk_of, overview
from app.service.visitor_view import VisitorView
from app.store.destinations import Owner
from app.store.games import Game
from app.web.common.channel_forms import channel_forms
from app.web.common.pages import page
from app.web.common.visits import TheVisit, Visit

router = APIRouter()

_RULINGS_SHOWN = 5


class _Ruled(NamedTuple):
    sentence: Phrase
    reason: str


def _desk(visit: TheVisit, game_id: str) -> Desk:
    return desk_of(visit.site, visit.signed_in(), game_id)


TheDesk = Annotated[Desk, Depends(_desk)]


@router.get("/desk")
def all_games(
    visit: TheVisit, number: Annotated[int, Query(alias="page", ge=1, le=10**6)] = 1
) -> Response:
    return page(
        visit,
        "desk/overview",
        overview=overview(visit.site, visit.signed_in(), number),
        number=number,
        all_rules=GAMES,
        clock_of=lambda game: desk_voice(visit, game),
        here=f"/desk?page={number}",
    )


@router.get("/games/{game_id}/desk")
def one_game(visit: TheVisit, desk: TheDesk, ruled: bool = False) -> Response:
    return desk_page(visit, desk, ruled=ruled)


def desk_page(visit: Visit, desk: Desk, **values: Any) -> Response:
    seen = desk.seen
    return page(
        visit,
        "desk/game",
        voice=desk_voice(visit, seen.game),
        game=seen.game,
        seats=desk.seats,
        is_last_round=seen.turns.last_round,
        out=seen.turns.out,
        menu_of=desk.menu,
        rulings=_latest_rulings(seen),
        channels=channel_forms(visit.site, Owner(game_id=seen.game.id)),
        here=f"/games/{seen.game.id}/desk",
        **{"ruled": False, "fields": {}, "problems": {}, **values},
    )


def _latest_rulings(seen: VisitorView) -> list[_Ruled]:
    events = {event.entry: event for event in reversed(seen.seat_view.events)}
    latest = [events[entry] for entry in sorted(seen.rulings.keys() & events, reverse=True)]
    return [
        _Ruled(sentence(seen, event), seen.rulings[event.entry].reason)
        for event in latest[:_RULINGS_SHOWN]
    ]


def desk_voice(visit: Visit, game: Game) -> Voice:
    """The game master's language with the game's clock, on which typed times are read too."""
    return Voice(visit.voice().language, ZoneInfo(game.timezone))
