import pytest
from markupsafe import Markup

from app.engine.match import Match
from app.engine.seat_view import SeatView
from app.language import LANGUAGES
from tests.games.dam.boards import shown
from tests.games.dam.tables import NAMES, after, random_game, table

TEMPLATES = ["board.html", "mail.html", "mail.txt"]


def page(template, match, seat, language="en", names=NAMES):
    return shown(template, SeatView(match, seat), language, names)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_hand_is_shown_to_its_owner_alone(template):
    moles, mice = Match(table("5 mole"), ()), Match(table("5 mouse"), ())
    assert page(template, moles, "A") != page(template, mice, "A")
    for other in ("B", None):
        assert page(template, moles, other) == page(template, mice, other)


@pytest.mark.parametrize("template", TEMPLATES)
def test_building_cards_are_public(template):
    match = Match(table(row="wood3", dam="stone1, earth1", aside="leaves4"), ())
    text = Markup(page(template, match, None, "nl")).striptags().lower()
    assert all(card in text for card in ("hout 3", "stenen 1", "aarde 1", "bladeren 4"))


@pytest.mark.parametrize("template", TEMPLATES)
def test_an_idle_ending_is_announced(template):
    assert "without a purchase" not in page(template, Match(table(idle_turns=13), ()), "A")
    assert "6 more turns without a purchase" in page(template, Match(table(idle_turns=14), ()), "A")


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_purchase_takes_that_warning_away_at_once(template):
    position = after(table("mole", idle_turns=19), "buy earth1")
    assert "without a purchase" not in page(template, Match(position, ()), "A")


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_new_deal_is_announced(template):
    assert "dealt anew" not in page(template, Match(table(animals=""), ()), "A")
    dry = Match(table(animals="", discards="", dry_turns=1), ())
    assert "After 1 more turn without a purchase, all are dealt anew" in page(template, dry, "A")


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_last_card_for_sale_is_announced(template):
    assert "One card is left" not in page(template, Match(table(), ()), "A")
    assert "One card is left" in page(template, Match(table(row="wood3", buildings=""), ()), "A")


@pytest.mark.parametrize(
    ("language", "remarks"),
    [
        ("en", ["needs 2 more beavers", "needs 1 more mouse", "does not fit yet"]),
        ("nl", ["nog 2 bevers nodig", "nog 1 muis nodig", "past nog niet"]),
    ],
)
@pytest.mark.parametrize("template", TEMPLATES)
def test_only_players_get_buying_remarks(template, language, remarks):
    match = Match(table("2 bird", dam="wood1"), ())
    own, spectators = (page(template, match, seat, language) for seat in ("A", None))
    assert [remark for remark in remarks if remark in own] == remarks
    assert [remark for remark in remarks if remark in spectators] == []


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
