"""Two seasons of a league, on a phone and in Dutch."""

from playwright.sync_api import expect

from app.service.accounts import sign_in
from app.service.typed import LONGEST_NAME
from tests.journeys.test_outer_pages import NARROW, check, enter, press
from tests.leagues.club import NINE, Club
from tests.world import MASTER, html, links

PHONE = {"viewport": {"width": 390, "height": 720}, "locale": "nl-BE"}


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def office(page, home, name):
    page.goto(home)
    page.get_by_text("Competitie beheren").click()
    follow(page, name)


def tap(page, name):
    page.locator("#tables button").get_by_text(name, exact=True).click()


def tables(page):
    return [each.locator("bdi").all_inner_texts() for each in page.locator("#tables ol").all()]


def read_mail(world, phone, subject):
    mail = next(mail for mail in world.deliver() if subject in mail["Subject"])
    inbox = phone(**PHONE)
    inbox.set_content(html(mail))
    check(inbox, "")
    return links(mail)[0]


def running(club):
    return [game.id for game, _names in club.season().games if not game.finished_at]


def test_two_seasons(small_world, phone):
    world, page, jef = small_world, phone(**PHONE), phone(**PHONE)
    club = Club(world, NINE[:5], language="nl")
    with world.listening() as site:
        home = site + club.path
        jef.goto(home)
        check(jef, "Lente")
        follow(jef, "Vraag om mee te doen")
        check(jef, "Vraag om mee te doen")
        jef.get_by_label("E-mailadres").fill("jef@example.org")
        press(jef, "Mail")
        enter(jef, read_mail(world, phone, "Je link voor Lente"))
        jef.get_by_label("Je naam").fill("Jef")
        check(jef, "Vraag om mee te doen")
        press(jef, "Verstuur mijn aanvraag")

        enter(page, sign_in.new_link(world.site, club.master.id))
        page.goto(read_mail(world, phone, "Jef wil meedoen"))
        check(page, "Aanvragen")
        press(page, "Laat toe")
        read_mail(world, phone, "Welkom bij Lente")

        page.goto(home)
        follow(page, "speeldag 1")
        check(page, "Speeldag 1")
        (a, b, c), (d, e, f) = tables(page)
        tap(page, a)
        expect(page.locator(".picked")).to_be_in_viewport()
        check(page, "Speeldag 1")
        tap(page, f)
        expect(page.locator("#tables ol bdi")).to_have_text([f, b, c, d, e, a])
        press(page, "Start speeldag 1")
        check(page, "Lente")
        started = [club.finish(game) for game in running(club)]
        assert [list(seen.names.values()) for seen in started] == [[f, b, c], [d, e, a]]

        office(page, home, "elders")
        page.locator("textarea").fill("Datum;An;Bert;Jef\n2/4/2022;31;13;20")
        press(page, "Kijk na")
        check(page, "")
        press(page, "Boek")
        page.goto(home)
        follow(page, "Verbeter of trek in")
        page.get_by_label("Score 3").fill("31")
        page.get_by_label("Reden").fill("Cijfers omgewisseld")
        check(page, "Verbeter")
        press(page, "Verbeter het spel")
        page.get_by_text("Cijfers omgewisseld").click()
        check(page, "Lente")

        office(page, home, "Sluit het seizoen af")
        page.get_by_label("Naam van dit seizoen").fill("2022")
        check(page, "Sluit het seizoen af")
        press(page, "Sluit het seizoen af")
        check(page, "2022")
        # Cautious turns end level, so the mended game decides.
        expect(page.locator("#verdict")).to_have_text("An en Bert delen de titel.")
        jef.goto(read_mail(world, phone, "delen de titel"))
        follow(jef, "Jef")
        check(jef, "Jef")

        jef.goto(home)
        follow(jef, "Mijn lidmaatschap")
        check(jef, "Mijn lidmaatschap")
        press(jef, "Sla speeldag 1 over")
        club.book({"An": 40, "Bert": 30, "Carla": 20, "Dirk": 10, "Els": 5})
        page.goto(f"{home}/round")
        tap(page, "Finale")
        expect(page.locator("#tables ol")).to_have_count(1)
        assert sorted(tables(page)[0]) == NINE[:4]
        check(page, "Speeldag 1")
        press(page, "Start")
        [final] = running(club)
        for seat, name in club.seen(final).names.items():
            if name != "Dirk":
                club.resign(final, seat)
        club.finish(final)
        page.goto(home)
        check(page, "Lente")
        follow(page, "Sluit het seizoen af")
        press(page, "Sluit het seizoen af")
        expect(page.locator("#verdict")).to_have_text("Dirk is kampioen.")
        check(page, "Seizoen 2")
        follow(page, "Kondig het aan")
        check(page, "forum")
        page.goto(home)
        expect(page.locator(".champions li")).to_contain_text(["Dirk", "An en Bert"])


def test_tables_are_changed_without_scripts(small_world, phone):
    club, page = Club(small_world, NINE[:4]), phone(javascript=False, viewport=NARROW)
    with small_world.listening() as site:
        enter(page, sign_in.new_link(club.site, small_world.person(MASTER).id))
        page.goto(f"{site}{club.path}/round")
        [(a, b, c, d)] = tables(page)
        for name in (a, d):
            with page.expect_navigation():
                tap(page, name)
        with page.expect_navigation():
            page.locator("[name=deadline]").press("Enter")
    assert list(club.seen(*running(club)).names.values()) == [d, b, c, a]


def test_long_names_fit_the_narrowest_phone(small_world, phone):
    names = [letter * LONGEST_NAME for letter in "MWN"]
    club, page = Club(small_world, names, name="W" * 100), phone(viewport=NARROW, locale="nl-BE")
    club.book(dict(zip(names, (3, 2, 1), strict=True)))
    record = f"players/{club.member(names[0]).id}"
    with small_world.listening() as site:
        enter(page, sign_in.new_link(club.site, club.master.id))
        for path in ("seasons/1", "round", "close", "message", "embed", "settings", record):
            page.goto(f"{site}{club.path}/{path}")
            check(page, "")


def test_large_text_breaks_no_name(small_world, phone):
    club, page = Club(small_world, ["Vandenberghe", "An"]), phone(**PHONE)
    club.book({"Vandenberghe": 31, "An": 28})
    with small_world.listening() as site:
        page.goto(site + club.path)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        names = page.locator(".ranking bdi")
        assert names.evaluate_all("all => all.map(e => e.getClientRects().length)") == [1] * 4
