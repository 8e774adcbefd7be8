"""Switching language in the middle of a form, with and without scripts."""

import pytest
from playwright.sync_api import expect

from app.service.accounts import sign_in
from tests.leagues.club import NINE, Club
from tests.world import MASTER

FIELDS = {
    "/games/new": "players.0.name",
    "/leagues/new": "name",
    "{league}/members": "members",
    "{league}/round": "deadline",
    "{desk}/person?seat=A": "reason",
}


@pytest.mark.parametrize("scripts", [True, False])
def test_typed_text_survives_a_change_of_language(small_world, visitor, scripts):
    world, master = small_world, visitor(javascript=scripts)
    places = {"league": Club(world, NINE[:3]).path, "desk": f"/games/{world.new_game().id}/desk"}
    with world.listening() as url:
        master.open(sign_in.new_link(world.site, world.person(MASTER).id))
        master.page.locator("main button").first.click()
        for path, name in FIELDS.items():
            master.open(url + path.format(**places))
            field = master.page.locator(f'[name="{name}"]')
            field.fill("Zoë & co")
            for language, code in (("Nederlands", "nl"), ("English", "en")):
                master.page.get_by_role("button", name=language).click()
                expect(master.page.locator("html")).to_have_attribute("lang", code)
                expect(field).to_have_value("Zoë & co")
    assert world.sql("SELECT count(*) FROM games") == [(1,)]
