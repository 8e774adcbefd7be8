"""Playing on from a view, with guesses for the hidden cards."""

from collections import Counter
from typing import NamedTuple

from app.engine.moves import Move
from app.engine.piles import Card, Pile, Piles
from app.engine.rules import Thought
from app.engine.step import Step
from app.engine.turns import Turns
from app.games.dam.cards import ANIMAL_CARDS, ANIMALS, BUILDINGS, building_cards, score_of
from app.games.dam.computer.easy import easy_move
from app.games.dam.table import Table, without
from app.games.dam.turn import play, start_turn
from app.games.dam.view import TableView, known_table

_USUAL_SCORES = (1, 2, 3, 4)


class GuessedDeal(NamedTuple):
    table: Table
    piles: Piles


def guess_deal(view: TableView, thought: Thought) -> GuessedDeal:
    """Deal the animals and building cards that are out of sight at random."""
    table, seat = known_table(view)
    animals = list(without(ANIMAL_CARDS, *table.player(seat).hand, *table.discards))
    thought.chance.shuffle(animals)
    for other in view.players:
        if other.seat != seat:
            hand, animals = animals[: other.hand_size], animals[other.hand_size :]
            table = table.with_player(table.player(other.seat).holding(*hand))
    buildings = _unseen_buildings(view)
    thought.chance.shuffle(buildings)
    piles = {
        ANIMALS: Pile(tuple(animals[: view.animal_pile])),
        BUILDINGS: Pile(tuple(buildings[: view.building_pile])),
    }
    return GuessedDeal(
        table._replace(bought=view.bought, idle_turns=view.idle_turns, dry_turns=view.dry_turns),
        Piles(thought.chance.randbytes(8), piles),
    )


def _unseen_buildings(view: TableView) -> list[Card]:
    """Guess the unseen building cards. A view lacks the game's scores, so usual ones fill in."""
    seen = Counter(view.row)
    for player in view.players:
        seen.update(player.dam + player.aside)
    known: Counter[int] = Counter()
    for card, copies in seen.items():
        known[score_of(card)] = max(known[score_of(card)], copies)
    scores = [*known.elements(), *(score for score in _USUAL_SCORES if score not in known)]
    return list((Counter(building_cards(scores[: len(_USUAL_SCORES)])) - seen).elements())


def play_on(deal: GuessedDeal, turns: Turns, move: Move, count: int) -> tuple[Table, Turns]:
    """Play the move, and then easy moves until `count` turns have ended, or the game has."""
    step = Step(turns, deal.piles)
    table = play(deal.table, move, step)
    while True:
        if step.ends_turn:
            step = Step(step.turns.passed(), step.piles)
            if step.turns.over or step.turns.finished == turns.finished + count:
                return table, step.turns
            if step.turns.is_at_round_limit:
                step.call_last_round()
            table = start_turn(table, step)
        table = play(table, easy_move(table, step.seat), step)
