"""The easy player: buy the best card that fits, or work towards one."""

from app.engine.moves import Move
from app.engine.piles import Card
from app.engine.turns import Seat
from app.games.dam.attach_order import best_order
from app.games.dam.cards import collector_of, material_of, score_of
from app.games.dam.moves import DRAW, END, TAKE, purchase
from app.games.dam.table import WINNING_SCORE, Player, Table


def easy_move(table: Table, seat: Seat) -> Move:
    player = table.player(seat)
    if player.attachments():
        return _attachment(player)
    wanted = sorted(
        filter(player.fits, table.row),
        key=lambda card: (-gain(player, card), not player.ways_to_pay(card)),
    )
    for card in wanted:
        if ways := player.ways_to_pay(card):
            return purchase(card, ways[0])
        if table.actions > 1 and (move := _bringing_in_reach(table, player, card)):
            return move
    if table.discards and any(collector_of(card) == table.discards[-1] for card in wanted):
        return TAKE
    if table.closed:
        return DRAW
    if table.discards:
        return TAKE
    return _last_resort(table, player)


def gain(player: Player, card: Card) -> int:
    """How far a card that fits takes the dam towards a win, with the loose cards that follow it."""
    score = player.score
    built = best_order(player.collecting(card)).score if player.aside else score + score_of(card)
    return min(built, WINNING_SCORE) - score


def _attachment(player: Player) -> Move:
    """Choose the attachment that gives the highest dam, then the ends that most cards fit."""

    def merit(way: tuple[Card, str]) -> tuple[int, int]:
        built = player.attaching(*way)
        left, right = built.dam[0], built.dam[-1]
        variety = (material_of(left) != material_of(right)) + (score_of(left) != score_of(right))
        return best_order(built).score, variety

    return Move("attach", max(player.attachments(), key=merit))


def _bringing_in_reach(table: Table, player: Player, card: Card) -> Move | None:
    """An action after which the card can surely be paid."""
    if table.discards and player.holding(table.discards[-1]).ways_to_pay(card):
        return TAKE
    for other in table.players:
        has_pair = player.hand.count(other.swap_card) > 1
        if has_pair and player._replace(swap_card=other.swap_card).ways_to_pay(card):
            return Move("swap", (other.seat,))
    return None


def _last_resort(table: Table, player: Player) -> Move:
    """Buy a card that does not fit yet, or else end the turn, when no animal is left to get."""
    for card in sorted(table.row, key=score_of):
        if ways := player.ways_to_pay(card):
            return purchase(card, ways[0])
    return END
