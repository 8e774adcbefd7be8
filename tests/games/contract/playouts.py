"""Seeded random games, for every listed version of every game at every player count."""

import random
from functools import cache
from typing import NamedTuple

from app.engine.entries import Played
from app.engine.match import Match
from app.engine.options import Counts, Number, read_options
from app.engine.position import Setup
from app.games import ALL_RULES

MOST_MOVES = 5000
FIGURES = {
    "default": lambda number, chance: number.default,
    "lowest": lambda number, chance: number.low,
    "highest": lambda number, chance: number.high,
    "odd": lambda number, chance: chance.randint(number.low, number.high),
}


def label(rules):
    return f"{rules.name}-v{rules.version}"


class Case(NamedTuple):
    """Its name is its seed, so a test's id is all that it takes to repeat a failure."""

    rules: object
    players: int
    figures: str = "default"

    def __str__(self):
        return f"{label(self.rules)}-{self.players}-{self.figures}"


TABLES = [Case(rules, players) for rules in ALL_RULES for players in rules.player_counts]
CASES = [table._replace(figures=figures) for table in TABLES for figures in FIGURES]


class Playout(NamedTuple):
    setup: Setup
    log: list[Played]
    matches: list[Match]
    """Before each entry, and after the last."""

    def sample(self, count):
        """Matches from all over the game, none of them finished."""
        return random.Random(len(self.log)).sample(self.matches[:-1], min(count, len(self.log)))


@cache
def playout(case):
    chance = random.Random(str(case))
    options = {
        each.name: _value(each, FIGURES[case.figures], chance) for each in case.rules.options
    }
    options = read_options(case.rules.options, options)
    setup = Setup(case.rules, case.players, options, chance.randbytes(32))
    return Playout(setup, *play_out(Match.start(setup), chance))


def play_out(match, chance):
    """The entries that finish the match, and the match before and after each."""
    log, matches = [], [match]
    while not match.turns.over:
        assert len(log) < MOST_MOVES, "the game does not end"
        log.append(Played(match.turns.to_move, str(_random_move(match, chance))))
        match = match.append(log[-1])
        matches.append(match)
    return log, matches


def _random_move(match, chance):
    moves = match.position.legal_moves()
    assert moves, f"a dead end after entry {match.length}"
    # The verb first, or one with many forms would crowd out the others.
    verb = chance.choice(sorted({move.verb for move in moves}))
    return chance.choice([move for move in moves if move.verb == verb])


def _value(option, figure, chance):
    if isinstance(option, Number):
        return figure(option, chance)
    if not isinstance(option, Counts):
        return [figure(number, chance) for number in option.numbers]
    counts = {number.name: figure(number, chance) for number in option.numbers}
    while sum(counts.values()) < option.least_total:
        number = chance.choice(option.numbers)
        counts[number.name] = min(counts[number.name] + 1, number.high)
    return counts
