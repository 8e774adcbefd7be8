"""Checks of a game's computer players."""

from collections.abc import Sequence
from math import comb
from random import Random

from app.checks.check import DoesNotApply, Failed, brief, check
from app.checks.impurity import forbidding_chance_and_time
from app.checks.moments import Moment
from app.checks.subject import LONGEST_TURN, PATIENCE, Subject, endless_turn
from app.engine.entries import DEADLINE, LogEvent, Played
from app.engine.moves import Move
from app.engine.position import Setup
from app.engine.rules import Level, Thought
from app.engine.turns import Seat

_MIX: tuple[Level, ...] = ("easy", "easy", "strong")
_DUELS = 20
_BY_CHANCE = 0.001
_AMPLE = 0.0002
"""A tick that lets a search finish, and still ends one that only watches the clock."""


class Clock:
    """Every reading costs a tick, as if the work between two readings took that long."""

    def __init__(self, tick: float) -> None:
        self.tick, self.spent = tick, 0.0

    def __call__(self) -> float:
        self.spent += self.tick
        return self.spent


@check("The computer plays legal moves, from any position")
def computer_moves(game: Subject) -> str | None:
    _require(game, "easy_moves", "strong_moves")
    for moment, seat in game.on_turn(3):
        for level in ("easy", "strong"):
            _after_answer(game, moment, seat, level, Clock(0.1))
    for playout in game.tables:
        if not (start := playout.moments[0]).turns.over:
            last = game.after(start, LogEvent(DEADLINE))
            _after_answer(game, last, last.turns.awaited[0], "strong", Clock(_AMPLE))
    unfinished = 0
    for playout in game.playouts:
        moment, chance = playout.moments[0], Random(str(playout.case))
        most = 100 if unfinished else 2 * PATIENCE
        while not moment.turns.over and moment.match.length < most:
            level = chance.choice(_MIX)
            moment = _after_answer(game, moment, moment.turns.awaited[0], level, Clock(0.1))
        unfinished += not moment.turns.over
    return f"but computers alone did not finish {unfinished} games" if unfinished else None


@check("The computer's moves follow from its view alone")
def computer_purity(game: Subject) -> None:
    _require(game, "easy_moves", "strong_moves")
    for moment in game.sample(3, game.tables):
        seat = moment.turns.awaited[0]
        with forbidding_chance_and_time():
            answer(game, moment, seat, "easy", Clock(0.1))
        for level in ("easy", "strong"):
            one, other = (answer(game, moment, seat, level, Clock(0.02)) for _twice in range(2))
            if one != other:
                raise Failed(
                    f"`{level}_moves` gives different moves for the same view. Only `strong_moves` "
                    "may use chance, and only `thought.chance`."
                )


@check("The strong computer keeps a turn within a second")
def computer_time(game: Subject) -> None:
    _require(game, "strong_moves")
    for playout in game.tables:
        for tick in (0.01, 0.05):
            moment, spent = playout.moments[0], 0.0
            for seat in moment.turns.awaited[:1]:
                while not moment.turns.finished and seat in moment.turns.awaited:
                    moment = _after_answer(game, moment, seat, "strong", clock := Clock(tick))
                    spent += clock.spent
            if spent >= 1:
                raise Failed(
                    f"`strong_moves` thinks for {spent:.2f} seconds in one turn, by "
                    "`thought.seconds_spent()`. All of a turn's questions share one second."
                )


@check("The easy computer is no worse than the cautious turn")
def easy_strength(game: Subject) -> str:
    _require(game, "easy_moves")
    if game.rules.player_counts[-1] == 1:
        raise DoesNotApply("it has one seat")
    won, lost = duels(game)
    # Only a loss that luck cannot explain counts: the game may be all luck.
    if sum(comb(won + lost, wins) for wins in range(won + 1)) / 2 ** (won + lost) < _BY_CHANCE:
        game.forget_trail()
        raise Failed(
            f"`easy_moves` won {won} and lost {lost} of {_DUELS} games against `cautious_move`. "
            "Is `lowest_wins` right?"
        )
    return f"it won {won} and lost {lost} of {_DUELS} games"


def answer(game: Subject, moment: Moment, seat: Seat, level: Level, clock: Clock) -> Sequence[Move]:
    view = game.sight(game.at(moment), seat).view
    if level == "easy":
        return game.rules.easy_moves(view, moment.turns)

    def seconds_spent() -> float:
        game.steps += clock.spent < 1  # A search that has time left is not stuck.
        return clock()

    return game.rules.strong_moves(view, moment.turns, Thought(Random(0), seconds_spent))


def duels(game: Subject) -> tuple[int, int]:
    """Count the games in which one easy seat ends above a cautious one, and below it."""
    won = lost = 0
    players = next(count for count in game.rules.player_counts if count > 1)
    for seed in range(_DUELS):
        easy, cautious = ("A", "B") if seed % 2 == 0 else ("B", "A")
        moment = game.start(Setup(game.rules, players, {}, Random(seed).randbytes(32)))
        while (seat := moment.turns.to_move) and moment.match.length < PATIENCE:
            if seat == easy:
                moment = _after_answer(game, moment, seat, "easy", Clock(0))
            else:
                moment = game.after(moment, game.cautious_entry(moment))
        if ranks := {place.seat: place.rank for place in moment.match.sealed.result() or ()}:
            won, lost = (
                won + (ranks[easy] < ranks[cautious]),
                lost + (ranks[easy] > ranks[cautious]),
            )
    return won, lost


def _require(game: Subject, *methods: str) -> None:
    game.require_listed_moves()
    if not any(map(game.has, methods)):
        raise DoesNotApply(f"it has no {' or '.join(f'`{each}`' for each in methods)}")


def _after_answer(game: Subject, start: Moment, seat: Seat, level: Level, clock: Clock) -> Moment:
    moves, moment, method = answer(game, start, seat, level, clock), start, f"`{level}_moves`"
    if not moves or isinstance(moves, Move):
        raise Failed(f"{method} gives {brief(moves)}. It must give a list of one or more moves.")
    if start.match.length - start.match.turn_began > LONGEST_TURN * len(
        start.turns.seats_in(start.turns.finished)
    ):
        raise endless_turn(method)
    for move in moves:
        if moment.match.last_sealed != start.match.last_sealed or seat not in moment.turns.awaited:
            raise Failed(f"{method} goes on with “{move}” after a card, a die or the turn's end.")
        if move not in game.legal_moves(moment, seat):
            raise Failed(f"{method} gives {move!r}, which `legal_moves` does not list.")
        moment = game.after(moment, Played(seat, str(move)))
    return moment
