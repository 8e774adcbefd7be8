"""Creating a game in the browser."""

import secrets
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.engine.phrase import Phrase
from app.games import GAMES
from app.language import Voice
from app.service.creation import create_game
from app.service.people import require_game_master
from app.service.plans import DEFAULT_MISSED_LIMIT, DEFAULT_TIMEZONE, DEFAULT_TURN_LIMIT
from app.service.refusals import BadFields
from app.service.rematch import rematch_of
from app.web.game_form import MOST_PLAYERS, Fields, as_fields, echo_key, read_form, was_echoed
from app.web.pages import page, see_other
from app.web.timezones import timezones
from app.web.visits import TheVisit, Visit

router = APIRouter(prefix="/games/new")


async def _fields(request: Request) -> Fields:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


@router.get("")
def form(visit: TheVisit, rematch: str = "") -> Response:
    master, voice = visit.signed_in(), visit.voice()
    require_game_master(visit.site, master)
    fields = {
        "game": next(iter(GAMES)),
        "language": voice.language,
        "timezone": master.timezone or DEFAULT_TIMEZONE,
        "turn_limit": voice.say(DEFAULT_TURN_LIMIT),
        "form_id": secrets.token_hex(8),
    }
    if rematch:
        fields |= as_fields(rematch_of(visit.site, master, rematch), voice)
    return _form_page(visit, fields)


@router.post("")
def create(visit: TheVisit, fields: Annotated[Fields, Depends(_fields)]) -> Response:
    master = visit.signed_in()
    require_game_master(visit.site, master)
    try:
        plan = read_form(fields, visit.site.clock())
    except BadFields as bad:
        if "deadline" in bad.problems and was_echoed(fields):
            # The echoed moment has passed meanwhile, but "in 2 hours" can be read afresh.
            return create(visit, {**fields, "echoed_for": ""})
        return _form_page(visit, fields, bad.problems)
    if plan.deadline and not was_echoed(fields):
        echo = Voice(visit.voice().language, plan.zone).say(plan.deadline)
        echoed = {
            "echoed_for": echo_key(fields),
            "echoed_at": plan.deadline.isoformat(),
            "echo": echo,
        }
        return _form_page(visit, {**fields, **echoed}, confirming=True)
    scene = create_game(visit.site, master, plan, request=repr(sorted(fields.items())))
    return see_other(f"/games/{scene.game.id}")


def _form_page(
    visit: Visit,
    fields: Fields,
    problems: Mapping[str, Phrase] | None = None,
    *,
    confirming: bool = False,
) -> Response:
    return page(
        visit,
        "new_game",
        status=422 if problems else 200,
        fields=fields,
        echo=fields.get("echo", "") if was_echoed(fields) else "",
        all_rules=GAMES.values(),
        missed_limit=DEFAULT_MISSED_LIMIT,
        rows=range(MOST_PLAYERS),
        timezones=timezones(),
        problems=problems or {},
        confirming=confirming,
    )
