import re

import pytest

from app.engine.match import Match
from app.engine.sight import Sight
from app.language import LANGUAGES, Voice
from app.rendering.templates import render
from tests.games.evolution.tables import NAMES, adapting, random_game

TEMPLATES = ["board.html", "mail.html", "mail.txt"]


def page(template, match, seat, language="en", names=NAMES):
    sight = Sight(match, seat)
    return render(
        f"evolution/{template}", Voice(language), view=sight.view, sight=sight, names=names
    )


def buttons(html):
    return re.findall(r'<button name="move" value="([^"]*)"', html)


def test_the_board_has_a_button_for_each_legal_move_that_the_offers_leave_out():
    for match in random_game(seed=3):
        seat = match.turns.to_move
        moves = set(Sight(match, seat).legal_moves) - {"eat", "end"}
        assert sorted(buttons(page("board.html", match, seat))) == sorted(moves)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_hand_is_shown_to_its_owner_alone(template):
    match = Match(adapting(hand="longneck", A1="horns x2"), ())
    assert "Lange nek" in page(template, match, "A", "nl")
    for other in ("B", None):
        text = page(template, match, other)
        assert "Horns" in text
        assert "neck" not in text
        assert not buttons(text)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("template", TEMPLATES)
def test_a_finished_game_shows_every_species(template, language):
    *_earlier, finished = random_game(seed=3)
    for seat in ("A", None):
        text = page(template, finished, seat, language)
        assert all(species.name in text for species in finished.position.board.species)


@pytest.mark.parametrize("template", ["board.html", "mail.html"])
def test_a_players_name_stays_text(template):
    html = page(template, Match(adapting(), ()), "A", names={"A": "<i>Ann", "B": "Bob"})
    assert "&lt;i&gt;Ann" in html
