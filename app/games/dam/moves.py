"""The moves, in their canonical form."""

from app.engine.moves import Move
from app.engine.piles import Card

DRAW = Move("draw")
TAKE = Move("take")
END = Move("end")


def purchase(card: Card, pairs: int) -> Move:
    return Move("buy", (card, f"pairs={pairs}") if pairs else (card,))


def card_and_pairs(move: Move) -> tuple[Card, int]:
    """Split a `buy` move into its card and its number of pairs."""
    card, *pairs = move.details
    return card, int(pairs[0].removeprefix("pairs=")) if pairs else 0
