"""The same game twice, with the cards that one viewer never sees dealt anew.

Which cards those are is said by `concealed(board, viewer)` in `tests/games/GAME/census.py`, which
follows the rulebook and shares no code with the views that it checks. Cards are exchanged in the
shuffles, and an exchange is kept if the concealed board stays the same after every move.
"""

import random
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import NamedTuple
from unittest.mock import patch

from app.engine import piles
from app.engine.entries import Played
from app.engine.position import Setup, opening
from app.engine.refusals import IllegalMove
from tests.games.contract.playouts import playout

TWIN_SECRET = b"the secret of the other deal...."


class Twins(NamedTuple):
    setup: Setup
    log: list[Played]
    exchanges: list[tuple]
    """Each is a pile, the number of its shuffle, and two places in it."""
    twin_log: list[Played]
    """The same moves, but for cards that others lay face down."""

    @property
    def twin_setup(self):
        return self.setup._replace(secret=TWIN_SECRET)

    @contextmanager
    def dealing(self):
        """Makes `TWIN_SECRET` deal as the real secret does, with the exchanges."""
        fair = piles.shuffled

        def shuffled(cards, secret, pile, earlier):
            if secret != TWIN_SECRET:
                return fair(cards, secret, pile, earlier)
            order = list(fair(cards, self.setup.secret, pile, earlier))
            for *shuffle, one, other in self.exchanges:
                if shuffle == [pile, earlier] and max(one, other) < len(order):
                    order[one], order[other] = order[other], order[one]
            return tuple(order)

        with patch.object(piles, "shuffled", shuffled):
            yield


@cache
def twins(case, viewer, turns):
    """For the first `turns` turns of a playout, short of its end, which opens all cards."""
    game, chance = playout(case), random.Random(f"{case} {viewer}")
    matches = [each for each in game.matches[:-1] if each.turns.finished < turns]
    matches = game.matches[: min(len(matches) + 1, len(game.log))]
    log = game.log[: len(matches) - 1]
    concealed = import_module(f"tests.games.{case.rules.name}.census").concealed

    def known(position):
        return concealed(position.board, viewer), position.turns, position.piles.sizes()

    course = [known(match.position) for match in matches]
    found = Twins(game.setup, log, [], log)
    for exchange in _exchanges(game.setup, matches[-1].position, log, chance):
        tried = found._replace(exchanges=[*found.exchanges, exchange])
        with tried.dealing():
            twin_log = _follow(tried, viewer, known, course)
        if twin_log is not None:
            found = tried._replace(twin_log=twin_log)
    return found


def _exchanges(setup, end, log, chance):
    """Every card that was dealt, and the next, with another from the same shuffle."""
    sizes, fair = {}, piles.shuffled

    def measured(cards, secret, pile, earlier):
        order = fair(cards, secret, pile, earlier)
        sizes[pile, earlier] = len(order)
        return order

    with patch.object(piles, "shuffled", measured):
        position = opening(setup).position
        for entry in log:
            position = position.play(setup.rules.read_move(entry.move)).position
    for (pile, earlier), size in sizes.items():
        left, shuffles = end.piles.get(pile)
        dealt = size - len(left) if earlier == shuffles - 1 else size
        for place in range(min(dealt + 1, size - 1)):
            yield pile, earlier, place, chance.randrange(min(max(dealt, place + 1), size - 1), size)


def _follow(twins, viewer, known, course):
    """Moves that take the twin along the same concealed boards, or None if there are none."""
    position, log = opening(twins.twin_setup).position, []
    if known(position) != course[0]:
        return None
    for (seat, text), wanted in zip(twins.twin_log, course[1:], strict=True):
        for move in _stand_ins(position, text, is_own=seat == viewer):
            try:
                following = position.play(move).position
            except IllegalMove:
                continue
            if known(following) == wanted:
                break
        else:
            return None
        position = following
        log.append(Played(seat, str(move)))
    return log


def _stand_ins(position, text, *, is_own):
    move = position.rules.read_move(text)
    yield move
    if not is_own:
        yield from (other for other in position.legal_moves() if other.verb == move.verb)
