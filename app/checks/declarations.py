"""Checks that a game is what it says it is."""

from collections.abc import Iterator
from typing import get_args

from app.checks.check import DoesNotApply, Failed, check
from app.checks.subject import Subject
from app.engine.options import Counts, Number
from app.engine.rules import AnyRules, Resigning


@check("Its declarations fit together", is_basic=True)
def declarations(game: Subject) -> None:
    if misfits := list(_misfits(game)):
        raise Failed("\n".join(misfits))


@check("Random players can play it, and no method changes a board", is_basic=True)
def random_play(game: Subject) -> str:
    moves = sum(each.end.match.length for each in game.playouts)
    return f"{len(game.playouts)} games, {moves} moves"


@check("It declares its cards and dice")
def cards_and_dice(game: Subject) -> str | None:
    if game.rules.is_refereed:
        raise DoesNotApply("the game master rolls and shuffles")
    rules, shuffles, rolls = game.rules, False, False
    for moment in (each for playout in game.playouts for each in playout.moments):
        piles = game.at(moment).match.sealed.piles
        shuffles, rolls = shuffles or bool(piles.by_name), rolls or bool(piles.dice_rolled)
        if shuffles and not rules.has_cards:
            raise Failed("It calls `step.shuffle`, so set `has_cards = True`.")
        if rolls and not rules.has_dice:
            raise Failed("It calls `step.roll`, so set `has_dice = True`.")
    # No failure: it may happen only in a rare position.
    if rules.has_cards and not shuffles:
        return "but it never shuffled: if it has no cards, set `has_cards = False`"
    if rules.has_dice and not rolls:
        return "but it never rolled: if it has no dice, set `has_dice = False`"
    return None


def _misfits(game: Subject) -> Iterator[str]:
    rules = game.rules
    if rules.resigning not in get_args(Resigning):
        yield f"`resigning` is {rules.resigning!r}. It must be one of {get_args(Resigning)}."
    if rules.resigning == "eliminates" and not rules.own_order:
        yield '`resigning = "eliminates"` changes the order of turns, so set `own_order = True`.'
    if rules.planner and rules.has_dice:
        yield "A game with `has_dice` can have no `planner`: a plan cannot know a roll."
    if rules.planner and rules.own_order:
        yield "A game with `own_order` can have no `planner`: nobody knows their next turn."
    if not (game.has("score") or game.has("ranks")):
        yield "Nobody can win. Write `score`, or `ranks` for a game without scores."
    if rules.passing and not game.has("idle_move"):
        yield "`passing` promises to pass a player's idle turns, so write `idle_move`."
    yield from _misfit_options(rules)


def _misfit_options(rules: AnyRules) -> Iterator[str]:
    names = [option.name for option in rules.options]
    if len(set(names)) < len(names):
        yield f"Two `options` have the same name: {names}."
    for option in rules.options:
        numbers = (option,) if isinstance(option, Number) else option.numbers
        for each in numbers:
            if not each.low <= each.default <= each.high:
                yield f"The option “{each.name}” needs `low` ≤ `default` ≤ `high`."
        if isinstance(option, Counts) and sum(n.default for n in numbers) < option.least_total:
            yield f"The defaults of the option “{option.name}” fall short of its `least_total`."
