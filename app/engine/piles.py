"""The closed piles and the dice, which anyone can check once the secret is public."""

import hashlib
import hmac
from collections.abc import Iterable, Mapping
from typing import NamedTuple

Card = str
UNSEEN = "?"
"""Stands for a card that the player cannot know."""


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def shuffled(cards: Iterable[Card], secret: bytes, pile: str, earlier: int) -> tuple[Card, ...]:
    """The cards in their new order, top first, for a pile that was shuffled `earlier` times."""
    # Each key is the HMAC of "PILE:EARLIER:POSITION". Their common start is hashed once.
    start, keyed = hmac.new(secret, f"{pile}:{earlier}:".encode(), "sha256"), {}
    for position, card in enumerate(sorted(cards)):
        key = start.copy()
        key.update(b"%d" % position)
        keyed[key.digest()] = card
    return tuple([keyed[key] for key in sorted(keyed)])


def rolled(sides: int, secret: bytes, earlier: int) -> int:
    """The face, from 1 up, of a die that comes after `earlier` others in its game."""
    return int.from_bytes(hmac.digest(secret, f"die:{earlier}".encode(), "sha256")) % sides + 1


class Pile(NamedTuple):
    cards: tuple[Card, ...] = ()
    shuffles: int = 0


_NO_PILE = Pile()


class Piles(NamedTuple):
    secret: bytes
    by_name: Mapping[str, Pile]
    dice_rolled: int = 0

    def get(self, name: str) -> Pile:
        return self.by_name.get(name, _NO_PILE)

    def shuffle(self, name: str, cards: Iterable[Card]) -> "Piles":
        earlier = self.get(name).shuffles
        return self._with(name, Pile(shuffled(cards, self.secret, name, earlier), earlier + 1))

    def draw(self, name: str) -> tuple[Card, "Piles"]:
        cards, shuffles = self.by_name[name]
        return cards[0], self._with(name, Pile(cards[1:], shuffles))

    def draw_up_to(self, name: str, count: int) -> tuple[tuple[Card, ...], "Piles"]:
        cards, shuffles = self.by_name[name]
        return cards[:count], self._with(name, Pile(cards[count:], shuffles))

    def roll(self, sides: int) -> tuple[int, "Piles"]:
        face = rolled(sides, self.secret, self.dice_rolled)
        return face, self._replace(dice_rolled=self.dice_rolled + 1)

    def sizes(self) -> dict[str, int]:
        return {name: len(pile.cards) for name, pile in self.by_name.items()}

    def _with(self, name: str, pile: Pile) -> "Piles":
        return type(self)(self.secret, {**self.by_name, name: pile}, self.dice_rolled)


class UnseenPiles(Piles):
    """Piles as a player knows them: every card is `UNSEEN`, also after a shuffle."""

    __slots__ = ()

    @classmethod
    def of(cls, sizes: Mapping[str, int]) -> "UnseenPiles":
        return cls(b"", {name: Pile((UNSEEN,) * size) for name, size in sizes.items()})

    def shuffle(self, name: str, cards: Iterable[Card]) -> Piles:
        return self._with(name, Pile(tuple(UNSEEN for _card in cards)))
