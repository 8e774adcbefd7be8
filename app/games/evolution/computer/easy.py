"""The easy player: every move by habit."""

from collections.abc import Sequence

from app.engine.moves import Move
from app.engine.step import Step
from app.engine.turns import Turns
from app.games.evolution.computer.habits import habitual_move
from app.games.evolution.play import play
from app.games.evolution.simulation import Trial


def easy_moves(trial: Trial, opening: Sequence[Move] = ()) -> list[Move]:
    """List the opening and then easy moves, until the turn ends or a card is drawn."""
    table, step = trial.table, Step(Turns((trial.seat,)), trial.piles)
    moves: list[Move] = []
    while not (step.ends_turn or step.revealed):
        planned = len(moves) < len(opening)
        moves.append(opening[len(moves)] if planned else habitual_move(table, trial.seat))
        table = play(table, moves[-1], step)
    return moves
