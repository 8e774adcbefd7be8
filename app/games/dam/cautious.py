"""The cautious turn: attach, buy the highest card that fits, else draw, else take, else end."""

from app.engine.moves import Move
from app.engine.turns import Seat
from app.games.dam.cards import score_of
from app.games.dam.legality import legal_moves
from app.games.dam.moves import card_and_pairs
from app.games.dam.table import Player, Table

_ORDER = ("attach", "buy", "draw", "take", "end", "buy to set aside", "swap")


def cautious_move(table: Table, seat: Seat) -> Move:
    player = table.player(seat)
    return min(legal_moves(table, seat), key=lambda move: preference(player, move))


def preference(player: Player, move: Move) -> tuple[int, ...]:
    """A sort key for legal moves, the most cautious first."""
    if move.verb == "buy":
        card, pairs = card_and_pairs(move)
        kind = "buy" if player.fits(card) else "buy to set aside"
        return (_ORDER.index(kind), -score_of(card), pairs)
    if move.verb == "attach":
        return (_ORDER.index(move.verb), -score_of(move.details[0]))
    return (_ORDER.index(move.verb),)
