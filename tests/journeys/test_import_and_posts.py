"""Results in from a spreadsheet and posts out to a forum, on a narrow phone."""

import pytest
from playwright.sync_api import expect

from app.service.accounts import sign_in
from app.service.leagues.league_settings import LeagueSettings, found
from tests.parts.axe import scrolls_sideways, violations
from tests.world import MASTER, address

NARROW = {"width": 320, "height": 640}


@pytest.fixture
def world(small_world):
    with small_world.listening():
        yield small_world


@pytest.fixture
def league(world):
    league_id = found(world.site, world.person(MASTER), LeagueSettings("Lente"))
    return f"{world.settings.base_url}/leagues/{league_id}"


def press(page, name):
    page.get_by_role("button", name=name).click()


def upload(page, content):
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("CSV file").set_input_files(file)
    press(page, "Show a preview")


def assert_usable(page):
    assert (violations(page), scrolls_sideways(page)) == ([], False)


def test_a_master_uploads_a_file_mends_it_in_place_and_books_it_once(world, league, phone):
    page = phone(viewport=NARROW)
    page.goto(sign_in.new_link(world.site, world.person(MASTER).id))
    press(page, "Sign in as")
    page.goto(f"{league}/import")
    typed = page.get_by_label("Type the results")
    saved = f"\nSpel;Speler;Score\n1;Zoë;31\n1;{'W' * 40};?\n2;Zoe;3\n2;An;4\n"
    upload(page, saved.encode("cp1252"))
    expect(page.locator(".problem")).to_contain_text("Row 4")
    upload(page, b"PK\x03\x04")
    expect(page.locator("#problem-file")).to_contain_text("workbook")
    expect(typed).to_have_value(saved)
    typed.fill(saved.replace("?", "28,5"))
    press(page, "Show a preview")
    expect(page.get_by_role("button", name="Did you mean Zoë?")).to_be_visible()
    assert_usable(page)
    mended = typed.input_value().replace("Zoe", "zoë")
    typed.fill(mended)
    press(page, "Book 2 games")
    expect(page.get_by_role("alert")).to_contain_text("something has changed")
    press(page, "Book 2 games")
    expect(page.get_by_role("status")).to_contain_text("2 games have been booked")
    upload(page, mended.encode())
    expect(page.get_by_text("Booked already", exact=True)).to_have_count(2)
    standings = world.client().get(f"{league}/standings.csv")
    assert "\r\n1,Zoë,2,3\r\n" in standings.text
    assert "Lente.csv" in standings.headers["Content-Disposition"]
    assert "1. Zoë: 3 after 2 games" in world.client().get(f"{league}/posts").text


def test_others_cannot_import(world, league):
    form = {"text": "1;An;3\n1;Bert;2", "confirm": "yes"}
    for client, status in ((world.client(), 401), (world.signed_in(address("A")), 403)):
        assert client.get(f"{league}/import").status_code == status
        assert client.post(f"{league}/import", data=form).status_code == status


def test_one_tap_copies_the_post_of_a_chosen_turn(world, phone):
    game = world.new_game(seats="AB", round_limit=1, title="W" * 100)
    game.finish()
    page = phone(viewport=NARROW, permissions=["clipboard-read", "clipboard-write"])
    page.goto(world.site.links.game(game.id))
    page.get_by_text("More about this game").click()
    page.get_by_role("link", name="Posts for the forum").click()
    page.get_by_role("combobox").select_option(label="Round 1: An")
    press(page, "Show this turn")
    expect(page.locator("#table-bbcode")).to_contain_text("Round 1: An")
    assert_usable(page)
    for format in ("bbcode", "markdown"):
        page.locator(f"[data-copy=table-{format}]").click()
        expect(page.locator(f"[data-copy=table-{format}]")).to_have_text("Copied")
        expect(page.get_by_role("button", name="Copied")).to_have_count(1)
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied == page.locator(f"#table-{format}").input_value()
        # The next tap is as on a site without HTTPS.
        page.evaluate("() => { navigator.clipboard.writeText = undefined }")
