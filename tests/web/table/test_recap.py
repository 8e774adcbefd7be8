import pytest

from tests.journeys.played_out import play_turns
from tests.web.forms import Page, text
from tests.web.seated import by_link
from tests.world import SELF_RUNNING


def caption(page):
    return page.text.partition('id="outlook">')[2].partition("</p>")[0].partition("</b>")[2].strip()


def played_back(client, game):
    """The pages that a browser is led through, without the table at the end."""
    pages = [client.get(f"/games/{game.id}/recap?play=1")]
    while then := pages[-1].headers.get("refresh"):
        pages.append(client.get(then.partition("url=")[2]))
    assert pages.pop().url.path == f"/games/{game.id}"
    return pages


def test_the_recap_runs_from_my_last_turn_to_my_next(small_world):
    game = small_world.new_game(seats="ABC")
    game.pass_turns(3)
    game.play("A", "eat", "feed A1")
    pages = played_back(by_link(game, "A"), game)
    assert [caption(page).partition(" (")[0] for page in pages] == [
        "Bert gets the new species B1 and draws 3 cards.",
        "Bert feeds B1.",
        "Bert bags 1 food and now has 1. Carla gets the new species C1 and draws 3 cards.",
        "Carla feeds C1.",
        "Carla bags 1 food and now has 1. An gets the new species A2 and draws 3 cards",
    ]
    assert not any(Page(page).moves for page in pages)


def test_moves_that_can_still_be_undone_are_not_in_it(small_world):
    game = small_world.new_game(seats="ABC")
    game.pass_turns(2)
    game.play("C", "eat", "feed C1")
    assert "feeds C1" not in " ".join(map(text, played_back(by_link(game, "A"), game)))


def test_a_paused_recap_stays_where_it_is(small_world):
    game = small_world.new_game()
    game.pass_turns(2)
    assert "refresh" not in small_world.client().get(f"/games/{game.id}/recap?step=1").headers


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_no_step_of_a_replay_is_without_a_caption(small_world, name):
    game, client = small_world.new_game(name, "AB"), small_world.client()
    play_turns(game, 3)
    steps = [client.get(f"/games/{game.id}/replay?step={n}") for n in range(len(game.log()) + 1)]
    assert [page.url for page in steps if "turn." in caption(page) or not caption(page)] == []


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_a_finished_game_has_a_recap_for_every_seat(small_world, name):
    game = small_world.new_game(name, "AB", round_limit=1)
    game.finish()
    for seat in "AB":
        assert "The game is over" in caption(played_back(by_link(game, seat), game)[-1])
