"""The game master's desk on a phone."""

from playwright.sync_api import expect

from app.service.accounts import sign_in
from app.service.starting.new_games import Guest
from tests.journeys.test_outer_pages import GUESTS, NARROW, TITLE, check, enter, press
from tests.web.at_desk import seat_link
from tests.world import MASTER, World, address, plain_text


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).click()


def miss_turn(world):
    world.deliver()
    world.pass_time(hours=48)
    world.sweep()


def test_the_game_master_replaces_a_player_from_a_phone(small_world, phone):
    """With no script."""
    world, page = small_world, phone(javascript=False, locale="en-GB")
    table = world.new_game(title="Spring", seats="ABC")
    table.pass_turns(2)
    old_link = seat_link(world, "C")
    miss_turn(world)
    table.pass_turns(2)
    world.deliver()
    seat = page.locator("#seat-C")
    with world.listening():
        enter(page, sign_in.new_link(world.site, world.person(MASTER).id))
        follow(page, "Desk")
        expect(page.get_by_text("Needs attention")).to_be_visible()
        follow(page, "Spring")
        expect(seat).to_contain_text("Missed the last turn")
        follow(page, "Give the seat to someone else")
        page.get_by_label("Name").fill("Els")
        page.get_by_label("E-mail address").fill(address("E"))
        page.get_by_label("Reason").fill("Carla is at sea")
        press(page, "Give the seat to someone else")
        expect(page.get_by_role("status")).to_contain_text("Seat C was given")
        expect(seat).to_contain_text(address("E"))
        expect(seat).not_to_contain_text("Missed")

        new_link = seat_link(world, "E")
        assert "Carla is at sea" in plain_text(world.smtp.to(address("C"))[-1])
        assert [world.client().get(link).status_code for link in (old_link, new_link)] == [403, 200]

        # Counted with Carla's, this would be the second in a row and bring in the computer.
        miss_turn(world)
        page.reload()
        expect(seat).to_contain_text("Missed the last turn")
        expect(seat).not_to_contain_text("stands in")


def test_the_desk_fits_the_narrowest_phone_with_the_longest_names(small_world, phone):
    world, page = small_world, phone(viewport=NARROW, locale="nl-BE")
    world.smtp.refuse(GUESTS[0].email, "550 " + "x" * 150)
    world.new_game(title="Lente", players=[*GUESTS[::-1], Guest(is_open=True)])
    world.new_game(title=TITLE, players=GUESTS, deadline="in 3 weeks")
    world.deliver()
    with world.listening():
        enter(page, sign_in.new_link(world.site, world.person(MASTER).id))
        follow(page, "Spelbeheer")
        check(page, "Spelbeheer")
        follow(page, TITLE)
        check(page, TITLE)
        follow(page, "Geef de plaats aan iemand anders")
        page.get_by_label("Naam").fill("Els")
        page.get_by_label("E-mailadres").fill("e" * 80)
        page.get_by_label("Reden").fill("R" * 300)
        press(page, "Geef de plaats")
        expect(page.get_by_label("E-mailadres")).to_be_focused()
        check(page, "Geef de plaats")
        follow(page, "Terug naar het spelbeheer")
        follow(page, "Pauzeer het spel")
        page.get_by_label("Pauzeer tot").fill("zaterdag 20u")
        page.get_by_label("Reden").fill("R" * 300)
        press(page, "Kijk het tijdstip na")
        expect(page.get_by_text("zaterdag 26 maart 2022 om 20:00")).to_be_in_viewport()
        check(page, "Pauzeer het spel")
        press(page, "Ja, dat klopt")
        check(page, TITLE)


def test_the_list_of_game_masters_fits_it_too(tmp_path, phone):
    page = phone(viewport=NARROW, locale="nl-BE")
    with World(tmp_path, None, game_masters="@example.org") as world, world.listening():
        enter(page, sign_in.operator_link(world.site))
        follow(page, "Spelleiders")
        page.get_by_label("E-mailadres").fill(GUESTS[0].email)
        press(page, "Stel aan als spelleider")
        expect(page.get_by_role("button", name="Verwijder")).to_be_visible()
        check(page, "Spelleiders")
