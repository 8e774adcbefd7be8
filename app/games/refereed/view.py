"""What one viewer sees of a refereed game. What is private stays so when the game is over."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.engine.rules import Viewpoint
from app.engine.turns import Seat
from app.games.refereed.table import Draw, Round, Table


@dataclass(frozen=True)
class RoundView:
    number: int
    question: str
    is_private: bool
    is_closed: bool
    messages: Mapping[Seat, str]
    answers: Mapping[Seat, str | None]
    """Those that the viewer may see. A seat that gave no answer has None."""
    points: Mapping[Seat, int] | None
    comment: str | None


@dataclass(frozen=True)
class DrawView:
    round: int
    """How many questions had been asked."""
    seat: Seat | None
    dice: str
    """Empty for a list."""
    reason: str | None = None
    faces: tuple[int, ...] = ()
    total: int | None = None
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class RefereedView:
    seat: Seat | None
    rules_text: str | None
    question: str | None
    """The one that is open."""
    rounds: tuple[RoundView, ...]
    draws: tuple[DrawView, ...]


def view_of(table: Table, viewpoint: Viewpoint) -> RefereedView:
    rounds = tuple(_round(n, each, viewpoint) for n, each in enumerate(table.rounds, start=1))
    question = rounds[-1].question if rounds and not rounds[-1].is_closed else None
    draws = tuple(_draw(each, viewpoint) for each in table.draws)
    return RefereedView(viewpoint.seat, table.rules_text, question, rounds, draws)


def _is_for(seat: Seat | None, viewpoint: Viewpoint) -> bool:
    return viewpoint.is_referee or seat in (None, viewpoint.seat)


def _round(number: int, round: Round, viewpoint: Viewpoint) -> RoundView:
    # Until the round closes, the engine keeps each answer on its own seat's copy of the board.
    answers = {
        seat: answer
        for seat, answer in round.answers.items()
        if answer is None or not round.is_private or _is_for(seat, viewpoint)
    }
    return RoundView(
        number=number,
        question=round.question,
        is_private=round.is_private,
        is_closed=len(round.answers) == len(viewpoint.turns.seats),
        messages={seat: text for seat, text in round.messages.items() if _is_for(seat, viewpoint)},
        answers=answers,
        points=round.points,
        comment=round.comment,
    )


def _draw(draw: Draw, viewpoint: Viewpoint) -> DrawView:
    if _is_for(draw.seat, viewpoint):
        return DrawView(**draw._asdict())
    if viewpoint.cards_open:  # The secret is public by now, and the faces follow from it.
        return DrawView(draw.round, draw.seat, draw.dice, None, draw.faces, draw.total)
    return DrawView(draw.round, draw.seat, draw.dice)
