import re

from app.engine.history import PastView
from app.games.evolution.cards import TITLES
from app.language import Voice
from app.service.table import history
from app.service.table.looking import look
from app.service.visitors import Visitor
from tests.web.forms import Page, text
from tests.world import MASTER, NAMES, address


def replay(world, game, email):
    """Every step, as that person gets it."""
    seen = look(world.site, game.id, Visitor(world.person(email)))
    last = history.replay_step(world.site, seen, 0).last
    return [history.replay_step(world.site, seen, number) for number in range(last + 1)]


def open_hands(step):
    return "".join(player.seat for player in step.seat_view.view.players if player.hand is not None)


def hand(game, seat):
    return game.state(seat)["view"]["players"]["AB".index(seat)]["hand"]


def test_stepping_back_to_anothers_turn_shows_only_my_own_hand_until_the_game_is_over(small_world):
    game = small_world.new_game(seats="AB", deadline="over 1 uur")
    game.pass_turns(3)
    mine = replay(small_world, game, address("A"))
    assert {step.seat_view.turns.to_move for step in mine} == {"A", "B"}
    assert {open_hands(step) for step in mine} == {"A"}
    assert {open_hands(step) for step in replay(small_world, game, MASTER)} == {""}
    small_world.pass_time(hours=1)
    game.finish()
    assert {open_hands(step) for step in replay(small_world, game, MASTER)} == {"AB"}


def test_a_move_that_is_not_sealed_or_was_taken_back_is_not_in_the_replay(small_world):
    game = small_world.new_game(seats="AB")
    card = hand(game, "A")[0]
    game.play("A", f"trait A1 {card}", "undo", "auto")
    game.play("B", f"trait B1 {hand(game, 'B')[0]}")
    steps = replay(small_world, game, address("A"))
    assert len(steps) == len(["the deal", "feed A1", "end"])
    for step in steps:
        assert isinstance(step.seat_view, PastView)
        assert not any(each.traits for seat in step.seat_view.view.players for each in seat.species)
    log = text(small_world.client().get(f"/games/{game.id}/log"))
    assert ("An feeds A1" in log, Voice().say(TITLES[card]) in log) == (True, False)


def test_the_replay_offers_no_move_and_a_step_out_of_range_is_the_nearest(small_world):
    game = small_world.new_game(seats="AB")
    game.pass_turns(2)
    client, last = small_world.signed_in(address("A")), len(replay(small_world, game, MASTER)) - 1
    for asked, shown in ((-1, 0), (2, 2), (10**9, last)):
        page = client.get(f"/games/{game.id}/replay?step={asked}")
        assert (f"{shown} / {last}" in text(page), Page(page).moves) == (True, [])


def test_the_result_splits_each_score_and_charts_it_by_round(small_world):
    game = small_world.new_game(seats="AB", deadline="over 1 uur")
    after_turn = {"A": [], "B": []}
    for seat in "ABAB":
        game.play(seat, "auto")
        mine = game.state(seat)["view"]["players"]["AB".index(seat)]
        cards = mine["hand_size"] + sum(each["population"] for each in mine["species"])
        after_turn[seat].append(mine["bag"] + cards)
    small_world.pass_time(hours=1)
    result = game.finish()["result"]
    page = small_world.client().get(f"/games/{game.id}")
    for place in result:
        name, scores = NAMES[place["seat"]], [*after_turn[place["seat"]], place["score"]]
        assert f"{name}: {', '.join(map(str, scores))}." in page.text
        split = re.search(
            rf"{name} Food eaten (\d+) · Population (\d+) · Traits (\d+) · \D+ (\d+)", text(page)
        )
        assert sum(map(int, split.groups())) == place["score"]
