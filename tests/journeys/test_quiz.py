"""A quiz of three rounds for five, for league points: on phones, in Dutch, and by reply."""

import json

from playwright.sync_api import expect

from app.service.accounts import sign_in
from app.service.incoming.replies import receive
from tests.journeys.screen import PHONE, spare_room
from tests.journeys.test_outer_pages import enter, press
from tests.leagues.club import NINE, Club, guest
from tests.mail.replying import reply
from tests.parts.axe import scrolls_sideways, violations
from tests.refereed.quiz import Quiz
from tests.released.release import run
from tests.world import MASTER, html, links

DUTCH = {"viewport": PHONE, "locale": "nl-BE"}
AN, BERT, CARLA, DIRK, ELS = NINE[:5]


def check(page):
    assert violations(page) == []
    assert not scrolls_sideways(page)


def tap(page, name):
    expect(page.locator("main")).not_to_have_class("pressed")
    page.get_by_role("button", name=name, exact=True).click()


def give(page, **points):
    for name, amount in points.items():
        row = page.get_by_role("group", name=f"Punten voor {name}", exact=True)
        row.get_by_role("radio", name=str(amount), exact=True).check()


def test_a_quiz_for_league_points(reply_world, phone, tmp_path):
    world, master, an, inbox = reply_world, phone(**DUTCH), phone(**DUTCH), phone(**DUTCH)
    club = Club(world, NINE[:5], language="nl")

    def mail_to(name):
        world.deliver()
        return world.smtp.to(guest(name).email if name != MASTER else name)[-1]

    def read(name):
        inbox.set_content(html(mail := mail_to(name)))
        check(inbox)
        return links(mail)[0]

    def by_reply(**answers):
        for name, text in answers.items():
            receive(world.site, reply(mail_to(name), text))

    def by_page(text):
        an.goto(read(AN))
        assert spare_room(an, ".question, #answer button") >= 0
        check(an)
        an.get_by_label("Je antwoord").fill(text)
        tap(an, "Verstuur mijn antwoord")
        expect(an.get_by_role("heading", name="Je antwoord is binnen")).to_be_visible()

    def ask(number, text, button="Verstuur de punten en de vraag"):
        master.get_by_label(f"Vraag {number}", exact=True).fill(text)
        tap(master, button)
        expect(master.locator(".question")).to_contain_text(text)

    with world.listening() as site:
        enter(master, sign_in.new_link(world.site, club.master.id))
        master.goto(f"{site}/games/new?league={club.id}")
        master.get_by_text("Quiz of eigen spel").click()
        master.get_by_label("De regels van je spel").fill(
            "Eén punt per juist antwoord.\nNiet zoeken!"
        )
        check(master)
        master.get_by_label("Titel").fill("Lentequiz")
        master.locator("[name=rounds]").fill("3")
        for row, name in enumerate(NINE[:5]):
            master.locator(f"[name='players.{row}.name']").fill(name)
            master.locator(f"[name='players.{row}.email']").fill(guest(name).email)
        press(master, "Start het spel")
        check(master)
        ask(1, "Wat is de hoofdstad van Peru?", "Stel de vraag")
        check(master)

        by_page("Quito")
        an.get_by_text("Mijn antwoord wijzigen").click()
        an.get_by_label("Je antwoord").fill("Lima")
        tap(an, "Verstuur mijn antwoord")
        expect(an.locator(".sealed > .written")).to_have_text("Lima")
        check(an)
        by_reply(Bert="Lima, denk ik", Carla="Cusco", Dirk="Lima", Els="La Paz")
        master.goto(read(MASTER))
        give(master, An=1, Bert=1, Dirk=1)
        check(master)

        # A roll in between must not cost the points that are ticked already.
        master.get_by_text("Dobbelen of een lijst schudden").click()
        tap(master, "Gooi")
        expect(master.locator(".die")).to_have_count(2)
        check(master)
        master.get_by_label("Commentaar").fill("Lima, sinds 1535.")
        master.reload()  # Nor must this.
        master.get_by_text("Geheime antwoorden en berichten").click()
        master.get_by_label("Alleen voor An").fill("Het zijn er meer dan honderd.")
        ask(2, "Hoeveel treden telt het belfort van Brugge?")

        by_page("366")
        by_reply(Bert="300", Carla="366", Dirk="412")
        world.run(days=3)  # Els lets her time run out.
        master.goto(read(MASTER))
        expect(master.locator("#referee")).to_contain_text("Geen antwoord")
        master.get_by_label("Ander aantal punten voor Carla").fill("7")
        give(master, An=2, Carla=2)
        ask(3, "Welke rivier stroomt door Lier?")

        by_page("De Nete")
        by_reply(Bert="De Nete", Carla="Dijle", Dirk="Schelde")
        els = phone(**DUTCH)
        els.goto(links(mail_to(ELS))[0])
        els.get_by_text("Ik heb geen antwoord").click()
        tap(els, "Pas, zodat niemand op mij wacht")
        expect(els.get_by_role("heading", name="De antwoorden")).to_be_visible()
        check(els)
        master.goto(read(MASTER))
        give(master, An=3)
        master.get_by_label("Ander aantal punten voor Bert").fill("4")
        check(master)
        tap(master, "Verstuur de punten en beëindig het spel")
        expect(master.locator(".winner")).to_have_text("An wint.")
        an.goto(read(AN))
        check(an)
        table = an.url.partition("?")[0]
        for path in ("/log", "/replay?step=3", "/posts", "/rules"):
            an.goto(table + path)
            check(an)
        record = an.request.get(f"{table}/record").json()

    standings = [(row.name, row.points) for row in club.standings()]
    assert standings == [(AN, 5), (BERT, 4), (CARLA, 3), (DIRK, 2), (ELS, 1)]
    assert [each["score"] for each in record["result"]] == [6, 5, 2, 1, 0]
    assert "timeout" in [entry.get("event") for entry in record["entries"]]
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert run("verify", tmp_path / "record.json").exit_code == 0


def refresh(page):
    with page.expect_response(lambda response: "turnpost-unasked" in response.request.headers):
        page.clock.run_for("00:15")


def test_a_refresh_shows_points_given_elsewhere(small_world, phone):
    quiz, master = Quiz(small_world, "AB"), phone(viewport=PHONE)
    quiz.round()
    with small_world.listening() as site:
        master.clock.install()
        enter(master, sign_in.new_link(small_world.site, small_world.person(MASTER).id))
        master.goto(site + quiz.page)
        master.get_by_label("Question 2", exact=True).fill("And of Chile?")
        master.locator("#picked-1-B-1").check()
        quiz.do("score", scores={"A": 3}, comment="Lima")
        refresh(master)
        expect(master.locator("#picked-1-A-3")).to_be_checked()
        tap(master, "Send the points and the question")
        expect(master.locator(".question")).to_contain_text("And of Chile?")
    assert (quiz.scores(), quiz.view()["rounds"][0]["comment"]) == ([3, 1], "Lima")


def test_a_refresh_leaves_a_half_typed_answer(small_world, phone):
    quiz, an = Quiz(small_world, "AB"), phone(viewport=PHONE)
    quiz.ask()
    with small_world.listening():
        an.clock.install()
        an.goto(links(quiz.mail_to("A"))[0])
        an.get_by_label("Your answer").fill("Lima, I think")
        quiz.answer(A="From the laptop", B="Quito")
        refresh(an)
        tap(an, "Send my answer")
        expect(an.locator("#board .notice")).to_contain_text("Lima, I think")
