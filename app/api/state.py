"""A stored game's state, as the API answers with it."""

from datetime import datetime
from typing import Any

from pydantic import Field

from app.api.declared import GameView
from app.engine.rules import Level
from app.records.state import State, state_fields
from app.service.site import Site
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.store.people import Person


class GameState(State):
    id: str
    url: str = Field(description="The public table.")
    title: str
    deadline: datetime | None
    turn_due: datetime | None = Field(
        description="The caller's if awaited, else the latest of the awaited seats."
    )
    computer: dict[str, Level] = Field(description="The seats that the computer plays now.")
    reserves: dict[str, float] = Field(description="The seconds of reserve that each person has.")
    away_until: dict[str, datetime] = Field(description="The seats with a date of return.")
    invited: list[str] = Field(description="The seats that have yet to accept their invitation.")
    open_seats: list[str] = Field(description="The seats that anyone can claim.")
    resigned: list[str]
    eliminated: list[str] = Field(description="The seats that the rules have put out of the game.")
    league: str | None = Field(description="The id of the league that it counts for.")
    view: GameView = Field(description="The table as the caller may see it.")
    idle_until: datetime | None = Field(
        description="While everyone is away: until when the game waits at the most."
    )


def game_state(site: Site, seen: VisitorView) -> GameState:
    game = seen.game
    fields: dict[str, Any] = state_fields(seen.seat_view, seen.names, game.commitment) | {
        "status": game.status,
        "awaited": seen.awaited,
        "to_move": next(iter(seen.seats_on_turn), None),
        "you": seen.player.seat if seen.player else None,
    }
    if game.started_at is None:
        # The cards are dealt already, and nobody may know of them yet.
        view = fields["view"] if seen.seat_view.rules.is_refereed else {}
        fields |= {"view": view, "seats": [seat | {"score": 0} for seat in fields["seats"]]}
    return GameState(
        id=game.id,
        url=site.links.game(game.id),
        title=game.title,
        deadline=game.deadline,
        turn_due=None if game.status == "paused" else seen.turn_due,
        computer=dict(seen.levels),
        reserves={seat: left.total_seconds() for seat, left in seen.reserves.items()},
        away_until=dict(seen.away_until),
        idle_until=game.idle_until,
        invited=[seat for seat, state in seen.states.items() if state == "invited"],
        open_seats=[seat for seat, state in seen.states.items() if state == "open"],
        resigned=sorted(seen.turns.resigned),
        eliminated=sorted(set(seen.turns.out) - set(seen.turns.resigned)),
        league=game.league_id,
        **fields,
    )


def state_now(site: Site, game_id: str, caller: Person) -> GameState:
    return game_state(site, look(site, game_id, Visitor(caller)))
