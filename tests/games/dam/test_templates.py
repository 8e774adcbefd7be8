import pytest

from app.engine.match import Match
from app.engine.sight import Sight
from app.language import LANGUAGES, Voice
from app.rendering.templates import render
from tests.games.dam.tables import NAMES, random_game, table

TEMPLATES = ["board.html", "mail.html", "mail.txt"]


def page(template, match, seat, language="en", names=NAMES):
    sight = Sight(match, seat)
    return render(f"dam/{template}", Voice(language), view=sight.view, sight=sight, names=names)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_hand_is_shown_to_its_owner_alone(template):
    moles, mice = Match(table("5 mole"), ()), Match(table("5 mouse"), ())
    assert page(template, moles, "A") != page(template, mice, "A")
    for other in ("B", None):
        assert page(template, moles, other) == page(template, mice, other)


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_row_the_dams_and_the_cards_set_aside_are_public(template):
    match = Match(table(row="wood3", dam="stone1, earth1", aside="leaves4"), ())
    text = page(template, match, None, "nl").lower()
    assert all(card in text for card in ("hout 3", "stenen 1", "aarde 1", "bladeren 4"))


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_ending_for_want_of_purchases_is_announced_three_rounds_ahead(template):
    assert "without a purchase" not in page(template, Match(table(idle_turns=13), ()), "A")
    assert "6 more turns without a purchase" in page(template, Match(table(idle_turns=14), ()), "A")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("template", TEMPLATES)
def test_a_finished_game_shows_every_player(template, language):
    *_earlier, finished = random_game(seed=2, players=4)
    for seat in ("A", None):
        assert all(name in page(template, finished, seat, language) for name in NAMES.values())


@pytest.mark.parametrize("template", ["board.html", "mail.html"])
def test_a_players_name_stays_text(template):
    html = page(template, Match(table(), ()), "A", names={"A": "<i>Ann", "B": "Bob"})
    assert "&lt;i&gt;Ann" in html
