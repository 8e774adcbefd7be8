"""The order of turns in a game that decides it."""

from random import Random

import pytest

from app.engine.entries import LogEvent, Played
from app.engine.history import frames, scores_by_round
from app.engine.match import BadEntry, Match, replay
from app.engine.position import Setup
from app.engine.seat_view import SeatView
from tests.engine.marshal import Marshal, after, coming, resigned, rewound, round_limit, then

DEADLINE = LogEvent("deadline")


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([], "1A 1B 1C 2A 2B"),
        (["add_turn C"], "1A 1C 1B 1C 2A"),
        (["add_turn A"], "1A 1A 1B 1C 2A"),
        (["add_turn C B"], "1A 1BC 1B 1C 2A"),
        (["skip B"], "1A 1C 2A 2B 2C"),
        (["skip A"], "1A 1B 1C 2B 2C 3A"),
        (["skip B", "skip B"], "1A 1C 2A 2C 3A 3B"),
        (["eliminate B"], "1A 1C 2A 2C 3A"),
        (["eliminate A"], "1A 1B 1C 2B 2C"),
        (["eliminate B", "add_turn B"], "1A 1C 2A"),
        (["add_turn B C", "eliminate B"], "1A 1C 1C 2A"),
        (["set_order C B A"], "1A 1B 1C 2C 2B 2A"),
        (["set_order AB C"], "1A 1B 1C 2AB 2C"),
        (["end_round"], "1A 2A 2B"),
    ],
    ids=str,
)
def test_calls_change_the_order(calls, expected):
    assert coming(after(*calls), len(expected.split())) == expected


@pytest.mark.parametrize(
    ("call", "expected"),
    [("start_with B", "1B 1C 1A 2B"), ("add_turn C", "1C 1A 1B 1C"), ("skip A", "1B 1C 2A 2B")],
)
def test_the_set_up_changes_the_order(call, expected):
    assert coming(after(at_set_up=[call]), 4) == expected


def test_turns_added_by_one_step_keep_their_order():
    assert coming(after(at_set_up=["add_turn C", "add_turn B"]), 3) == "1C 1B 1A"


def test_a_reaction_to_a_reaction_comes_first():
    assert coming(after("add_turn B", "add_turn C", ".", "add_turn A"), 4) == "1C 1A 1B 1B"


def test_a_turn_s_start_adds_a_turn_first_in_line():
    match = after(at_set_up=["add_turn C"], at_start={0: "add_turn B"})
    assert coming(match, 4) == "1C 1B 1A 1B"


def test_an_undo_restores_the_order():
    assert coming(after("skip B", "undo"), 3) == "1A 1B 1C"


def test_others_do_not_see_a_drafted_elimination():
    assert after("eliminate B").position_for("B").turns.out == ()


def test_a_joint_reaction_is_sealed():
    match = after("add_turn B C", ".", "say", ".")
    assert [SeatView(match, seat).scores["B"] for seat in "BC"] == [1, 0]


def test_a_joint_turn_can_change_the_order():
    assert coming(after("add_turn B C", ".", "skip B", ".", "."), 2) == "1C 2A"


def test_a_seat_cannot_play_out_of_turn():
    with pytest.raises(BadEntry, match="seat C’s turn"):
        after("add_turn C", ".", Played("B", "say"))


def test_the_game_ends_when_no_seat_is_left():
    assert after("eliminate A", "eliminate B", "eliminate C", ".").turns.over


def test_the_mover_is_known_after_the_game_ends():
    assert after("end_game").sealed.board == ("A end_game",)


def test_an_unknown_seat_is_named():
    with pytest.raises(RuntimeError, match="no seat 'D'"):
        after("skip D")


def test_a_fixed_order_cannot_be_changed():
    with pytest.raises(RuntimeError, match="own_order = True"):
        after("skip B", own_order=False)


@pytest.mark.parametrize("last", ["call_last_round", DEADLINE, round_limit(1)], ids=str)
def test_the_last_round_has_its_reactions(last):
    assert coming(after(last, ".", ".", "add_turn A"), 9) == "1C 1A"


def test_a_round_limit_counts_rounds():
    assert coming(after(round_limit(2), "add_turn C"), 9) == "1A 1C 1B 1C 2A 2B 2C"


def test_a_round_that_all_skip_does_not_pass_the_limit():
    match = after(round_limit(2), ".", "skip A", "skip B", players=2)
    assert coming(match, 9) == "1B"


def test_a_rewind_restores_the_order():
    assert coming(after("eliminate B", "add_turn C", ".", rewound()), 4) == "1A 1B 1C 2A"


def test_a_rewind_returns_to_a_joint_turn():
    assert coming(after("add_turn B C", ".", ".", ".", rewound()), 2) == "1BC 1B"


def test_a_rewind_keeps_the_deadline_s_round():
    assert coming(after(*"...", DEADLINE, rewound()), 9) == "1C 2A 2B 2C"


def test_scores_are_charted_once_a_round():
    moves = ["A say", "A add_turn A", "A end_turn", "A say", "A end_turn", "B end_turn", "A say"]
    log = [Played(*each.split(" ", 1)) for each in (*moves, "A end_game")]
    course = frames(Setup(Marshal(), 2, {}, bytes(32)), log)
    assert scores_by_round(course) == {"A": [2, 3], "B": [0, 0]}


def any_entry(match, chance):
    turns, [one, other] = match.turns, chance.sample(match.turns.seats, 2)
    if chance.random() < 0.08:
        return rewound(chance.randint(1, turns.finished)) if turns.finished else DEADLINE
    if chance.random() < 0.02 and one not in turns.resigned:
        return resigned(one)
    calls = ["end_turn"] * 8 + [f"add_turn {one}", f"add_turn {one} {other}", f"skip {one}"]
    calls += [chance.choice([f"eliminate {one}", "end_round", f"set_order {one}{other} {one}"])]
    return Played(chance.choice(turns.awaited), chance.choice(calls))


def any_game(seed):
    """Each match of a game of chance calls, resignations and rewinds, with the log so far."""
    chance, log = Random(seed), [round_limit(4)]
    match = after(*log, players=chance.choice([2, 3, 5, 8]), resigning="eliminates")
    while not match.turns.over:
        log.append(any_entry(match, chance))
        match = then(match, log[-1])
        yield match, log


SEEDS = range(25)


def test_a_running_game_always_awaits_a_seat():
    games = (match for seed in SEEDS for match, _log in any_game(seed))
    assert all(match.turns.over or match.turns.awaited for match in games)


def test_no_game_passes_its_round_limit():
    assert max(match.turns.round for seed in SEEDS for match, _log in any_game(seed)) == 4


def test_no_seat_that_is_out_gets_a_turn():
    for seed in SEEDS:
        for match, _log in any_game(seed):
            turns = match.turns
            assert {turns.next_turn_of(seat) for seat in turns.out} <= {None, turns.finished}


def test_every_log_replays():
    for seed in SEEDS:
        *_, (match, log) = any_game(seed)
        start = Match.start(Setup(match.rules, len(match.turns.seats), {}, bytes(32)))
        assert replay(start, log).digest() == match.digest()


def test_news_starts_at_a_kept_position():
    for seed in SEEDS[:8]:
        for match, _log in any_game(seed):
            for view in (SeatView(match, seat) for seat in (None, *match.turns.seats)):
                assert view.unseen_frames()[0].position.turns.finished == view.first_unseen_turn


def test_a_turn_without_seats_is_not_added():
    assert coming(after("add_turn"), 4) == "1A 1B 1C 2A"
