"""The promising ways to play a hand, by a beam search that adds one card at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from app.engine.moves import Move
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.games.evolution.cards import CARNIVORE
from app.games.evolution.computer.easy import easy_move, spare_card
from app.games.evolution.computer.evaluation import lead
from app.games.evolution.computer.playout import GuessedDeal, finish_turn
from app.games.evolution.legality import EAT, MOST_TRAITS
from app.games.evolution.play import play
from app.games.evolution.table import Table

Opening = tuple[Move, ...]
"""The moves of the Adapt step, with the closing `eat`."""

_BEAM = 4
_MOST_TRIED = 160


class _Draft(NamedTuple):
    moves: tuple[Move, ...]
    table: Table
    lead: float


def best_openings(
    deal: GuessedDeal, turns: Turns, out_of_time: Callable[[], bool]
) -> list[Opening]:
    """List the promising openings, best first by the table that each leaves after the turn."""
    step = Step(turns, deal.piles)
    drafts: dict[object, _Draft] = {}

    def consider(moves: tuple[Move, ...], table: Table) -> Iterator[_Draft]:
        key = _table_key(table, step.seat)
        if key not in drafts and len(drafts) < _MOST_TRIED and not out_of_time():
            eating = Step(turns, deal.piles)
            ended = finish_turn(table, eating, [EAT])
            drafts[key] = _Draft(moves, table, lead(ended, eating, step.seat))
            yield drafts[key]

    beam = list(consider((), deal.table))
    # The easy player's moves join in, since they find cards that pay only together.
    easy, table = list[Move](), deal.table
    while (move := easy_move(table, step.seat)) != EAT:
        easy, table = [*easy, move], play(table, move, step)
        beam += consider(tuple(easy), table)
    while beam and not out_of_time():
        beam = [
            longer
            for draft in _ranked(beam)[:_BEAM]
            for move in _next_moves(draft.table, step.seat)
            for longer in consider((*draft.moves, move), play(draft.table, move, step))
        ]
    return [(*draft.moves, EAT) for draft in _ranked(list(drafts.values()))]


def _ranked(drafts: list[_Draft]) -> list[_Draft]:
    return sorted(drafts, key=lambda draft: -draft.lead)


def _next_moves(table: Table, seat: Seat) -> Iterator[Move]:
    hand = table.player(seat).hand
    for species in table.species_of(seat):
        if len(species.traits) < MOST_TRAITS:
            for card in dict.fromkeys(hand):
                if card not in species.traits:
                    yield Move("trait", (species.name, card))
        if hand:
            yield Move("grow", (species.name, spare_card(hand)))
        if CARNIVORE in species.traits:
            yield Move("drop", (species.name, CARNIVORE))
    if hand:
        yield Move("species", (spare_card(hand),))


def _table_key(table: Table, seat: Seat) -> object:
    """A key for the seat's hand and species, whatever their names and the order of play."""
    herd = sorted(
        (each.population, tuple(sorted(each.traits)), each.food, each.stored)
        for each in table.species_of(seat)
    )
    return table.player(seat).hand, tuple(herd)
