import re
from datetime import timedelta

import pytest

from app.engine.moves import read_command
from app.games import GAMES
from app.language import LANGUAGES
from app.service.starting.new_games import Guest
from tests.web.forms import Page, text
from tests.world import SELF_RUNNING, address, links

every_game = pytest.mark.parametrize("game", SELF_RUNNING)
every_language = pytest.mark.parametrize("language", LANGUAGES)
ONLY_SPEED = dict.fromkeys(GAMES["evolution"].card_titles, 0) | {"speed": 20}


def read(world, path, language="en"):
    response = world.client().get(path, headers={"Accept-Language": language})
    assert response.status_code == 200
    return response


def rules_of(world, game, language="en", **wishes):
    return read(world, f"/games/{world.new_game(game, **wishes).id}/rules", language)


def outline(page):
    """Each section with its number of house rules."""
    sections = re.findall(r'<section id="(.+?)">(.*?)</section>', page.text, re.DOTALL)
    return [(name, body.count('class="house-rule"')) for name, body in sections]


def example_moves(page, game):
    typed = re.findall(r"<kbd>(.+?)</kbd>", page.text)
    return [read_command(move) or str(GAMES[game].read_move(move)) for move in typed]


@every_game
def test_both_languages_have_the_same_sections_and_house_rules(small_world, game):
    english, dutch = (read(small_world, f"/rules/{game}", language) for language in ("en", "nl"))
    assert outline(english) == outline(dutch)
    assert outline(english)[0][0] == "aim"
    marks = sum(count for _name, count in outline(english))
    assert text(english).count("House rule:") == text(dutch).count("Huisregel:") == marks > 0


@every_game
def test_every_example_move_is_read_and_means_the_same_in_both_languages(small_world, game):
    english, dutch = (read(small_world, f"/rules/{game}", language) for language in ("en", "nl"))
    assert example_moves(english, game) == example_moves(dutch, game)
    assert {"undo", "auto"} < set(example_moves(english, game))


@every_game
def test_the_standard_rules_link_to_those_of_the_other_games(small_world, game):
    linked = re.findall(r'href="/rules/(\w+)"', read(small_world, f"/rules/{game}").text)
    assert set(linked) == set(GAMES) - {game}


@every_language
@pytest.mark.parametrize(("game", "maker"), [("evolution", "North Star Games"), ("dam", "Bebras")])
def test_the_original_game_is_credited(small_world, game, maker, language):
    assert maker in text(read(small_world, f"/rules/{game}", language))


@pytest.mark.parametrize("path", ["/rules/chess", "/rules/pages", "/games/nothing/rules"])
def test_an_unknown_game_has_no_rules(small_world, path):
    assert small_world.client().get(path).status_code == 404


@pytest.mark.parametrize(
    ("language", "limit", "deadline"),
    [
        ("en", "36 hours", "Saturday 2 April 2022 at 20:00"),
        ("nl", "36 uur", "zaterdag 2 april 2022 om 20:00"),
    ],
)
def test_a_games_rules_give_its_own_clocks_and_commitment(small_world, language, limit, deadline):
    game = small_world.new_game(deadline="2 April 20:00", turn_limit=timedelta(hours=36))
    words = text(read(small_world, f"/games/{game.id}/rules", language))
    assert limit in words
    assert deadline in words
    assert game.state()["commitment"] in words


def test_a_game_without_a_deadline_says_so(small_world):
    assert "This game has no deadline." in text(rules_of(small_world, "evolution"))


def test_a_title_stays_text(small_world):
    assert "“<i>Cup</i>”" in text(rules_of(small_world, "evolution", title="<i>Cup</i>"))


@pytest.mark.parametrize(("language", "food"), [("en", "food"), ("nl", "voedsel")])
def test_evolutions_options_are_filled_in(small_world, language, food):
    options = {"deck": {"horns": 33}, "longneck_food": 7, "fat_store": 9}
    words = text(rules_of(small_world, "evolution", language, options=options))
    for figure in ("× 33", " 113 ", f"7 {food}", f"9 {food}"):
        assert figure in words


@pytest.mark.parametrize(("language", "scores"), [("en", "2, 2, 5 and 6"), ("nl", "2, 2, 5 en 6")])
def test_dams_scores_are_filled_in_and_its_examples_use_them(small_world, language, scores):
    page = rules_of(small_world, "dam", language, options={"scores": [6, 2, 5, 2]})
    assert scores in text(page)
    assert "buy wood6 pairs=1" in example_moves(page, "dam")


@pytest.mark.parametrize(
    ("language", "left_out"),
    [
        ("en", "carnivore burrowing flight nocturnal horns neck scavenger tissue fertile"),
        ("nl", "carnivo graven vliegen nachtdier hoorns nek aaseter vetweefsel vruchtbaar"),
    ],
)
def test_a_card_that_is_not_in_the_deck_is_not_mentioned(small_world, language, left_out):
    standard = text(read(small_world, "/rules/evolution", language)).lower()
    page = rules_of(small_world, "evolution", language, options={"deck": ONLY_SPEED})
    for word in left_out.split():
        assert (word in standard, word in text(page).lower()) == (True, False), word


@every_language
def test_evolutions_example_moves_use_a_card_of_the_deck(small_world, language):
    deck = ONLY_SPEED | {"speed": 0, "longneck": 20}
    page = rules_of(small_world, "evolution", language, options={"deck": deck})
    assert "trait A1 longneck" in example_moves(page, "evolution")


def test_a_player_reads_in_their_seats_language_and_returns_to_their_seat(small_world):
    players = [Guest("An", address("A"), "nl"), Guest("Bert", address("B"))]
    game, client = small_world.new_game(players=players), small_world.client()
    client.get(links(small_world.deliver()[0])[0])
    page = client.get(f"/games/{game.id}/rules?seat=A", headers={"Accept-Language": "en"})
    assert "De regels van Evolution" in text(page)
    [way_back] = set(re.findall(r'href="(/games/[^"]+)"', page.text))
    assert Page(client.get(way_back), "/moves").moves


def test_a_spectator_who_switches_language_stays_on_the_rules(small_world):
    path, client = f"/games/{small_world.new_game().id}/rules", small_world.client()
    form = Page(client.get(path), "/language")
    page = client.post(form.action, data=form.fields | {"language": "nl"})
    assert (page.url.path, "De regels van Evolution" in text(page)) == (path, True)


def test_every_rules_page_fits_the_narrowest_phone(small_world, phone):
    paths = [f"/games/{small_world.new_game(game).id}/rules" for game in GAMES]
    with small_world.listening() as base_url:
        for language in LANGUAGES:
            page = phone(locale=language, viewport={"width": 320, "height": 600})
            for path in paths:
                page.goto(base_url + path)
                assert page.get_attribute("html", "lang") == language
                assert page.evaluate("document.documentElement.scrollWidth") <= 320
