"""Checks of undo, take-backs and plans, which all use a board more than once."""

from itertools import pairwise
from random import Random

from app.checks.check import DoesNotApply, Failed, check
from app.checks.subject import Subject
from app.engine.batch import play_batch
from app.engine.entries import REWOUND, LogEvent, Played
from app.engine.history import frames
from app.engine.moves import UNDO
from app.engine.plans import PlanView, try_plan

_PLANNED_MOVES = 6


@check("A move can be undone until it draws, rolls or ends the turn")
def undo(game: Subject) -> None:
    for playout in game.playouts:
        for before, after in pairwise(playout.moments):
            if not isinstance(after.entry, Played) or after.turns.finished > before.turns.finished:
                continue
            seat, match = after.entry.seat, game.at(after).match
            was = before.match.position_for(seat)
            if match.draft_of(seat).moves:
                undone = game.after(after, Played(seat, UNDO)).match
                if match.position_for(seat).piles != was.piles or undone.position_for(seat) != was:
                    raise Failed(
                        "This move can be undone, though it has used the piles or the dice. Reach "
                        "those only through `step.shuffle`, `step.draw` and `step.roll`."
                    )


@check("A take-back leads to the start of that turn")
def take_back(game: Subject) -> None:
    if game.rules.is_refereed:
        raise DoesNotApply("it has no take-backs")
    for playout in game.tables:
        starts = [each for each in playout.moments if each.match.length == each.match.turn_began]
        last = None
        for moment in game.sample(20, [playout]):
            if not moment.turns.finished or moment.turns.called_round:
                continue
            count = Random(moment.match.length).randint(1, moment.turns.finished)
            then = starts[moment.turns.finished - count]
            rewound = game.after(moment, LogEvent(REWOUND, None, {"turns": count}))
            last = rewound, then
            now, earlier = game.sight(rewound, "A"), game.sight(then, "A")
            is_same = (now.view, now.events[:-1]) == (earlier.view, earlier.events)
            if not (is_same and rewound.match.digest() == then.match.digest()):
                raise Failed(
                    "After this take-back, the game is not as it was when that turn began."
                )
        if last and frames(playout.setup, last[0].log) != frames(playout.setup, last[1].log):
            raise Failed("After this take-back, the replay is not as it was when that turn began.")


@check("A plan that holds on unseen cards holds on the real ones")
def plans(game: Subject) -> None:
    if game.rules.planner is None:
        raise DoesNotApply("it has no `planner`")
    for playout in game.tables:
        chance = Random(str(playout.case))
        for moment in map(game.at, playout.moments[:-1]):
            if moment.match.length != moment.match.turn_began:
                continue
            seat, moves = moment.turns.awaited[0], list[str]()
            own = game.sight(moment, seat)
            while len(moves) < _PLANNED_MOVES and (
                legal := PlanView.of(try_plan(own, moves), seat).legal_moves
            ):
                moves.append(chance.choice(legal))
            if refusal := play_batch(moment.match, seat, moves).refusal:
                raise Failed(f"The `planner` allows {moves}, but the game refuses that: {refusal}")
