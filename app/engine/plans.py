"""Trying out a seat's next turn from what it can see, and checking a plan when that turn comes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.engine.batch import play_batch
from app.engine.match import Match
from app.engine.moves import AUTO, UNDO, Move, Offer, read_command
from app.engine.phrase import Phrase, _
from app.engine.position import Position
from app.engine.refusals import IllegalMove, Refusal
from app.engine.rules import AnyRules
from app.engine.seat_view import SeatView
from app.engine.step import Step
from app.engine.turns import Seat


class BadPlan(Refusal):
    """One of a plan's moves cannot be played. `index` counts from 0."""

    def __init__(self, reason: Phrase, index: int) -> None:
        super().__init__(reason)
        self.index = index

    @property
    def in_full(self) -> Phrase:
        return _("Move {number} cannot be planned. {why}", number=self.index + 1, why=self.reason)


class PlanTrial(NamedTuple):
    """A plan as far as it has been tried."""

    position: Position | None
    """None for a game without a planner."""
    moves: tuple[str, ...] = ()
    """In their canonical form."""
    named: tuple[Mapping[str, Phrase], ...] = ()
    """What each move is about."""
    is_whole: bool = False
    """Whether the moves are known to end the turn."""

    @property
    def basis(self) -> list[list[str]]:
        """What has to stay the same, as JSON values."""
        return [sorted(each) for each in self.named]


def try_plan(seat_view: SeatView, moves: Sequence[str]) -> PlanTrial:
    """Try moves in the seat's next turn, as if nobody moved before it. Raises `BadPlan`.

    No hidden card decides the outcome, or a plan would be a way to peek.
    """
    trial = PlanTrial(seat_view.foreseen)
    for index, text in enumerate(moves):
        try:
            trial = _tried(seat_view.rules, trial, seat_view.seat or "", text)
        except Refusal as refusal:
            raise BadPlan(refusal.reason, index) from None
    return trial


def check_plan(
    match: Match, seat: Seat, moves: Sequence[str], basis: Sequence[Sequence[str]]
) -> None:
    """Raise `BadPlan` unless an awaited seat can play all the moves as they were meant."""
    if match.rules.planner is None:
        _check_without_planner(match, seat, moves)
    check_on_board(SeatView(match, seat), moves, basis)


def check_on_board(
    seat_view: SeatView, moves: Sequence[str], basis: Sequence[Sequence[str]]
) -> None:
    """Raise `BadPlan` if the plan does not fit the table as it is now."""
    for index, named in enumerate(try_plan(seat_view, moves).named):
        for description, has_changed in named.items():
            if description not in basis[index]:
                raise BadPlan(has_changed, index)


@dataclass(frozen=True, repr=False)
class PlanView(SeatView):
    """The table in a trial. Nothing on it is final, and nothing is marked as news."""

    has_moves: bool = False

    @classmethod
    def of(cls, trial: PlanTrial, seat: Seat) -> "PlanView":
        assert trial.position
        return cls(Match(trial.position, ()), seat, not trial.is_whole, has_moves=bool(trial.moves))

    @property
    def can_undo(self) -> bool:
        return self.has_moves

    @cached_property
    def offers(self) -> Sequence[Offer]:
        offers = self.rules.offers(self.view) if self.on_turn else ()
        return [offer._replace(is_final=False) for offer in offers]

    @cached_property
    def compared(self) -> tuple[SeatView, SeatView]:
        return self, self

    def question_before(self, offer: Offer) -> Phrase | None:
        return None


def _tried(rules: AnyRules, trial: PlanTrial, seat: Seat, text: str) -> PlanTrial:
    command, position = read_command(text), trial.position
    if trial.is_whole:
        raise IllegalMove(_("The turn is over before this move."))
    if command == UNDO:
        raise IllegalMove(_("A plan has no “undo”: leave out the move instead."))
    if command == AUTO:
        # What the cautious end does is chosen when the turn comes, so it names nothing.
        after = position and _cautious_end(position, seat)
        return PlanTrial(after, (*trial.moves, AUTO), (*trial.named, {}), is_whole=True)
    move = rules.read_move(text)
    if position is None or rules.planner is None:
        return PlanTrial(None, (*trial.moves, str(move)), (*trial.named, {}))
    after, is_whole = _play(position, seat, move)
    named = rules.planner.named_by(move, position.board, seat)
    return PlanTrial(after, (*trial.moves, str(move)), (*trial.named, named), is_whole)


def _cautious_end(position: Position, seat: Seat) -> Position:
    rules, is_whole = position.rules, False
    while not is_whole:
        position, is_whole = _play(position, seat, rules.cautious_move(position.view(seat)))
    return position


def _play(position: Position, seat: Seat, move: Move) -> tuple[Position, bool]:
    """The position after a move, with the turn not passed on, and whether the move ends it."""
    rules, step = position.rules, Step(position.turns, position.piles, seat)
    assert rules.planner
    board = rules.planner.known_part(rules.apply(position.board, move, step), seat)
    return position._replace(board=board, piles=step.piles), step.ends_turn


def _check_without_planner(match: Match, seat: Seat, moves: Sequence[str]) -> None:
    """Try the moves on the real table, but none after a card that nobody has seen."""
    sealed = match.last_sealed
    for index, move in enumerate(moves):
        if match.last_sealed != sealed and move != AUTO:
            why = _("It comes after a card is drawn or the turn is over.")
            if not match.rules.has_cards:
                why = _("It comes after a move that is final.")
            raise BadPlan(why, index)
        batch = play_batch(match, seat, [move])
        if batch.refusal and match.last_sealed == sealed:
            raise BadPlan(batch.refusal.reason, index)
        match = batch.match
