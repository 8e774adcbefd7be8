"""The game that is being checked: its seeded playouts, and where a check is in them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from app.checks.cases import Case, cases_of
from app.checks.check import DoesNotApply, Failed, brief
from app.checks.moments import Moment, Playout, way_to
from app.checks.watching import watching
from app.engine.entries import DEADLINE, Entry, LogEvent, Played
from app.engine.match import Match
from app.engine.moves import Move
from app.engine.position import Setup
from app.engine.refusals import BadSetup
from app.engine.rules import AnyRules, has_own
from app.engine.seat_view import SeatView
from app.engine.turns import Seat
from app.games.refereed.sample import sample_entry

Concealed = Callable[[Any, Seat | None], object]

LONGEST_TURN = 500
PATIENCE = 1000
"""The moves that random players get to end a game, and after them the easy computer."""
_SHORT_PATIENCE = 100
_LONGEST_LAST_ROUND = 2000
_ENOUGH_MOVES = 600
_MOST_PLAYOUTS = 40


class Subject:
    """One version of one game. Checks move through it with `at` and `after`, which leave a trail.

    `concealed` stands in for that of the rules. `kept` is a folder with games that must replay.
    """

    def __init__(
        self, rules: AnyRules, concealed: Concealed | None = None, kept: Path | None = None
    ) -> None:
        self.rules, self.kept = rules, kept
        self.concealed = concealed or (rules.concealed if self.has("concealed") else None)
        self.texts: dict[str, str] = {}
        self.steps = 0
        self.forget_trail()

    def has(self, method: str) -> bool:
        return has_own(self.rules, method)

    def require_listed_moves(self) -> None:
        if self.rules.is_refereed:
            raise DoesNotApply("its answers are free text")

    # The trail

    def forget_trail(self) -> None:
        self._setup: Setup | None = None
        self._moment: Moment | None = None
        self._tried: Entry | None = None
        self.doing = ""

    def trail(self) -> list[str]:
        """Tell where the check was when it stopped."""
        log = [*(self._moment.log if self._moment else ()), *filter(None, [self._tried])]
        return [*filter(None, [self.doing]), *(way_to(self._setup, log) if self._setup else ())]

    def at(self, moment: Moment, trying: Entry | None = None) -> Moment:
        self._setup, self._moment, self._tried = moment.setup, moment, trying
        self.steps += 1
        return moment

    def start(self, setup: Setup) -> Moment:
        self._setup, self._moment, self._tried = setup, None, None
        return self.at(Moment(setup, Match.start(setup)))

    def after(self, moment: Moment, entry: Entry) -> Moment:
        self.at(moment, entry)
        return self.at(Moment(moment.setup, moment.match.append(entry), entry, moment))

    # Looking

    def sample(self, count: int, playouts: Iterable[Playout] | None = None) -> Iterator[Moment]:
        """Go through that many moments of each playout, none of them finished."""
        for playout in self.playouts if playouts is None else playouts:
            yield from map(self.at, playout.sample(count))

    def on_turn(self, count: int) -> Iterator[tuple[Moment, Seat]]:
        """The same, each with one of the seats that it awaits."""
        for moment in self.sample(count):
            if awaited := moment.turns.awaited:
                yield moment, awaited[moment.match.length % len(awaited)]

    def sight(self, moment: Moment, viewer: Seat | None) -> SeatView:
        return SeatView(moment.match, viewer, texts=self.texts if self.rules.is_refereed else None)

    def legal_moves(self, moment: Moment, seat: Seat) -> list[Move]:
        moves = list(moment.match.position_for(seat).legal_moves(seat))
        if not moves:
            raise Failed(
                f"`legal_moves` is empty for seat {seat}, which is awaited. Give it a move such "
                "as “pass”, or end the game first."
            )
        if not isinstance(moves[0], Move):
            raise Failed(
                f'`legal_moves` lists {brief(moves[0])}, and not a `Move("verb", ("x",))`.'
            )
        return moves

    # Playing

    @cached_property
    def playouts(self) -> list[Playout]:
        """A game at each table. A short game is dealt more often, so that rare moves come up."""
        found: list[Playout] = []
        cases, patience = cases_of(self.rules), PATIENCE
        for number, case in zip(range(max(len(cases), _MOST_PLAYOUTS)), cycle(cases)):
            deal = number // len(cases)
            if deal and sum(len(each.moments) for each in found) >= _ENOUGH_MOVES:
                break
            try:
                with watching(self.rules):
                    found.append(self.playout(case._replace(deal=deal), patience))
            except BadSetup:
                if case.figures == "default":
                    raise
                continue  # A game may refuse options that do not go together.
            patience = patience if found[-1].ended_by_itself else _SHORT_PATIENCE
        return found

    @property
    def tables(self) -> list[Playout]:
        """One playout for each number of seats, with the usual options."""
        return [p for p in self.playouts if p.case == Case(self.rules, p.case.players)]

    def playout(self, case: Case, patience: int = PATIENCE) -> Playout:
        chance = Random(str(case))
        return Playout(case, self.play_out(self.start(case.setup(chance)), chance, patience))

    def play_out(self, start: Moment, chance: Random, patience: int = PATIENCE) -> list[Moment]:
        """Finish a game: at random, then as the easy computer does, and at last by a deadline."""
        moments = [start]
        while not (now := moments[-1]).turns.over:
            overtime = len(moments) - 2 * patience
            if overtime == 0:
                entry: Entry = LogEvent(DEADLINE)
            elif overtime > _LONGEST_LAST_ROUND:
                raise self._endless(moments)
            elif len(moments) < patience or self.rules.is_refereed:
                entry = self.random_entry(now, chance)
            else:
                entry = self.easy_entry(now) if overtime < 0 else self.cautious_entry(now)
            moments.append(self.after(now, entry))
        return moments

    def random_entry(self, moment: Moment, chance: Random, favourite: str = "") -> Entry:
        """A random legal move, with the `favourite` verb if there is such a move."""
        if self.rules.is_refereed:
            return sample_entry(moment.match, chance, self.texts)
        if not (awaited := moment.turns.awaited):
            raise Failed("No seat is awaited. Each turn in `step.set_order` needs a seat.")
        seat = chance.choice(awaited) if len(awaited) > 1 else awaited[0]
        moves = self.legal_moves(moment, seat)
        # The verb first, or one with many forms would crowd out the others.
        verbs = sorted({move.verb for move in moves})
        verb = favourite if favourite in verbs else chance.choice(verbs)
        return Played(seat, str(chance.choice([move for move in moves if move.verb == verb])))

    def easy_entry(self, moment: Moment) -> Played:
        seat = moment.turns.awaited[0]
        moves = self.rules.easy_moves(self.sight(moment, seat).view, moment.turns)
        return Played(seat, str(moves[0])) if moves else self.cautious_entry(moment)

    def cautious_entry(self, moment: Moment, seat: Seat | None = None) -> Played:
        seat = seat or moment.turns.awaited[0]
        return Played(seat, str(self.rules.cautious_move(self.sight(moment, seat).view)))

    def _endless(self, moments: list[Moment]) -> Failed:
        if moments[-LONGEST_TURN].turns == moments[-1].turns:
            return endless_turn("`cautious_move`")
        return Failed(
            f"The last round is not over after {_LONGEST_LAST_ROUND} cautious moves, so no "
            "deadline can end the game. Stop calling `step.add_turn` in the last round."
        )


def endless_turn(player: str) -> Failed:
    return Failed(
        f"{player} has not ended a turn after {LONGEST_TURN} moves. It must come to a move for "
        "which `apply` calls `step.end_turn()`."
    )
