import pytest

from tests.web.forms import Page, text
from tests.world import SELF_RUNNING, address


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_a_double_tap_starts_one_game_against_strong_players(small_world, name):
    an = small_world.signed_in(address("A"))
    form = Page(an.get("/"), "/practice").fields | {"game": name}
    first, second = (an.post("/practice", data=form) for _tap in range(2))
    assert (first.url, first.url.params["seat"]) == (second.url, "A")
    assert text(first).count("Strong computer") == 3
    another = an.post("/practice", data=Page(an.get("/"), "/practice").fields | {"game": name})
    assert another.url != first.url
    assert small_world.deliver() == []


def test_a_practice_game_has_no_desk_no_rematch_and_no_two_players_of_one_name(small_world):
    an = small_world.signed_in(address("A"))
    an.post("/profile", data={"name": "computer 1"})
    table = an.post("/practice", data={"game": "dam", "level": "easy"})
    assert "A computer 1 0 Points in the dam: 0 B Computer 2 Easy computer" in text(table)
    assert ("/desk" in table.text, "/new-link" in table.text) == (False, False)
    an.post(f"{table.url.path}/resign")
    small_world.let_computer_play()
    result = text(an.get(table.url))
    assert ("Result" in result, "Rematch" in result) == (True, False)


def test_a_practice_result_has_no_league_points_and_offers_another_game(small_world):
    an = small_world.signed_in(address("A"))
    table = an.post("/practice", data={"game": "dam", "level": "easy"})
    an.post(f"{table.url.path}/resign")
    small_world.let_computer_play()
    result = an.get(table.url)
    assert "League points" not in text(result) + text(an.get(f"{table.url.path}/posts"))
    again = an.post("/practice", data=Page(result, "/practice").fields | {"level": "easy"})
    assert (again.url != table.url, "Dam: practice" in text(again)) == (True, True)


def test_practice_needs_a_session_and_is_limited_but_repeats_do_not_count(small_world):
    assert small_world.client().post("/practice", data={"game": "dam"}).status_code == 401
    an = small_world.signed_in(address("A"))
    answers = [
        an.post("/practice", data={"game": "dam", "form_id": form_id}, follow_redirects=False)
        for form_id in "00123456789x"
    ]
    assert [answer.status_code for answer in answers] == [303] * 11 + [429]
