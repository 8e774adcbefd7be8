"""Macros that remember their text."""

import pytest
from jinja2 import DictLoader, UndefinedError

from app.games import GAMES
from app.language import Voice
from app.rendering import templates

SOURCES = {
    "card.html": "{{ fragments('faces.html', GAMES[name]).card(value) }}",
    "hand.html": "{{ fragments('faces.html', GAMES[name]).hand() }}",
    "faces.html": "{% macro card(it) %}{{ _('Undo') }} {{ rules.name }} {{ it }}{% endmacro %}"
    "{% macro hand() %}{{ value }}{% endmacro %}",
}


@pytest.fixture(autouse=True)
def _sources(monkeypatch):
    environment = templates._environment.overlay(loader=DictLoader(SOURCES))
    monkeypatch.setattr(templates, "_environment", environment)


def shown(value, language="en", name="dam", template="card.html"):
    return templates.render(template, Voice(language), GAMES=GAMES, name=name, value=value)


def test_a_fragment_is_rendered_once():
    class Card:
        looks = 0

        def __str__(self):
            self.looks += 1
            return "mole"

    card = Card()
    assert [shown(card), shown(card), card.looks] == ["Undo dam mole", "Undo dam mole", 1]


def test_each_argument_language_and_game_has_its_own_text():
    texts = [shown(1), shown(True), shown(1, "nl"), shown(1, name="evolution")]
    assert len(set(texts)) == len(texts)


def test_arguments_are_escaped():
    assert shown("<b>") == "Undo dam &lt;b&gt;"


def test_a_fragment_cannot_see_the_page():
    with pytest.raises(UndefinedError):
        shown("a hidden card", template="hand.html")
