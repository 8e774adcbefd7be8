"""A league's pages, in Dutch, on the narrowest phone and with the longest names."""

from playwright.sync_api import expect

from app.service.accounts import sign_in
from app.service.leagues.corrections import correct
from app.service.leagues.league_settings import LONGEST_POINTS_NAME
from app.service.typed import LONGEST_NAME, LONGEST_TITLE
from tests.journeys.test_outer_pages import NARROW, check, enter, press
from tests.leagues.club import NINE, Club


def test_a_game_master_runs_a_league_from_a_phone(small_world, phone):
    longest = "W" * LONGEST_NAME
    club = Club(
        small_world,
        [*NINE[:5], longest],
        name="W" * LONGEST_TITLE,
        points_name="W" * LONGEST_POINTS_NAME,
    )
    for game in club.next_round():
        club.finish(game)
    club.do(correct, longest, -1000.5, "W" * 300)
    page = phone(viewport=NARROW, locale="nl-BE")
    with small_world.listening() as site:
        enter(page, sign_in.new_link(small_world.site, club.master.id))
        check(page, "Mijn spellen")
        for path, heading in {
            "settings": "Instellingen",
            "members": "Leden",
            f"members/{club.member(longest).id}": "Lid aanpassen",
            "masters": "Spelleiders",
            "correction": "Correctie boeken",
            "round": "Speeldag 2",
        }.items():
            page.goto(f"{site}{club.path}/{path}")
            check(page, heading)
        page.get_by_label("Deadline").fill("over 3 dagen")
        expect(page.locator("#deadline-echo")).not_to_be_empty()
        press(page, "Start speeldag 2")
        expect(page.get_by_role("status")).to_have_text("Speeldag 2 is begonnen.")
        page.get_by_text("Competitie beheren").click()
        check(page, "WWW")
