"""The strong player: it compares the legal actions by playing them out on guessed deals."""

from app.engine.moves import Move
from app.engine.race import race
from app.engine.rules import Thought
from app.engine.turns import Turns
from app.games.dam.computer.easy import easy_move
from app.games.dam.computer.evaluation import chance_to_win
from app.games.dam.computer.playout import GuessedDeal, guess_deal, play_on
from app.games.dam.legality import legal_moves
from app.games.dam.view import TableView, known_table

_PLAYOUTS = 100
# For each of a turn's two actions. Attaching needs no search.
_MOST_SECONDS = 0.35


def strong_move(view: TableView, turns: Turns, thought: Thought) -> Move:
    table, seat = known_table(view)
    easy = easy_move(table, seat)
    if view.attaching:
        return easy

    def outcome(move: Move, deal: GuessedDeal) -> float:
        return chance_to_win(*play_on(deal, turns, move, len(turns.seats) + 1), seat)

    return race(
        list(dict.fromkeys([easy, *legal_moves(table, seat)])),
        lambda: guess_deal(view, thought),
        outcome,
        _PLAYOUTS,
        lambda: thought.seconds_spent() >= _MOST_SECONDS,
    )
