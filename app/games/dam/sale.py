"""The row as one viewer finds it: what each card would take, and where it could go."""

from typing import NamedTuple

from app.engine.moves import Move, Offer
from app.engine.phrase import _
from app.engine.piles import Card
from app.games.dam.attach_order import AttachOrder, best_order, orders_by_side
from app.games.dam.cards import collector_of, score_of
from app.games.dam.moves import purchase
from app.games.dam.offers import offer
from app.games.dam.outlook import is_final
from app.games.dam.table import LEFT, Player
from app.games.dam.view import TableView, known_table


class Payment(NamedTuple):
    animals: tuple[Card, ...]
    pairs: int
    offer: Offer
    shortcuts: dict[str, Offer]
    """For each end of the dam, an offer to buy and attach, if attaching leaves a choice."""

    @property
    def needs_plain_button(self) -> bool:
        """Whether the shortcuts decide more than the card's end, or there are none."""
        buy_and_attach = len(self.offer.moves) + 1
        has_two_ends = len(self.shortcuts) > 1
        return not has_two_ends or any(
            len(each.moves) > buy_and_attach for each in self.shortcuts.values()
        )


class RowCard(NamedTuple):
    card: Card
    lacking: int = 0
    """How many more of the card's own animal the viewer needs, once every pair is counted."""
    fits: bool = True
    wins: bool = False
    """Whether it can take the viewer's dam to the winning score."""
    payments: tuple[Payment, ...] = ()
    """The ways to buy it right now, the one with fewest pairs first."""


def row_cards(view: TableView, *, on_turn: bool) -> list[RowCard]:
    if view.seat is None or view.actions_left is None or (on_turn and view.attaching):
        return [RowCard(card) for card in view.row]
    table, seat = known_table(view)
    return [_row_card(view, table.player(seat), card, on_turn) for card in view.row]


def _row_card(view: TableView, player: Player, card: Card, on_turn: bool) -> RowCard:
    ways = player.ways_to_pay(card)
    means = player.hand.count(collector_of(card)) + player.pairs_for(card)
    fits = player.fits(card)
    return RowCard(
        card,
        lacking=max(score_of(card) - means, 0),
        fits=fits,
        wins=fits and best_order(player.collecting(card)).wins,
        payments=tuple(_payment(view, player, card, pairs) for pairs in ways if on_turn),
    )


def _payment(view: TableView, player: Player, card: Card, pairs: int) -> Payment:
    move = purchase(card, pairs)
    buying = offer(view, move)
    shortcuts = {
        side: _shortcut(view, move, buying, side, order)
        for side, order in orders_by_side(player.collecting(card), card).items()
        if order.choices
    }
    return Payment(player.price(card, pairs), pairs, buying, shortcuts)


def _shortcut(view: TableView, move: Move, buying: Offer, side: str, order: AttachOrder) -> Offer:
    if side == LEFT:
        label = _("{purchase} and attach it on the left", purchase=buying.label)
    else:
        label = _("{purchase} and attach it on the right", purchase=buying.label)
    worth = _("Your dam will be worth {score}.", score=order.score)
    moves = (*buying.moves, *map(str, order.choices))
    outlook = (_("This wins the game.") if order.wins else worth,)
    return Offer(
        label, moves, outlook, on_board=True, is_final=is_final(view, move, *order.choices)
    )
