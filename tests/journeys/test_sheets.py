"""Previews and mends in a browser, on the narrowest phone and with the longest names."""

import pytest
from playwright.sync_api import expect

from app.service.accounts import sign_in
from tests.leagues.importing import Importer
from tests.parts.axe import scrolls_sideways, violations
from tests.spreadsheets.workbooks import xlsx

LONG = "W" * 40
GAME = [["Spel", LONG, "Zoë", "Opmerking"], ["T" * 60, 31, 28, "laat"]]


@pytest.fixture
def league(small_world):
    with small_world.listening():
        yield Importer(small_world)


@pytest.fixture
def page(league, phone):
    page = phone(viewport={"width": 320, "height": 640}, locale="nl-BE")
    page.goto(sign_in.new_link(league.site, league.master.id))
    with page.expect_navigation():
        page.locator("main button").click()
    return page


def visit(page, league, below):
    page.goto(league.world.settings.base_url + league.path + below)


def press(page, name):
    assert (violations(page), scrolls_sideways(page)) == ([], False)
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def test_a_workbook_mends_a_game(league, page):
    league.book(f"{'T' * 60}: {LONG} 31, Zoë 27")
    visit(page, league, "/import")
    file = {"name": "a.xlsx", "mimeType": "a/b", "buffer": xlsx({"Lente": GAME, "Zomer": GAME})}
    page.get_by_label("werkmap").set_input_files(file)
    press(page, "Kijk na")
    page.get_by_role("checkbox", name="Lente").check()
    press(page, "Lees deze bladen")
    page.get_by_role("radio", name="Vervang").check()
    with page.expect_navigation():
        page.get_by_label("Reden").press("Enter")
    page.get_by_label("Reden").fill("Verkeerd geteld")
    press(page, "Boek zoals gekozen")
    assert league.results() == [(LONG, 31), ("Zoë", 28)]


def test_a_mend_shows_in_public(league, page):
    visit(page, league, f"/results/{league.book()}")
    page.get_by_label("Score 3").fill("40,5")
    page.get_by_label("Reden").fill("Verkeerd geteld")
    press(page, "Verbeter het spel")
    expect(page.locator("main")).to_contain_text("Verkeerd geteld")


def test_a_pasted_list(league, page):
    league.book(f"1: {LONG} 9, Zoë 8")
    visit(page, league, "/members")
    page.locator("textarea").fill(f"Zoe\tzoe@example.org\t0470\n{'m' * 60}@example.org")
    press(page, "Kijk na")
    press(page, "Bedoel je Zoë?")
    press(page, "Voeg 2 leden toe")
    assert league.members()["Zoë"].email == "zoe@example.org"


def test_a_switch_of_language_keeps_the_text(league, page):
    visit(page, league, "/import")
    page.locator("textarea").fill("T1: Zoë 31, An 28")
    press(page, "English")
    expect(page.get_by_label("Type the results")).to_have_value("T1: Zoë 31, An 28")
