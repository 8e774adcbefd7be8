import pytest

from tests.web.forms import text
from tests.web.seated import by_link
from tests.world import html, links, plain_text


@pytest.fixture
def at_table(small_world):
    game = small_world.new_game(seats="AB", round_limit=1)
    small_world.deliver()
    return game, by_link(game, "A"), f"/games/{game.id}"


def test_an_absence_is_shown_until_the_player_is_back(at_table):
    game, an, path = at_table
    away = an.post(f"{path}/away", data={"until": "woensdag 18u"})
    assert "for you until Wednesday 23 March 2022 at 18:00 (Brussels). I am back" in text(away)
    assert ("is playing your turn" in text(away), "data-quickly" in away.text) == (True, True)
    assert "A An The computer stands in" in text(game.world.client().get(path))
    back = an.post(f"{path}/back")
    assert ("It is your turn" in text(back), "I am back" in text(back)) == (True, False)


def test_an_unreadable_end_is_kept_and_nobody_stands_in(at_table):
    game, an, path = at_table
    page = an.post(f"{path}/away", data={"until": "ooit"})
    assert (page.status_code, 'value="ooit"' in page.text) == (422, True)
    assert "Away for a while?" in text(page)
    assert "away" not in game.log()


def test_who_resigned_is_marked_at_the_table_in_the_ranking_and_in_the_mail(at_table):
    game, an, path = at_table
    page = text(an.post(f"{path}/resign"))
    assert "You have resigned" in page
    assert not any(offer in page for offer in ("I am back", "My seat"))
    game.world.let_computer_play()
    game.finish()
    assert "2 A An Resigned" in text(an.get(path))
    result = game.world.deliver()[-1]
    assert "2. An (resigned):" in plain_text(result)
    assert ("An (resigned)" in html(result), "Bert (resigned)" in html(result)) == (True, False)


def test_moves_by_the_game_master_are_allowed_and_forbidden_again(at_table):
    _game, an, path = at_table
    assert "guess at your cards. You do not allow this" in text(an.get(f"{path}/seat"))
    for allowed, shown in (("yes", "You allow this"), ("no", "You do not allow this")):
        assert shown in text(an.post(f"{path}/master-moves", data={"allowed": allowed}))


def test_a_new_link_is_mailed_once_for_a_double_tap_and_the_old_one_stops(at_table):
    game, an, path = at_table
    for _tap in range(2):
        assert "Look in your mail" in text(an.post(f"{path}/new-link"))
    assert "My seat" not in text(an.get(path))
    [mail] = game.world.deliver()
    assert "My seat" in text(an.get(links(mail)[0]))


@pytest.mark.parametrize("action", ["away", "back", "resign", "master-moves", "new-link"])
def test_a_spectator_decides_nothing(at_table, action):
    game, _an, path = at_table
    assert game.world.client().post(f"{path}/{action}", data={"allowed": "yes"}).status_code == 403
