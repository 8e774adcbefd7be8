"""The board: the players, the row and the discards."""

from typing import NamedTuple

from app.engine.piles import Card
from app.engine.turns import Seat
from app.games.dam.cards import collector_of, go_together, score_of

LEFT = "left"
RIGHT = "right"

ACTIONS = 2
WINNING_SCORE = 10
IDLE_ROUNDS = 10


class Player(NamedTuple):
    seat: Seat
    swap_card: Card
    hand: tuple[Card, ...] = ()
    """The animals in hand, sorted so that their order tells nothing."""
    dam: tuple[Card, ...] = ()
    aside: tuple[Card, ...] = ()

    @property
    def score(self) -> int:
        return sum(map(score_of, self.dam))

    def end_card(self, side: str) -> Card:
        return self.dam[0 if side == LEFT else -1]

    def fits(self, card: Card) -> bool:
        """Whether the card would start the dam, or could go at either end of it."""
        return not self.dam or go_together(card, self.dam[0]) or go_together(card, self.dam[-1])

    def attachments(self) -> list[tuple[Card, str]]:
        """Each unattached card with each end that it fits. Equal cards count once."""
        return [
            (card, side)
            for card in dict.fromkeys(self.aside)
            for side in (LEFT, RIGHT)
            if go_together(card, self.end_card(side))
        ]

    def price(self, card: Card, pairs: int) -> tuple[Card, ...]:
        """The animals that buy the card, in the order in which they are discarded."""
        return (collector_of(card),) * (score_of(card) - pairs) + (self.swap_card,) * (2 * pairs)

    def ways_to_pay(self, card: Card) -> range:
        """Each number of pairs with which this hand can buy the card."""
        score, held = score_of(card), self.hand.count(collector_of(card))
        return range(max(score - held, 0), min(score, self.pairs_for(card)) + 1)

    def pairs_for(self, card: Card) -> int:
        """How many pairs in this hand can stand in for the card's own animal."""
        return 0 if self.swap_card == collector_of(card) else self.hand.count(self.swap_card) // 2

    def holding(self, *animals: Card) -> "Player":
        return self._replace(hand=tuple(sorted(self.hand + animals)))

    def collecting(self, card: Card) -> "Player":
        """A copy with the card added: the first starts the dam, and a later one lies aside."""
        return self._replace(aside=(*self.aside, card)) if self.dam else self._replace(dam=(card,))

    def attaching(self, card: Card, side: str) -> "Player":
        dam = (card, *self.dam) if side == LEFT else (*self.dam, card)
        return self._replace(dam=dam, aside=without(self.aside, card))


class Table(NamedTuple):
    players: tuple[Player, ...]
    row: tuple[Card, ...]
    discards: tuple[Card, ...] = ()
    """The discard pile, with its top card last."""
    closed: int = 0
    """The size of the closed animal pile, whose cards the engine keeps."""
    actions: int = 0
    """How many actions the seat on turn has left."""
    bought: bool = False
    """Whether this turn has had a purchase."""
    idle_turns: int = 0
    """Turns in a row without a purchase."""
    dry_turns: int = 0
    """Idle turns in a row that ended with both animal piles empty, since the last deal."""

    def player(self, seat: Seat) -> Player:
        return self.players[ord(seat) - ord("A")]

    def with_player(self, player: Player) -> "Table":
        players = tuple(player if each.seat == player.seat else each for each in self.players)
        return self._replace(players=players)


def without(cards: tuple[Card, ...], *removed: Card) -> tuple[Card, ...]:
    kept = list(cards)
    for card in removed:
        kept.remove(card)
    return tuple(kept)
