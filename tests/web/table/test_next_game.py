import re
from datetime import timedelta

from tests.web.forms import press, text
from tests.web.seated import seat_link
from tests.world import address


def count(page):
    found = re.search(r"(\d+) games? waits?", text(page))
    return found and int(found[1])


def three_games(world):
    """All wait for An. The second is due first."""
    limits = {"Late": 72, "Soon": 24, "Usual": 48}
    return [
        world.new_game(title=title, turn_limit=timedelta(hours=hours))
        for title, hours in limits.items()
    ]


def test_after_my_turn_a_button_leads_to_the_most_urgent_game(small_world):
    late, soon, usual = three_games(small_world)
    browser = small_world.client()
    *_earlier, page = [browser.get(seat_link(game, "A")) for game in (late, soon, usual)]
    assert (count(page), "Next game" in text(page)) == (3, False)
    after = press(browser, page, "eat;auto")
    assert (count(after), "Next game: Soon" in text(after)) == (2, True)
    [link] = re.findall(r'class="button main wary" href="([^"]+)"', after.text)
    assert "It is your turn" in text(browser.get(link))


def test_a_link_tells_of_no_other_game_of_its_player(small_world):
    late, soon, _usual = three_games(small_world)
    browser = small_world.client()
    after = press(browser, browser.get(seat_link(late, "A")), "eat;auto")
    assert (count(after), soon.id in after.text) == (None, False)


def test_a_session_counts_all_my_games_on_every_page(small_world):
    three_games(small_world)
    small_world.new_game(wait_for_all=True)
    assert count(small_world.signed_in(address("A")).get("/rules/dam")) == 4
    assert count(small_world.signed_in(address("B")).get("/rules/dam")) == 1


def test_a_revoked_link_is_no_longer_counted(small_world):
    game, browser = small_world.new_game(), small_world.client()
    browser.get(seat_link(game, "A"))
    assert count(browser.get("/")) == 1
    game.rule("revoke", "A")
    assert count(browser.get("/")) is None


def test_the_bookmarks_give_no_seat(small_world):
    game, browser = small_world.new_game(), small_world.client()
    browser.get(seat_link(game, "A"))
    other = small_world.client(cookies={"bookmarks": browser.cookies["bookmarks"]})
    assert "You are only watching" in text(other.get(f"/games/{game.id}?seat=A"))


def test_a_seat_that_lost_its_bookmark_gets_it_back_at_the_table(small_world):
    game, browser = small_world.new_game(), small_world.client()
    browser.get(seat_link(game, "A"))
    del browser.cookies["bookmarks"]
    browser.get(f"/games/{game.id}?seat=A")
    assert count(browser.get("/")) == 1


def test_my_games_lists_what_waits_in_this_browser_before_signing_in(small_world):
    game, browser = small_world.new_game(title="Lente"), small_world.client()
    browser.get(seat_link(game, "A"))
    assert f'<a href="/games/{game.id}?seat=A">Lente</a>' in browser.get("/sign-in").text
