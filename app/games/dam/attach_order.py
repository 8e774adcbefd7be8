"""Looking ahead: how far a player's loose cards can take their dam."""

from typing import NamedTuple

from app.engine.moves import Move
from app.engine.piles import Card
from app.games.dam.table import WINNING_SCORE, Player


class AttachOrder(NamedTuple):
    choices: tuple[Move, ...]
    """The moves to play, without the attachments that leave no choice and happen by themselves."""
    score: int
    """What the dam is worth after them."""

    @property
    def wins(self) -> bool:
        return self.score >= WINNING_SCORE


def best_order(player: Player) -> AttachOrder:
    """The order of attaching that makes the dam worth most."""
    known: dict[tuple[Card, ...], AttachOrder] = {}

    def search(player: Player) -> AttachOrder:
        ways = player.attachments()
        if not ways or player.score >= WINNING_SCORE:
            return AttachOrder((), player.score)
        # Many orders lead to the same ends with the same cards left.
        state = (player.dam[0], player.dam[-1], *player.aside)
        if state not in known:
            orders = {way: search(player.attaching(*way)) for way in ways}
            way, order = max(orders.items(), key=lambda item: item[1].score)
            choice = (Move("attach", way),) if len(ways) > 1 else ()
            known[state] = AttachOrder(choice + order.choices, order.score)
        return known[state]

    return search(player)


def orders_by_side(player: Player, card: Card) -> dict[str, AttachOrder]:
    """Find the best order for each end of the dam that a newly collected card fits."""
    sides = [side for loose, side in player.attachments() if loose == card]
    orders = {}
    for side in sides:
        rest = best_order(player.attaching(card, side))
        choice = (Move("attach", (card, side)),) if len(sides) > 1 else ()
        orders[side] = AttachOrder(choice + rest.choices, rest.score)
    return orders
