"""The pages around the tables, on the narrowest phone and with the longest names."""

from datetime import timedelta

from playwright.sync_api import expect

from app.service.accounts import my_games, sign_in
from app.service.starting.new_games import Guest
from app.service.typed import LONGEST_NAME, LONGEST_TITLE
from app.store.database import DatabaseAway
from tests.parts.axe import scrolls_sideways, violations
from tests.world import MASTER, SELF_RUNNING, World, html, links

NARROW = {"width": 320, "height": 640}
ME, NEW = (f"{letter * 60}@example.org" for letter in "mw")
GUESTS = [Guest("M" * LONGEST_NAME, ME), Guest("W" * LONGEST_NAME, "w@example.org")]
TITLE = "W" * LONGEST_TITLE


def check(page, heading):
    expect(page.locator("h1")).to_contain_text(heading)
    assert violations(page) == []
    assert not scrolls_sideways(page)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def enter(page, link):
    page.goto(link)
    with page.expect_navigation():
        page.locator("main button").click()


def test_the_pages_for_anyone(small_world, phone):
    page = phone(viewport=NARROW, locale="nl-BE")
    with small_world.listening() as site:
        for path, heading in {
            "/": "Kaartspellen per mail",
            "/nothing": "Die kaart zit niet in het spel",
            "/play/dead/turn": "Je hebt een nieuwe link nodig",
        }.items():
            page.goto(site + path)
            check(page, heading)
        for game in SELF_RUNNING:
            page.goto(f"{site}/games/{small_world.new_game(game, title=TITLE).id}/rules")
            page.get_by_text("Inhoud").click()
            check(page, "De regels van")
            page.get_by_role("link", name="Het einde").click()
            expect(page.get_by_role("heading", name="Het einde")).to_be_in_viewport()


def test_the_pages_and_mails_of_my_own(small_world, phone, monkeypatch):
    monkeypatch.setattr(my_games, "PAGE_LENGTH", 1)
    world, page = small_world, phone(viewport=NARROW, locale="en-GB")
    for players in (GUESTS, GUESTS, GUESTS[::-1]):
        world.new_game(title=TITLE, players=players)
    world.new_game(
        title=TITLE, players=GUESTS, deadline="over 1 uur", turn_limit=timedelta(hours=1)
    )
    for _turn in GUESTS:
        world.wait(hours=1)
        world.sweep()
    world.deliver()

    def read_mail(heading):
        mail = next(mail for mail in world.deliver() if heading in html(mail))
        # On a page of its own, which the site's ban on inline styles does not reach.
        inbox = phone(viewport=NARROW)
        inbox.set_content(html(mail))
        check(inbox, heading)
        return mail

    with world.listening() as site:
        page.goto(f"{site}/sign-in")
        page.get_by_label("E-mail address").fill(ME.replace("@", ""))
        press(page, "Mail me a link")
        check(page, "Sign in")
        page.get_by_label("E-mail address").fill(ME)
        press(page, "Mail me a link")
        check(page, "Look in your mail")
        page.goto(links(read_mail("Your games are one tap away"))[0])
        check(page, "Welcome")
        press(page, "Sign in as")
        expect(page.locator(".shelf h2")).to_have_text(["Waiting for you", "In play", "Finished"])
        check(page, "My games")

        page.goto(f"{site}/profile")
        page.get_by_label("New address").fill(NEW)
        press(page, "Mail me a link")
        check(page, "My details")
        page.goto(links(read_mail("Confirm your new address"))[0])
        check(page, "Confirm your new address")
        press(page, "Use this address")
        read_mail("Your address at Turnpost has changed")


def test_the_page_for_api_tokens(small_world, phone):
    page, name = phone(viewport=NARROW, locale="nl-BE"), "W" * LONGEST_NAME
    with small_world.listening() as site:
        enter(page, sign_in.new_link(small_world.site, small_world.person(ME).id))
        page.goto(f"{site}/profile")
        page.get_by_role("link", name="Mijn API-tokens").click()
        page.get_by_label("Naam").fill(name)
        page.get_by_label("Alleen lezen").check()
        press(page, "Maak het token")
        expect(page.get_by_label("Je nieuwe token")).to_be_in_viewport()
        page.locator("li", has_text=name).get_by_text("Intrekken…").click()
        check(page, "Mijn API-tokens")
        press(page, f"“{name}” intrekken")
        expect(page.get_by_text(name)).to_have_count(0)


def test_the_operators_pages(tmp_path, phone):
    page = phone(viewport=NARROW, locale="nl-BE")
    with World(tmp_path, None) as world, world.listening() as site:
        world.new_game(title=TITLE, players=GUESTS)
        world.deliver()
        enter(page, sign_in.operator_link(world.site))
        check(page, "Mijn spellen")
        page.goto(f"{site}/mailbox")
        check(page, "Mailbox")
        page.goto(f"{site}/games/new")
        page.get_by_label("E-mailadres").first.fill(ME.replace("@", ""))
        press(page, "Start het spel")
        page.get_by_text("Opties voor").first.click()
        check(page, "Nieuw spel")


def test_the_form_shows_the_next_seat_and_the_chosen_games_options_with_no_script(
    small_world, phone
):
    page = phone(javascript=False, viewport=NARROW, locale="en-GB")
    names = page.get_by_role("textbox", name="Name of player")
    with small_world.listening() as site:
        enter(page, sign_in.new_link(small_world.site, small_world.person(MASTER).id))
        page.goto(f"{site}/games/new")
        for row, seats_shown in enumerate([2, 3, 4, 5]):
            names.nth(row).fill("An")
            expect(names).to_have_count(seats_shown)
        page.get_by_role("radio", name="Dam").check()
        expect(names).to_have_count(4)
        expect(page.locator(".games summary:visible")).to_have_text(["Options for Dam"])
        # What was typed is never hidden, or its mistake could not be mended.
        page.get_by_role("radio", name="Evolution").check()
        names.nth(4).fill("Els")
        page.get_by_role("radio", name="Dam").check()
        expect(names).to_have_count(5)


def test_a_form_that_meets_an_outage_can_be_sent_again(small_world, phone, monkeypatch):
    def away():
        raise DatabaseAway("it does not answer")

    page, name = phone(locale="nl-BE"), 'An "A&B" <é>'
    with small_world.listening() as site:
        enter(page, sign_in.new_link(small_world.site, small_world.person(ME).id))
        page.goto(f"{site}/profile")
        page.locator("main input[name=name]").fill(name)
        with monkeypatch.context() as patch, page.expect_navigation():
            patch.setattr(small_world.site.database, "read", away)
            page.locator("main input[name=name]").press("Enter")
        check(page, "We zijn zo terug")
        press(page, "Probeer opnieuw")
    assert small_world.person(ME).name == name
