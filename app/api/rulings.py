"""A game master's rulings: one route for every kind that the service declares."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body
from pydantic import Field

from app.api.callers import MayRun, TheSite
from app.api.declared import given, model_of
from app.api.problems import documented
from app.api.retries import RequestKey
from app.api.state import GameState, state_now
from app.service.rulings import RULINGS
from app.service.rulings.ruling import Ruling, rule

router = APIRouter(
    prefix="/api/v1",
    tags=["games"],
    responses=documented(400, 401, 403, 404, 409, 413, 422, 429, 503),
)


def _model(ruling: type[Ruling]) -> Any:
    more: dict[str, Any] = {"kind": (Literal[ruling.kind], ...), "__doc__": str(ruling.explanation)}
    if ruling.is_on_seat:
        more["seat"] = (str, Field(min_length=1))
    return model_of(ruling, ruling.__name__, **more)


_AnyRuling: Any = reduce(or_, map(_model, RULINGS.values()))


@router.post("/games/{game_id}/rulings")
def make_ruling(
    site: TheSite,
    caller: MayRun,
    game_id: str,
    sent: Annotated[_AnyRuling, Body(discriminator="kind")],
    key: RequestKey = "",
) -> GameState:
    """Rule on a game that you run, as at its desk. The ruling and its reason are public."""
    ruling = RULINGS[sent.kind]
    asked = ruling(
        **given(sent, ruling), seat=sent.seat.strip().upper() if ruling.is_on_seat else ""
    )
    rule(site, caller, game_id, asked, key and f"{caller.id} {key}")
    return state_now(site, game_id, caller)
