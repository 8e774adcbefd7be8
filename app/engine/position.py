"""A game at one moment, and how a move leads to the next."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from app.engine.entries import LogEvent
from app.engine.events import GAME_OVER, TURN, Event
from app.engine.moves import Move
from app.engine.options import Options, read_options
from app.engine.phrase import _
from app.engine.piles import Piles
from app.engine.refusals import BadSetup, IllegalMove
from app.engine.rules import AnyRules, Viewpoint
from app.engine.schedule import Schedule
from app.engine.scores import Placing, ScorePart, placings
from app.engine.step import Step
from app.engine.turns import Seat, Turns, seat_letters


class Setup(NamedTuple):
    """All that a game's course depends on, besides its log."""

    rules: AnyRules
    players: int
    options: Options
    secret: bytes


class Outcome(NamedTuple):
    position: "Position"
    events: tuple[Event, ...]
    seals: bool
    """Whether a card was drawn or turned up, a die was rolled, or the turn passed."""


class Position(NamedTuple):
    rules: AnyRules
    board: Any
    turns: Turns
    piles: Piles
    handed_over: "Position | None" = None
    """The position before this turn started by itself, for rules that can show that."""

    def play(self, move: Move, seat: Seat | None = None) -> Outcome:
        """Play a move for the one seat that is on turn. Raises `IllegalMove`."""
        step = Step(self.turns, self.piles, seat or self.turns.to_move)
        return self._after(self.rules.apply(self.board, move, step), step)

    def referee(self, event: LogEvent) -> Outcome:
        """Carry out what the referee has done. Raises `IllegalMove`."""
        step = Step(self.turns, self.piles)
        return self._after(self.rules.referee(self.board, event, step), step)

    def ended(self) -> Outcome:
        """End the game as it stands."""
        step = Step(self.turns, self.piles)
        step.end_game()
        return self._after(self.board, step)

    def _after(self, board: Any, step: Step) -> Outcome:
        if not step.ends_turn:
            return _outcome(self.rules, board, step, self.handed_over)
        step.go_on_to(step.turns.passed())
        return _start_turn(self.rules, board, step)

    def play_apart(self, seat: Seat, move: Move) -> Outcome:
        """Play a move of a simultaneous turn, as if no other seat had moved.

        Here `seals` means that the seat has ended its part. Raises `IllegalMove`.
        """
        step = Step(self.turns, self.piles, seat)
        board = self.rules.apply(self.board, move, step)
        if step.revealed:
            raise RuntimeError("A move drew a card or rolled a die before every seat was done.")
        return Outcome(self._replace(board=board), tuple(step.events), step.ends_turn)

    def play_together(self, moves: Iterable[tuple[Seat, Move]]) -> Outcome:
        """Play all the moves of a simultaneous turn, and start the next."""
        step, board = Step(self.turns._replace(handed_in=()), self.piles), self.board
        try:
            for step.mover, move in moves:
                board = self.rules.apply(board, move, step)
        except IllegalMove:  # Its reason could give another seat's move away.
            raise RuntimeError("A move became illegal by another seat's.") from None
        step.go_on_to(step.turns.passed())
        return _start_turn(self.rules, board, step)

    def legal_moves(self, seat: Seat | None = None) -> Sequence[Move]:
        """The moves of an awaited seat, by default the first."""
        seat = seat or self.turns.to_move
        return self.rules.legal_moves(self.board, seat) if seat else ()

    def view(self, seat: Seat | None, *, cards_open: bool = False, is_referee: bool = False) -> Any:
        cards_open = cards_open or self.turns.over
        viewpoint = Viewpoint(seat, self.turns, self.piles.sizes(), cards_open, is_referee)
        return self.rules.view(self.board, viewpoint)

    def score_parts(self, seat: Seat) -> Sequence[ScorePart]:
        return self.rules.score(self.board, seat)

    def score(self, seat: Seat) -> int:
        return sum(part.amount for part in self.score_parts(seat))

    def scores(self) -> dict[Seat, int]:
        return {seat: self.score(seat) for seat in self.turns.seats}

    def result(self) -> tuple[Placing, ...] | None:
        if not self.turns.over:
            return None
        scores, own = self.scores(), self.rules.ranks(self.board, self.turns)
        return placings(
            scores, self.turns.resigned, own or (scores if self.rules.lowest_wins else None)
        )

    def digest(self) -> str:
        """A hash that shows whether a replay got here. It can give cards away: keep it private."""
        turns = self.turns
        facts = [
            [turns.starter, turns.finished, turns.last_round, turns.over],
            [
                [name, pile.cards, pile.shuffles]
                for name, pile in sorted(self.piles.by_name.items())
            ],
            self.rules.fingerprint(self.board),
        ]
        if self.piles.dice_rolled or turns.schedule:  # Or stored games would get another digest.
            facts.append([self.piles.dice_rolled, turns.schedule])
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def check_player_count(rules: AnyRules, count: int) -> None:
    if count not in rules.player_counts and len(rules.player_counts) == 1:
        raise BadSetup(
            _(
                "{game} is for {needed} players, not {count}.",
                game=rules.title,
                needed=rules.player_counts[0],
                count=count,
            )
        )
    if count not in rules.player_counts:
        raise BadSetup(
            _(
                "{game} is for {least} to {most} players, not {count}.",
                game=rules.title,
                least=rules.player_counts[0],
                most=rules.player_counts[-1],
                count=count,
            )
        )


def opening(setup: Setup) -> Outcome:
    """Deal the cards and start the first turn. Raises `BadSetup`."""
    rules = setup.rules
    check_player_count(rules, setup.players)
    seats = seat_letters(setup.players)
    pattern = (seats,) if rules.simultaneous else tuple((seat,) for seat in seats)
    schedule = Schedule(pattern) if rules.own_order else None
    if rules.is_refereed:  # The referee's turn opens the game, and closes each round.
        schedule = Schedule((*pattern, ()), in_line=((),))
    turns = Turns(seats, simultaneous=rules.simultaneous, schedule=schedule)
    step = Step(turns, Piles(setup.secret, {}))
    board = rules.set_up(read_options(rules.options, setup.options), step)
    if step.turns.schedule:
        if not step.turns.schedule.has_players:
            raise RuntimeError("The set-up has left no seat with a turn.")
        step.go_on_to(step.turns._replace(schedule=step.turns.schedule.advanced()))
    return _start_turn(rules, board, step)


def _start_turn(rules: AnyRules, board: Any, step: Step) -> Outcome:
    handed_over = None
    if rules.shows_between_turns:
        handed_over = Position(rules, board, step.turns, step.piles)
    if not step.turns.over:
        step.events.append(turn_event(step.turns))
        if step.turns.is_at_round_limit:
            step.call_last_round()
        board = rules.start_turn(board, step)
    if step.turns.over:
        step.tell(GAME_OVER, None)
    return _outcome(rules, board, step, handed_over)


def turn_event(turns: Turns) -> Event:
    """The event with which the turn in progress begins."""
    return Event(TURN, None if turns.is_at_once else turns.to_move, {"round": turns.round})


def _outcome(rules: AnyRules, board: Any, step: Step, handed_over: Position | None) -> Outcome:
    position = Position(rules, board, step.turns, step.piles, handed_over)
    return Outcome(position, tuple(step.events), step.revealed or step.ends_turn)
