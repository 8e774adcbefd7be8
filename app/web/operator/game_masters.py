"""The operator's list of game masters."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.phrase import Phrase
from app.engine.refusals import Refusal
from app.service import permissions
from app.service.accounts import people
from app.service.refusals import NotAllowed
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit, Visit

router = APIRouter(prefix="/game-masters")


@router.get("")
def everyone(visit: TheVisit, named: str = "") -> Response:
    return _list_page(visit, just_named=named)


@router.post("")
def name(visit: TheVisit, email: Annotated[str, Form()] = "") -> Response:
    operator = visit.signed_in()
    try:
        person = people.name_game_master(visit.site, operator, email)
    except NotAllowed:
        raise
    except Refusal as refusal:
        return _list_page(visit, typed=email, problem=refusal.reason)
    return see_other(f"/game-masters?named={person.id}")


@router.post("/{person_id}/remove")
def remove(visit: TheVisit, person_id: str) -> Response:
    people.remove_game_master(visit.site, visit.signed_in(), person_id)
    return see_other("/game-masters")


def _list_page(
    visit: Visit, *, just_named: str = "", typed: str = "", problem: Phrase | None = None
) -> Response:
    return page(
        visit,
        "operator/game_masters",
        status=422 if problem else 200,
        named=people.named_game_masters(visit.site, visit.signed_in()),
        listed=permissions.listed_game_masters(visit.site),
        is_listed=partial(permissions.is_listed_as_game_master, visit.site),
        just_named=just_named,
        fields={"email": typed},
        problems={"email": problem} if problem else {},
    )
