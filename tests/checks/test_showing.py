"""The checks of views, sentences and templates."""

from dataclasses import replace
from types import MappingProxyType

import pytest

from app.checks.running import CHECKS
from app.game_kit import Offer, _
from tests.checks.cups import Cups
from tests.checks.flaws import Pig, failure, variant, verdict


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        (lambda board: replace(board, banked=object()), "cannot show the view as JSON"),
        (lambda board: replace(board, banked=MappingProxyType({})), "cannot show the view as JSON"),
        (lambda board: (board.at_stake,), "Make it a frozen dataclass"),
        (lambda board: board.banked.update(C=0), "It changes Table.banked."),
    ],
)
def test_an_unfit_view_fails(view, cause):
    assert cause in failure("views", variant(Pig, view=lambda self, board, _at: view(board)))


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        (lambda event: None, "`describe` gives None"),
        (lambda event: {"rolled": _("A roll.")}[event.kind], "KeyError: 'held'"),
        (lambda event: _("{name} holds."), "no value for the gap {name}"),
        (lambda event: _("A {face}.", face=event.facts.get("face")), "fills {face} with None"),
    ],
)
def test_a_missing_sentence_fails(sentence, cause):
    def describe(self, event, names):
        return sentence(event) if event.kind == "held" else _("A roll.")

    said = failure("events", variant(Pig, describe=describe))
    assert cause in said
    assert "For the event “held”" in said


def test_a_secret_needs_a_public_sentence():
    def describe(self, event, names):
        return _("{side}", side=event.facts["side"]) if event.kind == "picked" else _("So.")

    assert "KeyError: 'side'" in failure("events", variant(Cups, describe=describe))


def test_a_long_summary_fails():
    flawed = variant(Pig, summarise_turn=lambda *_all: [_("rolled")] * 4)
    assert "more than 3 clauses" in failure("summaries", flawed)


@pytest.mark.parametrize(
    ("file", "source", "where"),
    [
        ("board.html", "{{ view.banked[sight.seat] + 1 }}", "table page for a spectator"),
        ("board.html", "{{ oops if sight.seat and not sight.on_turn }}", "table page for seat B"),
        ("board.html", "{{ oops if turns.over }}", "table page for seat"),
        ("board.html", "{{ oops if voice.language == 'nl' }}", "in Nederlands"),
        ("board.html", "{{ ranking }}", "playback page"),
        (
            "board.html",
            "{{ oops if sight.cards_open is true and not turns.finished }}",
            "replay page",
        ),
        ("mail.html", "{{ view.oops }}", "HTML mail"),
        ("mail.txt", "{{ game.title }}", "forum post"),
        ("rules.en.html", "{{ options.oops }}", "rules page"),
        ("aim.en.txt", "{{ oops }}", "for seat A"),
        ("pitch.en.txt", "{{ oops }}", "pitch.en.txt for seat A"),
    ],
)
def test_a_broken_template_fails(file, source, where):
    said = failure("rendering", Pig, {f"templates/{file}": f"\n{source}"})
    assert f"{file}, line 2: {source}" in said
    assert where in said


def test_a_broken_cover_fails():
    assert "cover.svg" in failure("rendering", Pig, {"templates/cover.svg": "<svg><g></svg>"})


@pytest.mark.parametrize(
    "source",
    ['<p style="color: red">', "<style>p {}</style>", "<script>1</script>", '<p onclick="go()">'],
)
def test_inline_code_fails(source):
    assert "Browsers block this" in failure("no_inline", Pig, {"templates/board.html": source})


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("board.html", "{{ names.A|safe }}"),
        ("board.html", "<p title={{ names.A }}>"),
        ("mail.html", '{% include "pig/mail.txt" %}'),
    ],
)
def test_an_unescaped_name_fails(file, source):
    assert "A name has become markup" in failure("escaping", Pig, {f"templates/{file}": source})


def test_a_broken_template_is_one_finding():
    names = [each.name for each in CHECKS]
    assert names.index("rendering") < names.index("sealed_moves")
    assert verdict("rendering", Pig, {"templates/board.html": "{{ oops }}"}).stops


@pytest.mark.parametrize(
    ("file", "source"),
    [("board.html", "<img src=\"{{ picture('die.svg') }}\">"), ("board.css", "url(die.svg)")],
)
def test_a_missing_picture_fails(file, source):
    assert "“die.svg” cannot be served" in failure("pictures", Pig, {f"templates/{file}": source})


def test_an_unreadable_button_fails():
    files = {"templates/board.html": '<button name="move" value="throw">'}
    assert "cannot read the button “throw”" in failure("buttons", Pig, files)


def test_an_offer_without_its_button_fails():
    flawed = variant(Pig, offers=lambda *_all: [Offer(_("Roll"), ("roll",), on_board=True)])
    assert 'no <button name="move" value="roll">' in failure("buttons", flawed)
