"""The caller's plan for their next turn."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field, StringConstraints

from app.api.callers import MayPlay, MayRead, TheSite
from app.api.declared import Sent
from app.api.problems import documented
from app.engine.plans import BadPlan
from app.engine.refusals import Refusal
from app.service.refusals import no_seat
from app.service.site import Site
from app.service.table import plans
from app.service.table.looking import look
from app.service.table.play import LONGEST_MOVE, MOST_MOVES_AT_ONCE
from app.service.visitors import Visitor

router = APIRouter(
    prefix="/api/v1/games/{game_id}/plan",
    tags=["games"],
    responses=documented(401, 403, 404, 409, 422, 503),
)


class NewPlan(Sent):
    moves: list[Annotated[str, StringConstraints(max_length=LONGEST_MOVE)]] = Field(
        max_length=MOST_MOVES_AT_ONCE, examples=[["draw", "draw"]]
    )
    version: int | None = Field(
        None,
        ge=0,
        strict=True,
        description="The `version` of the state that you chose them in. It ties them to one turn.",
    )


class KeptPlan(BaseModel):
    moves: list[str] = Field(description="Empty if there is no plan.")
    outcome: str | None = Field(description="In a turn that a plan did not finish: why not.")


@router.get("")
def read_plan(site: TheSite, caller: MayRead, game_id: str) -> KeptPlan:
    """The caller's plan. Nobody else can tell that there is one."""
    return _plan(site, game_id, Visitor(caller))


@router.put("", responses=documented(400, 413))
def leave_plan(site: TheSite, caller: MayPlay, game_id: str, sent: NewPlan) -> KeptPlan:
    """Leave moves for your next turn, in the place of any earlier plan.

    They are played when the turn comes, if all are still legal and what they name is unchanged.
    """
    try:
        plans.leave(site, game_id, Visitor(caller), sent.moves, sent.version)
    except BadPlan as bad:
        raise Refusal(bad.in_full) from None
    return _plan(site, game_id, Visitor(caller))


@router.delete("")
def drop_plan(site: TheSite, caller: MayPlay, game_id: str) -> KeptPlan:
    """Remove the plan, if there is one."""
    plans.drop(site, game_id, Visitor(caller))
    return _plan(site, game_id, Visitor(caller))


def _plan(site: Site, game_id: str, visitor: Visitor) -> KeptPlan:
    if (player := look(site, game_id, visitor).player) is None:
        raise no_seat()
    plan = player.plan
    return KeptPlan(
        moves=plan["moves"] if plan else [], outcome=plan.get("outcome") if plan else None
    )
