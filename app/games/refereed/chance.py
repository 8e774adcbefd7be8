"""Dice and shuffled lists, which follow from the game's secret."""

import re
from typing import NamedTuple

from app.engine.moves import tidy
from app.engine.phrase import _
from app.engine.refusals import IllegalMove
from app.engine.step import Step

MOST_DICE = 100
MOST_SIDES = 1_000_000
MOST_ITEMS = 100
_PILE = "list"
_DICE = re.compile(r"(?:([0-9]{1,9})[x×]?)?d([0-9]{1,9})([+-][0-9]{1,6})?")


class Dice(NamedTuple):
    number: int
    sides: int
    extra: int = 0

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.extra:+d}" if self.extra else "")

    def roll(self, step: Step) -> list[int]:
        return [step.roll(self.sides) for _die in range(self.number)]


def read_dice(text: str) -> Dice:
    """Read dice such as `2d6`, `D20` or `3d6 + 2`. Raises `IllegalMove`."""
    found = _DICE.fullmatch(tidy(text).replace(" ", "").replace("−", "-"))
    if found is None:
        raise IllegalMove(_("Write dice as in 2d6: two dice with six sides. 1d20+3 works too."))
    dice = Dice(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    if not (1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
        raise IllegalMove(
            _(
                "You can roll 1 to {dice} dice, with 2 to {sides} sides.",
                dice=MOST_DICE,
                sides=MOST_SIDES,
            )
        )
    return dice


def shuffled_places(count: int, step: Step) -> list[int]:
    """Shuffle a list, and return each item's place, from 0, in the list as it was typed."""
    step.shuffle(_PILE, (f"{place:03d}" for place in range(count)))
    return [int(step.draw(_PILE)) for _item in range(count)]
