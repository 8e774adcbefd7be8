"""The tables at which a game is tried: how many seats, and with which options."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from app.engine.options import Counts, Number, Option, read_options
from app.engine.position import Setup
from app.engine.rules import AnyRules

Figure = Callable[[Number, Random], int]
FIGURES: dict[str, Figure] = {
    "default": lambda number, chance: number.default,
    "lowest": lambda number, chance: number.low,
    "highest": lambda number, chance: number.high,
    "odd": lambda number, chance: chance.randint(number.low, number.high),
}
_MOST_COUNTS = 5


def label(rules: AnyRules) -> str:
    return f"{rules.name}-v{rules.version}"


class Case(NamedTuple):
    """One table. Its name seeds its deal and its players, so every run is the same."""

    rules: AnyRules
    players: int
    figures: str = "default"
    """One of the `FIGURES`, or the name of a preset."""
    deal: int = 0

    def __str__(self) -> str:
        return f"{label(self.rules)}-{self.players}-{self.figures}{self.deal or ''}"

    def setup(self, chance: Random) -> Setup:
        declared = self.rules.options
        if figure := FIGURES.get(self.figures):
            options = {each.name: _value(each, figure, chance) for each in declared}
        else:
            options = next(dict(p.options) for p in self.rules.presets if p.name == self.figures)
        return Setup(
            self.rules, self.players, read_options(declared, options), chance.randbytes(32)
        )


def player_counts(rules: AnyRules) -> list[int]:
    """Every count, or of many the three lowest, a middling one and the highest."""
    counts = list(rules.player_counts)
    return (
        counts
        if len(counts) <= _MOST_COUNTS
        else [*counts[:3], counts[3:][len(counts) // 6], counts[-1]]
    )


def cases_of(rules: AnyRules) -> list[Case]:
    counts = player_counts(rules)
    return [
        *(Case(rules, players, figures) for players in counts for figures in FIGURES),
        *(Case(rules, counts[0], preset.name) for preset in rules.presets),
    ]


def _value(option: Option, figure: Figure, chance: Random) -> object:
    if isinstance(option, Number):
        return figure(option, chance)
    if not isinstance(option, Counts):
        return [figure(number, chance) for number in option.numbers]
    counts = {number.name: figure(number, chance) for number in option.numbers}
    while sum(counts.values()) < option.least_total:
        number = chance.choice(option.numbers)
        counts[number.name] = min(counts[number.name] + 1, number.high)
    return counts
