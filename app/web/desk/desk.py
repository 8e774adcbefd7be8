"""The game master's desk: all their games, one game, and a form for each ruling."""

from contextlib import suppress
from typing import Annotated, Any, NamedTuple
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Depends, Query, Response

from app.engine.entries import NoteKind
from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.games import GAMES
from app.language import Voice
from app.rendering.story import sentence
from app.service.channels import webhooks
from app.service.refusals import BadFields, Conflict, NotFound, TooOften
from app.service.rulings.context import AlreadyRuled
from app.service.rulings.desk import Desk, desk_of, overview
from app.service.visitor_view import VisitorView
from app.store.desk import DeskSeat
from app.store.games import Game
from app.web.common.forms import Fields, SentFields
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit, Visit
from app.web.desk import desk_form
from app.web.desk.desk_form import TIMED
from app.web.desk.desk_menu import ON_A_SEAT, Action, game_menu, seat_menu

router = APIRouter()

_RULINGS_SHOWN = 5


class _Ruled(NamedTuple):
    sentence: Phrase
    reason: str
    was_refused: bool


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
        clock_of=lambda game: _voice(visit, game),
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
        voice=_voice(visit, seen.game),
        game=seen.game,
        chairs=desk.chairs,
        is_last_round=seen.turns.last_round,
        game_menu=game_menu(desk),
        seat_menus={seat: seat_menu(desk, chair) for seat, chair in desk.chairs.items()},
        rulings=_latest_rulings(seen),
        webhook=webhooks.standing(visit.site, desk),
        here=f"/games/{seen.game.id}/desk",
        **{"ruled": False, "fields": {}, "problems": {}, **values},
    )


@router.get("/games/{game_id}/desk/{action}")
def form(visit: TheVisit, desk: TheDesk, action: Action, seat: str = "") -> Response:
    chair = _chair(desk, action, seat)
    menu = seat_menu(desk, chair) if chair else game_menu(desk)
    if action not in menu or menu[action]:
        # As after going back from a ruling. The desk says how things stand now.
        return see_other(f"/games/{desk.seen.game.id}/desk")
    return _form_page(visit, desk, action, chair, desk_form.blank_form(desk, action, chair))


@router.post("/games/{game_id}/desk/{action}")
def rule(
    visit: TheVisit,
    desk: TheDesk,
    action: Action,
    fields: SentFields,
    seat: str = "",
) -> Response:
    site, game, chair = visit.site, desk.seen.game, _chair(desk, action, seat)
    try:
        moment = None
        if action in TIMED and not (moment := desk_form.echoed_moment(fields, game, site.clock())):
            echoed = desk_form.with_echo(fields, game, site.clock())
            return _form_page(visit, desk, action, chair, echoed)
        order = desk_form.order_of(site, visit.signed_in(), game, fields)
        with suppress(AlreadyRuled):
            desk_form.carry_out(site, order, action, seat, fields, moment)
    except Refusal as refusal:
        # A refused move is in the log too, so the next try must not pass for a double tap.
        return _form_page(
            visit, desk, action, chair, {**fields, **desk_form.new_form_id()}, refusal
        )
    return see_other(f"/games/{game.id}/desk?ruled=1")


def _form_page(
    visit: Visit,
    desk: Desk,
    action: Action,
    chair: DeskSeat | None,
    fields: Fields,
    refusal: Refusal | None = None,
) -> Response:
    game = desk.seen.game
    problems: dict[str, Phrase] = dict(refusal.problems) if isinstance(refusal, BadFields) else {}
    statuses: dict[type, int] = {Conflict: 409, TooOften: 429}
    return page(
        visit,
        "desk/ruling",
        voice=_voice(visit, game),
        status=statuses.get(type(refusal), 422) if refusal else 200,
        game=game,
        action=action,
        chair=chair,
        is_timed=action in TIMED,
        echo=desk_form.echoed_moment(fields, game, visit.site.clock()) if action in TIMED else None,
        fields=fields,
        problems=problems,
        refusal=refusal.reason if refusal and not problems else None,
        here=f"/games/{game.id}/desk/{action}" + (f"?seat={chair.seat}" if chair else ""),
    )


def _chair(desk: Desk, action: Action, seat: str) -> DeskSeat | None:
    if action not in ON_A_SEAT:
        return None
    if seat not in desk.chairs:
        raise NotFound(_("There is no seat {seat}.", seat=seat[:10]))
    return desk.chairs[seat]


def _latest_rulings(seen: VisitorView) -> list[_Ruled]:
    events = {event.entry: event for event in reversed(seen.seat_view.events)}
    latest = [events[entry] for entry in sorted(seen.rulings.keys() & events, reverse=True)]
    return [
        _Ruled(
            sentence(seen, event),
            seen.rulings[event.entry].reason,
            event.kind == NoteKind.MOVE_REFUSED,
        )
        for event in latest[:_RULINGS_SHOWN]
    ]


def _voice(visit: Visit, game: Game) -> Voice:
    """On the game's clock, in which typed times are read too."""
    return Voice(visit.voice().language, ZoneInfo(game.timezone))
