"""Round 5 of four-player games that were really played, measured in a browser."""

import re

import pytest

from app.language import LANGUAGES
from tests.journeys.played_out import play_turns, turn_mail_after
from tests.journeys.screen import (
    LAPTOP,
    PHONE,
    overflowing_buttons,
    page_screens,
    screens,
    spare_room,
    words,
)
from tests.parts.axe import scrolls_sideways, violations
from tests.world import html, links, plain_text

ROUND_5 = range(16, 20)
OWN = {"evolution": ".evo-middle, .evo-playing", "dam": ".dam-middle, .dam-own"}
OPPONENTS = {"evolution": ".evo-far > section", "dam": ".dam-seat:not(.dam-own)"}
# By the easy computer, which fills the table, and by players who hoard their cards.
PLAY = [(0, None), (2, None), (5, None), (7, ["auto"])]
# Each is played if it is on offer: three cards and a prey, or an animal and a purchase.
ORDINARY_TURN = {
    "evolution": ["trait .*", "grow .*", "species .*", "eat", "attack .*", ".*auto|end"],
    "dam": ["draw|take|swap .*", "buy .*;.*", "buy .*", "draw|take|swap .*"],
}
MOST_TAPS = {"evolution": 10, "dam": 4}

pytestmark = [pytest.mark.parametrize("language", LANGUAGES), pytest.mark.parametrize("name", OWN)]


@pytest.fixture
def positions(small_world, name, language):
    """Each seat's turn in round 5 of each game, as the mail that announces it."""

    def mails(play=PLAY):
        for seed, moves in play:
            game, mail = turn_mail_after(small_world, name, 16, seed, moves, language=language)
            yield game, mail
            for turn in ROUND_5[1:]:
                play_turns(game, turn, moves)
                yield game, small_world.deliver()[0]

    with small_world.listening():
        yield mails


def test_a_phone_shows_the_whole_turn_at_once(positions, phone, name):
    page = phone(viewport=PHONE)
    for game, mail in positions():
        page.goto(links(mail)[0])
        shown = page.locator("#scores > ul > li > b").all_inner_texts()
        assert [int(each.split()[0]) for each in shown] == [
            s["score"] for s in game.state()["seats"]
        ]
        assert spare_room(page, f".tabs, #status, #scores, #news, {OWN[name]}") >= 0
        assert screens(page, OPPONENTS[name]) <= 1
        assert page_screens(page) <= 2.5
        assert not scrolls_sideways(page)
        for card in page.locator("[data-pick]").all():
            card.evaluate("radio => radio.checked = true")
            assert spare_room(page, "[data-slot]") >= 0
            assert overflowing_buttons(page) == []


def test_a_laptop_shows_the_whole_table(positions, phone, name):
    page = phone(viewport=LAPTOP, is_mobile=False, has_touch=False)
    for _game, mail in positions(PLAY[:2]):
        page.goto(links(mail)[0])
        assert spare_room(page, f"#status, #scores, #news, {OWN[name]}, {OPPONENTS[name]}") >= 0
    assert violations(page) == []


def test_three_turns_take_at_most_seventy_words_on_the_page_and_in_the_mail(positions, phone):
    page, reader = phone(viewport=PHONE), phone(viewport=PHONE)
    for _game, mail in positions(PLAY[:2]):
        page.goto(links(mail)[0])
        reader.set_content(html(mail))
        told = reader.inner_text("#news")
        assert page.locator("#news .turn").count() == 3
        assert max(words(page.inner_text("#news")), words(told)) <= 70
        assert " ".join(told.split()) in " ".join(plain_text(mail).split())
        assert spare_room(reader, ".button, #news") >= 0


def taps_to_play(player, move):
    """Pick what the move's button belongs to unless it shows, and press it without scrolling."""
    buttons = player.page.locator(f"button[name=move][value='{move}']")
    shown, taps = buttons.locator("visible=true").first, 1
    player.wait_a_moment()
    if not shown.count():
        slot = buttons.first.evaluate("button => button.closest('[data-slot]').dataset.slot")
        player.page.locator(f"[data-pick='{slot}']").tap()
        taps += 1
    with player.next_table():
        shown.tap()
    assert (player.page.evaluate("scrollY"), overflowing_buttons(player.page)) == (0, [])
    return taps


def test_an_ordinary_turn_stays_within_its_taps(small_world, visitor, name, language):
    player = visitor(viewport=PHONE, javascript=False)
    with small_world.listening():
        for seed, turn in zip((0, 2, 5, 7), ROUND_5, strict=True):
            game, mail = turn_mail_after(small_world, name, turn, seed, language=language)
            seat, taps = game.state()["to_move"], 1
            player.open(links(mail)[0])
            for wish in ORDINARY_TURN[name]:
                if move := next(filter(re.compile(wish).fullmatch, player.moves()), None):
                    taps += taps_to_play(player, move)
            assert game.state()["to_move"] != seat
            assert taps <= MOST_TAPS[name]
