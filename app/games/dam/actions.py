"""The four actions. Each expects a legal move."""

from app.engine.piles import Card
from app.engine.step import Step
from app.engine.turns import Seat
from app.games.dam.cards import ANIMALS, BUILDINGS
from app.games.dam.table import Player, Table, without


def draw(table: Table, step: Step) -> Table:
    animal = step.draw(ANIMALS)
    step.tell("drew", step.seat, secrets={"card": animal})
    player = table.player(step.seat).holding(animal)
    return table.with_player(player)._replace(closed=table.closed - 1)


def take(table: Table, step: Step) -> Table:
    animal = table.discards[-1]
    step.tell("took", step.seat, card=animal)
    player = table.player(step.seat).holding(animal)
    return table.with_player(player)._replace(discards=table.discards[:-1])


def swap(table: Table, step: Step, seat: Seat) -> Table:
    player, other = table.player(step.seat), table.player(seat)
    step.tell("swapped", step.seat, other=seat, given=player.swap_card, card=other.swap_card)
    table = table.with_player(player._replace(swap_card=other.swap_card))
    return table.with_player(other._replace(swap_card=player.swap_card))


def buy(table: Table, step: Step, card: Card, pairs: int) -> Table:
    player = table.player(step.seat)
    price = player.price(card, pairs)
    step.tell("bought", step.seat, card=card, animals=price)
    player = _collect(player._replace(hand=without(player.hand, *price)), card, step)
    row = _refilled(table.row, table.row.index(card), step)
    return table.with_player(player)._replace(row=row, discards=table.discards + price, bought=True)


def _collect(player: Player, card: Card, step: Step) -> Player:
    if not player.dam:
        step.tell("started_dam", player.seat, card=card)
    elif not player.fits(card):
        step.tell("set_aside", player.seat, card=card)
    return player.collecting(card)


def _refilled(row: tuple[Card, ...], place: int, step: Step) -> tuple[Card, ...]:
    before, after = row[:place], row[place + 1 :]
    if not step.cards_left(BUILDINGS):
        return before + after
    card = step.draw(BUILDINGS)
    step.tell("refilled", None, card=card)
    return (*before, card, *after)
