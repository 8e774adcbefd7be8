"""What every game has to keep to for plans and take-backs."""

import random

import pytest

from app.engine.batch import play_batch
from app.engine.entries import REWOUND, LogEvent
from app.engine.history import frames
from app.engine.plans import PlanView, try_plan
from app.engine.seat_view import SeatView
from tests.games.contract.playouts import TABLES, playout


@pytest.mark.parametrize("case", TABLES, ids=str)
def test_a_rewind_leads_to_the_start_of_that_turn(case):
    game = playout(case)
    starts = [each for each in game.matches if each.length == each.turn_began]
    for match in (each for each in game.sample(20) if each.turns.finished):
        count = random.Random(match.length).randint(1, match.turns.finished)
        rewind, then = (
            LogEvent(REWOUND, None, {"turns": count}),
            starts[match.turns.finished - count],
        )
        rewound = match.append(rewind)
        assert rewound.digest() == then.digest()
        assert rewound.events_for("A")[:-1] == then.events_for("A")
    course = frames(game.setup, [*game.log[: match.length], rewind])
    assert course == frames(game.setup, game.log[: then.length])


@pytest.mark.parametrize("case", [each for each in TABLES if each.rules.planner], ids=str)
def test_a_plan_that_holds_on_unseen_cards_holds_on_the_real_ones(case):
    chance = random.Random(str(case))
    for match in (each for each in playout(case).matches[:-1] if each.length == each.turn_began):
        seat, moves = match.turns.to_move, []
        own = SeatView(match, seat)
        while len(moves) < 6 and (legal := PlanView.of(try_plan(own, moves), seat).legal_moves):
            moves.append(chance.choice(legal))
        assert play_batch(match, seat, moves).refusal is None
