"""Taking cards from the deck."""

from app.engine.piles import Card
from app.engine.step import Step
from app.engine.turns import Seat
from app.games.evolution.table import Table

DECK = "deck"


def take_card(table: Table, step: Step) -> tuple[Table, Card | None]:
    """Take the top card, or None if there is none. An empty deck is remade from the discards."""
    if not step.cards_left(DECK):
        if not table.discards:
            return table, None
        step.shuffle(DECK, table.discards)
        step.tell("reshuffled", None, count=len(table.discards))
        table = table._replace(discards=())
    card = step.draw(DECK)
    if not step.cards_left(DECK):
        step.tell("deck_ran_out", None)
        step.call_last_round()
    return table, card


def draw_cards(table: Table, seat: Seat, count: int, step: Step) -> tuple[Table, list[Card]]:
    """Draw up to `count` cards into a hand. Return the table and the cards drawn."""
    drawn: list[Card] = []
    while len(drawn) < count:
        table, card = take_card(table, step)
        if card is None:
            break
        drawn.append(card)
    player = table.player(seat)
    return table.with_player(player._replace(hand=tuple(sorted([*player.hand, *drawn])))), drawn
