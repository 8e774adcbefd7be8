"""Taking cards from the deck."""

from app.engine.piles import Card
from app.engine.step import Step
from app.games.evolution.table import Table

DECK = "deck"


def take_cards(table: Table, count: int, step: Step) -> tuple[Table, list[Card]]:
    """Take up to `count` cards from the top. An empty deck is remade from the discards."""
    taken: list[Card] = []
    while wanted := count - len(taken):
        left = step.cards_left(DECK)
        if not left:
            if not (left := len(table.discards)):
                break
            step.shuffle(DECK, table.discards)
            step.tell("reshuffled", None, count=left)
            table = table.but(discards=())
        taken += step.draw_up_to(DECK, wanted)
        if left <= wanted:
            step.tell("deck_ran_out", None)
            step.call_last_round()
    return table, taken
