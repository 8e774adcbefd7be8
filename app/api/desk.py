"""A game's desk: its players' addresses and mail, and the rulings that apply."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from app.api.callers import MayRun, TheSite
from app.api.problems import documented
from app.service.rulings.desk import Desk, desk_of
from app.store import seats
from app.store.desk import MailState

router = APIRouter(
    prefix="/api/v1", tags=["games"], responses=documented(401, 403, 404, 409, 422, 503)
)


class DeskSeat(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    seat: str
    name: str
    email: str | None
    state: seats.SeatState
    missed: int = Field(description="How many turns in a row ran out of time.")
    is_used: bool = Field(description="Whether its player has come to the table.")
    is_unsubscribed: bool
    bounced_at: datetime | None
    mail: MailState | None = Field(description="What became of the last mail to its player.")
    mail_at: datetime | None
    mail_problem: str | None
    needs_attention: bool


class GameDesk(BaseModel):
    seats: list[DeskSeat]
    rulings: list[str] = Field(description="The kinds of ruling on the game that apply now.")
    seat_rulings: dict[str, list[str]] = Field(description="Those on each seat.")


@router.get("/games/{game_id}/desk")
def read_desk(site: TheSite, caller: MayRun, game_id: str) -> GameDesk:
    """The desk of a game that you run. It shows no card."""
    desk = desk_of(site, caller, game_id)
    return GameDesk(
        seats=[DeskSeat.model_validate(each) for each in desk.seats.values()],
        rulings=_kinds(desk, ""),
        seat_rulings={seat: _kinds(desk, seat) for seat in desk.seats},
    )


def _kinds(desk: Desk, seat: str) -> list[str]:
    return [item.kind for item in desk.menu(seat) if item.kind]
