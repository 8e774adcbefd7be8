"""The same game twice, with other cards, dice and choices wherever one viewer cannot know them.

A twist changes one card, die or move. It is kept if all that the viewer may know stays the same
after every move. What the viewer is shown must then stay the same too.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

from app.checks.moments import Moment
from app.checks.subject import Subject
from app.engine import piles
from app.engine.entries import Entry, Played
from app.engine.match import Match
from app.engine.position import Position, Setup
from app.engine.refusals import Refusal
from app.engine.turns import Seat

Known = Callable[[Match, Position], object]
"""What the viewer may know of a position in a match."""

_TWIN_SECRET = b"the secret of the other deal...."
_MOST_STAND_INS = 60


class Exchange(NamedTuple):
    """Two cards change places in one shuffle."""

    pile: str
    shuffle: int
    one: int
    other: int


class Reroll(NamedTuple):
    die: int
    more: int
    """What is added to its face, going round."""


class Twins(NamedTuple):
    real: list[Moment]
    twin: list[Moment]
    """With the same moves, but for those that others make in secret."""
    exchanges: tuple[Exchange, ...] = ()
    rerolls: tuple[Reroll, ...] = ()

    @property
    def twin_setup(self) -> Setup:
        return self.real[0].setup._replace(secret=_TWIN_SECRET)

    @property
    def differ(self) -> bool:
        return any(_boards(a) != _boards(b) for a, b in zip(self.real, self.twin, strict=True))

    @contextmanager
    def dealing(self) -> Iterator[None]:
        """Make the twin's secret deal and roll as the real one does, but for the twists."""
        shuffle, roll, real = piles.shuffled, piles.rolled, self.real[0].setup.secret

        def shuffled(cards: Iterable[str], secret: bytes, pile: str, earlier: int) -> Any:
            if secret != _TWIN_SECRET:
                return shuffle(cards, secret, pile, earlier)
            order = list(shuffle(cards, real, pile, earlier))
            for *which, one, other in self.exchanges:
                if which == [pile, earlier] and max(one, other) < len(order):
                    order[one], order[other] = order[other], order[one]
            return tuple(order)

        def rolled(sides: int, secret: bytes, earlier: int) -> int:
            if secret != _TWIN_SECRET:
                return roll(sides, secret, earlier)
            more = sum(
                1 + each.more % max(sides - 1, 1) for each in self.rerolls if each.die == earlier
            )
            return (roll(sides, real, earlier) - 1 + more) % sides + 1

        with patch.multiple(piles, shuffled=shuffled, rolled=rolled):
            yield


class _Twist(NamedTuple):
    change: Exchange | Reroll | Played
    since: int | None
    """The number of the entry that draws the card, rolls the die or is the move."""


def twins(game: Subject, real: list[Moment], viewer: Seat | None, known: Known) -> Twins:
    """Twist the start of a game as far as the viewer cannot tell. It must not be over."""
    chance = Random(f"{real[0].setup.secret.hex()} {viewer} {len(real)}")
    wanted = [_knowledge(moment, viewer, known) for moment in real]
    found = Twins(real, real)
    with found.dealing():
        start = Moment(found.twin_setup, Match.start(found.twin_setup))
        twin = [start]
        for entry in real[-1].log:
            twin.append(game.after(twin[-1], entry))
    found = found._replace(twin=twin)
    twists = [
        *_exchanges(real, chance),
        *_rerolls(real, chance),
        *_choices(game, real, viewer, chance),
    ]
    for change, since in twists:
        game.at(real[-1])
        tried, log, kept = found, found.twin[-1].log, list[Moment]()
        if isinstance(change, Exchange):
            tried = found._replace(exchanges=(*found.exchanges, change))
        elif isinstance(change, Reroll):
            tried, kept = found._replace(rerolls=(*found.rerolls, change)), found.twin[:since]
        else:
            log[len(kept := found.twin[:since]) - 1] = change
        with tried.dealing():
            followed = _follow(tried.twin_setup, kept, log, viewer, known, wanted)
        if followed and (
            since is None or _stays_on_the_board(found.twin[since:], followed[since:])
        ):
            found = tried._replace(twin=followed)
    return found


def _stays_on_the_board(before: list[Moment], after: list[Moment]) -> bool:
    """Whether a twist shows on every board. What leaves no trace may rightly be told to all."""
    return all(_boards(one) != _boards(other) for one, other in zip(before, after, strict=True))


def _boards(moment: Moment) -> list[Any]:
    match = moment.match
    return [match.sealed.board, *(match.position_for(seat).board for seat in sorted(match.drafts))]


def _knowledge(moment: Moment, viewer: Seat | None, known: Known) -> object:
    match = moment.match
    # Of a turn in order, the draft counts already: the viewer will see what it comes to.
    position = match.position_for(viewer) if match.turns.is_at_once else match.position
    return known(match, position), position.turns, position.piles.sizes(), match.last_sealed


def _exchanges(real: list[Moment], chance: Random) -> Iterator[_Twist]:
    """Every card that was drawn, and the next, with another from the same shuffle."""
    sizes, shuffle = {}, piles.shuffled

    def measured(cards: Iterable[str], secret: bytes, pile: str, earlier: int) -> Any:
        order = shuffle(cards, secret, pile, earlier)
        sizes[pile, earlier] = len(order)
        return order

    with patch.object(piles, "shuffled", measured):
        match = Match.start(real[0].setup)
        for entry in real[-1].log:
            match = match.append(entry)
    for (pile, earlier), size in sizes.items():
        states = (moment.match.sealed.piles.get(pile) for moment in real)
        drawn = [
            0 if shuffles <= earlier else size - len(left) * (shuffles == earlier + 1)
            for left, shuffles in states
        ]
        for place in range(min(drawn[-1] + 1, size - 1)):
            other = chance.randrange(min(max(drawn[-1], place + 1), size - 1), size)
            since = next((number for number, count in enumerate(drawn) if count > place), None)
            yield _Twist(Exchange(pile, earlier, place, other), since)


def _rerolls(real: list[Moment], chance: Random) -> Iterator[_Twist]:
    rolled = [moment.match.sealed.piles.dice_rolled for moment in real]
    for die in range(rolled[-1]):
        since = next(number for number, count in enumerate(rolled) if count > die)
        yield _Twist(Reroll(die, chance.randrange(1000)), since)


def _choices(
    game: Subject, real: list[Moment], viewer: Seat | None, chance: Random
) -> Iterator[_Twist]:
    """For each move of another seat, a move with the same verb and any other."""
    for number, moment in enumerate(real):
        entry = moment.entry
        if moment.before and isinstance(entry, Played) and entry.seat != viewer:
            legal = game.legal_moves(moment.before, entry.seat)
            others = [move for move in legal if str(move) != entry.move]
            alike = [move for move in others if move.verb == entry.move.split()[0]]
            for move in dict.fromkeys(chance.choice(each) for each in (alike, others) if each):
                yield _Twist(Played(entry.seat, str(move)), number)


def _follow(
    setup: Setup,
    kept: list[Moment],
    log: list[Entry],
    viewer: Seat | None,
    known: Known,
    wanted: list[object],
) -> list[Moment] | None:
    """Take the twin along all that the viewer may know, or return None if it cannot be done."""
    moments = [*kept] or [Moment(setup, Match.start(setup))]
    if not kept and _knowledge(moments[0], viewer, known) != wanted[0]:
        return None
    for number in range(len(moments), len(wanted)):
        now = moments[-1]
        for entry in _stand_ins(now.match, log[number - 1], viewer):
            try:
                following = Moment(setup, now.match.append(entry), entry, now)
            except Refusal:
                continue
            if _knowledge(following, viewer, known) == wanted[number]:
                moments.append(following)
                break
        else:
            return None
    return moments


def _stand_ins(match: Match, entry: Entry, viewer: Seat | None) -> Iterator[Entry]:
    """The entry, and if it names a card that its seat no longer has, the moves like it."""
    yield entry
    if isinstance(entry, Played) and entry.seat != viewer:
        legal = [str(move) for move in match.position_for(entry.seat).legal_moves(entry.seat)]
        if entry.move not in legal:
            alike = [move for move in legal if move.split()[0] == entry.move.split()[0]]
            yield from (Played(entry.seat, move) for move in alike[:_MOST_STAND_INS])
