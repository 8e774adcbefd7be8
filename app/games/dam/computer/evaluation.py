"""How likely a seat is to win, between two turns.

The weights are rounded from a logistic regression on games between easy players.
"""

from math import exp

from app.engine.piles import Card
from app.engine.turns import Seat, Turns
from app.games.dam.cards import collector_of, score_of
from app.games.dam.computer.easy import gain
from app.games.dam.table import WINNING_SCORE, Player, Table

_POINT = 0.55
_LOOSE_POINT = 0.24
_ANIMAL = 0.22
_LIKE_ANIMALS = 0.045
_POINT_IN_REACH = 0.13
_WIN_IN_REACH = 3.4
_TURN_TO_WAIT = -0.2


def chance_to_win(table: Table, turns: Turns, seat: Seat) -> float:
    if turns.to_move is None:
        best = max(player.score for player in table.players)
        winners = [player.seat for player in table.players if player.score == best]
        return (seat in winners) / len(winners)
    on_turn = turns.seats.index(turns.to_move)
    odds = {
        player.seat: exp(
            _strength(table, player) + _TURN_TO_WAIT * ((index - on_turn) % len(turns.seats))
        )
        for index, player in enumerate(table.players)
    }
    return odds[seat] / sum(odds.values())


def _strength(table: Table, player: Player) -> float:
    score, hand = player.score, player.hand
    reach = [
        (gain(player, card), _nearness(player, card)) for card in table.row if player.fits(card)
    ]
    wins = [near for points, near in reach if score + points >= WINNING_SCORE]
    return (
        _POINT * score
        + _LOOSE_POINT * sum(map(score_of, player.aside))
        + _ANIMAL * len(hand)
        + _LIKE_ANIMALS * sum(map(hand.count, hand))
        + _POINT_IN_REACH * max((points * near for points, near in reach), default=0)
        + _WIN_IN_REACH * max(wins, default=0)
    )


def _nearness(player: Player, card: Card) -> float:
    """How near a card is to affordable: 1 if it is, and halved for each missing animal."""
    means = player.hand.count(collector_of(card)) + player.pairs_for(card)
    return 0.5 ** max(score_of(card) - means, 0)
