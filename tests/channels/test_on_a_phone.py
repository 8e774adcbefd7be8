from playwright.sync_api import expect

from app.service.accounts import sign_in
from tests.channels.posting import posted
from tests.journeys.test_outer_pages import NARROW, check, enter, press
from tests.world import MASTER


def test_the_forms_fit_the_narrowest_phone(small_world, chat, unlisted, phone):
    world, page = small_world, phone(viewport=NARROW, locale="nl-BE")
    game = world.new_game(title="Lente", seats="AB")
    with world.listening() as base_url:
        enter(page, sign_in.new_link(world.site, world.person(MASTER).id))
        page.goto(f"{base_url}/games/{game.id}/desk")
        for server in (chat, unlisted):
            page.get_by_label("webhook").fill(server.url("Discord"))
            press(page, "Bewaar en stuur een test")
        expect(page.get_by_label("webhook")).to_be_focused()
        check(page, "Lente")
        page.goto(f"{base_url}/profile")
        page.get_by_label("ntfy-onderwerp").fill(chat.url("ntfy"))
        press(page, "Bewaar en stuur een test")
        assert len(posted(world, chat)) == 2
        press(page, "Vervang het door een nieuw")
        expect(page.get_by_role("button", name="Kopieer")).to_be_visible()
        check(page, "Mijn gegevens")
