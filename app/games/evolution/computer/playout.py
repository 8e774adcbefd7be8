"""Playing on from a view, with guesses for the hidden cards."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from app.engine.moves import Move
from app.engine.options import read_options
from app.engine.piles import Card, Pile, Piles
from app.engine.rules import Thought
from app.engine.step import Step
from app.games.evolution.computer.easy import easy_move
from app.games.evolution.deck import DECK
from app.games.evolution.gather import gather
from app.games.evolution.options import OPTIONS
from app.games.evolution.play import play
from app.games.evolution.simulation import Trial
from app.games.evolution.table import Table

# A view does not tell the game's own mix.
_USUAL_MIX: dict[Card, int] = read_options(OPTIONS, {})["deck"]


class GuessedDeal(NamedTuple):
    table: Table
    piles: Piles


def guess_deal(trial: Trial, thought: Thought) -> GuessedDeal:
    """Fill the blanks with cards, each as likely as it is among those that are out of sight."""
    table = trial.table
    seen = Counter(table.player(trial.seat).hand)
    seen.update(trait for species in table.species for trait in species.traits)
    cards = list(_USUAL_MIX)
    weights = [max(count - seen[card], 1) for card, count in _USUAL_MIX.items()]

    def guessed(blanks: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(thought.chance.choices(cards, weights, k=len(blanks)))

    players = tuple(
        each if each.seat == trial.seat else each._replace(hand=guessed(each.hand))
        for each in table.players
    )
    species = tuple(each._replace(cards=guessed(each.cards)) for each in table.species)
    return GuessedDeal(
        table._replace(players=players, species=species, discards=guessed(table.discards)),
        Piles(thought.chance.randbytes(8), {DECK: Pile(guessed(trial.piles.get(DECK).cards))}),
    )


def finish_turn(table: Table, step: Step, opening: Iterable[Move] = ()) -> Table:
    """Play the opening moves, and the rest of the turn as the easy player would."""
    for move in opening:
        table = play(table, move, step)
    while not step.ends_turn:
        table = play(table, easy_move(table, step.seat), step)
    return table


def play_turns(table: Table, step: Step, count: int) -> tuple[Table, Step]:
    """Play up to `count` more turns as the easy player. Return the table and the last step."""
    for _turn in range(count):
        turns = step.turns.passed()
        if turns.over:
            break
        step = Step(turns, step.piles)
        if turns.is_at_round_limit:
            step.call_last_round()
        table = finish_turn(gather(table, step), step)
    return table, step
