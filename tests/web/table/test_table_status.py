import re
from datetime import timedelta

import pytest

from tests.web.forms import Page, text
from tests.web.seated import by_link
from tests.world import MASTER, SELF_RUNNING, START, address


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_a_paused_or_cancelled_game_says_so_and_offers_no_move(small_world, name):
    game = small_world.new_game(name)
    an, path = by_link(game, "A"), f"/games/{game.id}"
    game.rule("pause", when=START + timedelta(days=1))
    paused = an.get(path)
    assert "paused until Mon 21 Mar at 13:00 (Brussels). Then it is your turn." in text(paused)
    assert (Page(paused, "/moves").moves, "data-pulse" in paused.text) == ([], True)
    game.rule("cancel")
    cancelled = an.get(path)
    assert "cancelled in round 1" in text(cancelled)
    assert Page(cancelled, "/moves").moves == []
    assert not any(part in cancelled.text for part in ("data-pulse", "playing now", "My seat"))


@pytest.mark.parametrize(
    ("wishes", "pace"),
    [
        ({"deadline": "in 17 hours"}, "about 3 more rounds fit"),
        ({"deadline": "in 7 hours"}, "the deadline falls in this round"),
        ({"deadline": "in 17 hours", "round_limit": 5}, "all rounds fit"),
        ({"deadline": "in 17 hours", "round_limit": 6}, "about 3 more rounds fit"),
        ({"deadline": "in 4 weeks"}, "all rounds fit"),
        ({"deadline": "in 4 weeks", "game": "dam"}, "the deadline leaves plenty of time"),
    ],
)
def test_after_a_round_of_four_hours_the_clocks_show_the_pace(small_world, wishes, pace):
    game = small_world.new_game(seats="AB", **wishes)
    for hours in (1, 3):
        assert "At this pace" not in text(small_world.client().get(f"/games/{game.id}/clocks"))
        small_world.wait(hours=hours)
        game.pass_turns(1)
    page = text(small_world.client().get(f"/games/{game.id}/clocks"))
    assert f"Time used A An 1 hour B Bert 3 hours At this pace, {pace}" in page


def test_a_pause_does_not_slow_the_pace(small_world):
    game = small_world.new_game(seats="AB", deadline="in 37 hours")
    game.rule("pause", when=START + timedelta(hours=15))
    small_world.pass_time(hours=10)
    game.rule("pause", when=START + timedelta(hours=30))
    small_world.pass_time(hours=10)
    game.rule("resume")
    for _turn in "AB":
        small_world.pass_time(hours=2)
        game.pass_turns(1)
    assert "about 3 more rounds fit" in text(small_world.client().get(f"/games/{game.id}/clocks"))


def test_a_ruling_is_set_apart_from_the_card_play(small_world):
    game = small_world.new_game(seats="AB", deadline="tomorrow")
    game.rule("no-deadline")
    page = small_world.client().get(f"/games/{game.id}/log").text
    [aside] = re.findall("<i>(.*?)</i>", page)
    assert aside.startswith("The deadline was lifted")


def test_a_finished_game_looks_the_same_a_day_later(small_world):
    game = small_world.new_game(seats="AB", round_limit=2, deadline="in 5 hours")
    an, path = by_link(game, "A"), f"/games/{game.id}"
    assert "Round 1 of 2" in text(an.get(path))
    small_world.pass_time(hours=1)
    game.finish()
    before = an.get(path).text
    small_world.pass_time(days=1)
    small_world.sweep()
    assert an.get(path).text == before


def test_only_the_game_master_is_led_to_the_desk(small_world):
    for game in (small_world.new_game(), small_world.new_game(wait_for_all=True)):
        path = f"/games/{game.id}"
        assert f"{path}/desk" in small_world.signed_in(MASTER).get(path).text
        assert f"{path}/desk" not in small_world.signed_in(address("A")).get(path).text
        assert f"{path}/desk" not in small_world.client().get(path).text
