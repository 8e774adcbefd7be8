"""The set-up, and shuffling the animals."""

from collections.abc import Sequence

from app.engine.step import Step
from app.games.dam.cards import ANIMAL_CARDS, ANIMALS, BUILDINGS, SWAP_CARDS, SWAPS, building_cards
from app.games.dam.table import Player, Table

_ROW = 4
_HAND = 4


def set_up(scores: Sequence[int], step: Step) -> Table:
    step.shuffle(BUILDINGS, building_cards(scores))
    row = tuple(step.draw(BUILDINGS) for _place in range(_ROW))
    step.tell("row_laid", None, cards=row)
    step.shuffle(SWAPS, SWAP_CARDS)
    players = tuple(Player(seat, step.draw(SWAPS)) for seat in step.turns.seats)
    for player in players:
        step.tell("got_swap_card", player.seat, card=player.swap_card)
    step.start_with(min(players, key=lambda player: SWAP_CARDS.index(player.swap_card)).seat)
    return deal(Table(players, row), step)


def deal(table: Table, step: Step) -> Table:
    """Shuffle all the animals, turn up the first discard and give everyone a new hand."""
    step.shuffle(ANIMALS, ANIMAL_CARDS)
    top = step.draw(ANIMALS)
    step.tell("discards_started", None, card=top)
    for player in table.players:
        hand = tuple(sorted(step.draw(ANIMALS) for _card in range(_HAND)))
        step.tell("dealt", player.seat, count=_HAND, secrets={"animals": hand})
        table = table.with_player(player._replace(hand=hand))
    return table._replace(discards=(top,), closed=step.cards_left(ANIMALS), dry_turns=0)


def replenish(table: Table, step: Step) -> Table:
    """Shuffle the discards into a new closed pile, if that is empty and there are two or more."""
    if table.closed or len(table.discards) < 2:
        return table
    step.shuffle(ANIMALS, table.discards)
    top = step.draw(ANIMALS)
    step.tell("reshuffled", None, count=len(table.discards), card=top)
    return table._replace(discards=(top,), closed=step.cards_left(ANIMALS))
