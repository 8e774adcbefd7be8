"""The strong player: it compares the best openings by playing them out on guessed deals."""

from app.engine.moves import Move
from app.engine.race import race
from app.engine.rules import Thought
from app.engine.step import Step
from app.engine.turns import Turns
from app.games.evolution.computer.easy import easy_moves
from app.games.evolution.computer.evaluation import lead
from app.games.evolution.computer.openings import Opening, best_openings
from app.games.evolution.computer.playout import GuessedDeal, finish_turn, guess_deal, play_turns
from app.games.evolution.simulation import Trial

_FINALISTS = 4
_PLAYOUTS = 48
# Only a turn's first question is searched. The rest of the second is for a playout that has begun
# and for the meals.
_MOST_SECONDS = 0.5


def strong_moves(trial: Trial, turns: Turns, thought: Thought) -> list[Move]:
    if trial.table.eating:
        return easy_moves(trial)

    def out_of_time() -> bool:
        return thought.seconds_spent() >= _MOST_SECONDS

    def deal() -> GuessedDeal:
        return guess_deal(trial, thought)

    def outcome(opening: Opening, dealt: GuessedDeal) -> float:
        step = Step(turns, dealt.piles)
        table = finish_turn(dealt.table, step, opening)
        return lead(*play_turns(table, step, len(turns.seats)), trial.seat)

    openings = best_openings(deal(), turns, out_of_time)[:_FINALISTS]
    if not openings:
        return easy_moves(trial)
    return easy_moves(trial, race(openings, deal, outcome, _PLAYOUTS, out_of_time))
