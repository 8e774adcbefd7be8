"""A game's state as JSON, for `turnpost replay` and the API."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, Field

from app.engine.scores import Placing
from app.engine.seat_view import SeatView
from app.engine.turns import Seat


class SeatState(BaseModel):
    seat: str
    name: str
    turns: int = Field(description="The turns that this seat has finished.")
    score: int = Field(description="The score if the game ended now.")


class SeatResult(BaseModel):
    seat: str
    score: int
    rank: int
    points: float = Field(description="League points.")


class State(BaseModel):
    game: str
    status: str = Field(examples=["waiting", "playing", "paused", "finished", "cancelled"])
    version: int = Field(description="The log's entries, as far as the caller may see them.")
    you: str | None = Field(description="The caller's seat.")
    awaited: list[str] = Field(description="The seats that may move now, in seat order.")
    to_move: str | None = Field(description="The caller's seat if awaited, else the first that is.")
    round: int
    last_round: bool
    commitment: str = Field(description="SHA-256 of the secret behind every shuffle.")
    seats: list[SeatState]
    view: Any
    legal_moves: list[str] = Field(description="Empty unless the caller is on turn.")
    result: list[SeatResult] | None = Field(description="In seat order, once the game is over.")


def results_of(placings: Sequence[Placing] | None) -> list[SeatResult] | None:
    return None if placings is None else [SeatResult(**placing._asdict()) for placing in placings]


def state_fields(seat_view: SeatView, names: Mapping[Seat, str], commitment: str) -> dict[str, Any]:
    turns = seat_view.turns
    return {
        "game": seat_view.rules.name,
        "status": "finished" if turns.over else "playing",
        "version": seat_view.version,
        "you": seat_view.seat,
        "awaited": turns.awaited,
        "to_move": seat_view.seat if seat_view.seat in turns.awaited else turns.to_move,
        "round": turns.round,
        "last_round": turns.last_round,
        "commitment": commitment,
        "seats": [
            {
                "seat": seat,
                "name": name,
                "turns": turns.finished_by(seat),
                "score": seat_view.scores[seat],
            }
            for seat, name in names.items()
        ],
        "view": seat_view.view,
        "legal_moves": seat_view.legal_moves,
        "result": results_of(seat_view.result),
    }
