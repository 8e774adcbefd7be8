"""The closed piles, and the shuffle that anyone can check once the secret is public."""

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
    keyed = (
        (hmac.digest(secret, f"{pile}:{earlier}:{position}".encode(), "sha256"), card)
        for position, card in enumerate(sorted(cards))
    )
    return tuple(card for _key, card in sorted(keyed))


class Pile(NamedTuple):
    cards: tuple[Card, ...] = ()
    shuffles: int = 0


class Piles(NamedTuple):
    secret: bytes
    by_name: Mapping[str, Pile]

    def get(self, name: str) -> Pile:
        return self.by_name.get(name, Pile())

    def shuffle(self, name: str, cards: Iterable[Card]) -> "Piles":
        earlier = self.get(name).shuffles
        return self._with(name, Pile(shuffled(cards, self.secret, name, earlier), earlier + 1))

    def draw(self, name: str) -> tuple[Card, "Piles"]:
        cards, shuffles = self.by_name[name]
        return cards[0], self._with(name, Pile(cards[1:], shuffles))

    def sizes(self) -> dict[str, int]:
        return {name: len(pile.cards) for name, pile in self.by_name.items()}

    def _with(self, name: str, pile: Pile) -> "Piles":
        return type(self)(self.secret, {**self.by_name, name: pile})


class UnseenPiles(Piles):
    """Piles as a player knows them: every card is `UNSEEN`, also after a shuffle."""

    __slots__ = ()

    @classmethod
    def of(cls, sizes: Mapping[str, int]) -> "UnseenPiles":
        return cls(b"", {name: Pile((UNSEEN,) * size) for name, size in sizes.items()})

    def shuffle(self, name: str, cards: Iterable[Card]) -> Piles:
        return self._with(name, Pile(tuple(UNSEEN for _card in cards)))
