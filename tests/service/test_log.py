from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from app.service.matches import Matches
from app.service.refusals import Conflict
from app.service.table.play import play
from app.service.upkeep.sweep import sweep
from app.service.visitors import Visitor
from app.store import outbox
from tests.world import address


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.exception() or future.result() for future in [pool.submit(c) for c in calls]]


def test_the_same_request_many_times_at_once_is_played_once(world):
    game, an = world.new_game(), Visitor(world.person(address("A")))
    scenes = at_once(*[lambda: play(world.site, game.id, an, 0, ["eat"])] * 8)
    assert [seen.seat_view.version for seen in scenes] == [1] * 8
    assert game.log() == ["eat"]


def test_of_two_different_moves_at_once_one_is_played_and_one_refused(world):
    game, an = world.new_game(), Visitor(world.person(address("A")))
    moves = game.state("A")["legal_moves"][:2]
    outcomes = at_once(*[lambda m=move: play(world.site, game.id, an, 0, [m]) for move in moves])
    refused = [isinstance(outcome, Conflict) for outcome in outcomes]
    assert sorted(refused) == [False, True]
    assert game.log() == [moves[refused.index(False)]]


def test_a_move_a_time_out_and_two_schedulers_in_one_instant_have_one_outcome(world):
    game, an = world.new_game(), Visitor(world.person(address("A")))
    world.deliver()
    world.pass_time(hours=48)
    other_process = replace(world.site, matches=Matches())
    outcomes = at_once(
        lambda: play(world.site, game.id, an, 0, ["auto"]),
        lambda: sweep(world.site),
        lambda: sweep(other_process),
    )
    assert isinstance(outcomes[0], Conflict)
    assert game.log() == ["timeout", "eat", "feed A1", "end"]
    assert [mail["Subject"][:9] for mail in world.deliver()] == ["Your turn", "Your time"]


def test_a_move_whose_notice_cannot_be_stored_is_not_played(world, monkeypatch):
    game = world.new_game()
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "queue", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            game.send("A", "auto")
    assert (game.log(), game.state()["to_move"]) == ([], "A")


def test_a_process_with_an_old_position_in_its_cache_catches_up(world):
    game = world.new_game()
    other_process = replace(world.site, matches=Matches())
    play(other_process, game.id, Visitor(world.person(address("A"))), 0, ["auto"])
    assert game.play("B", "auto")["to_move"] == "C"


def test_a_restart_just_after_a_reshuffle_gives_the_same_hands(world):
    deck = dict.fromkeys(["burrowing", "fat", "fertile", "flight", "horns", "longneck"], 0)
    deck |= {"nocturnal": 0, "carnivore": 0, "scavenger": 10, "speed": 10}
    game = world.new_game(options={"deck": deck})
    for seat in "ABCDA":
        hand = game.state(seat)["view"]["players"]["ABCD".index(seat)]["hand"]
        before = game.state()["view"]
        game.play(seat, *[f"species {card}" for card in hand], "auto")
    assert before["deck"] == 0 < game.state()["view"]["deck"]
    states = [game.state(seat) for seat in "ABCD"]
    world.restart()
    assert [game.state(seat) for seat in "ABCD"] == states
