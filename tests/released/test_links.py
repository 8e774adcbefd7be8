"""What the release handed out still works."""

import re
from email.message import EmailMessage

from tests.released.release import ANSWERS, on_sqlite_alone
from tests.web.forms import Page, press, text
from tests.world import address

MAILED = ANSWERS["mailed"]


def test_a_seat_link_gives_the_seat(on_view):
    for mailed in MAILED.values():
        assert "It is your turn" in text(on_view.client().get(mailed["seat_link"]))


def test_a_revoked_link_stays_revoked(on_view):
    assert on_view.client().get(ANSWERS["revoked_link"]).status_code == 403


def test_a_move_link_offers_its_move(on_view):
    for mailed in MAILED.values():
        for link, move in mailed["move_links"].items():
            page = on_view.client().get(link)
            assert "earlier moment" not in text(page)
            assert Page(page, "/moves").moves[0] == move


@on_sqlite_alone
def test_a_move_link_plays(restored):
    [(link, move)], client = MAILED["Fresh"]["move_links"].items(), restored.client()
    press(client, client.get(link), move)
    assert restored.game("Fresh").state()["to_move"] == "B"


def test_a_reply_plays(restored):
    for title, mailed in MAILED.items():
        game, reply = restored.game(title), EmailMessage()
        reply["From"], reply["To"] = game.players[mailed["seat"]], mailed["reply_address"]
        reply.set_content("auto")
        assert restored.command("receive", input=reply.as_bytes()).exit_code == 0
        assert game.state()["to_move"] != mailed["seat"]
        assert "ran out of time" not in text(restored.api.get(f"{game.page}/log"))


@on_sqlite_alone
def test_an_invitation_can_be_accepted(restored):
    client = restored.client()
    form = Page(client.get(ANSWERS["invitation_link"]), "/accept")
    assert "Seat B is yours" in text(client.post(form.action, data=form.fields))


@on_sqlite_alone
def test_a_sign_in_link_signs_in(restored):
    client = restored.client()
    client.post(client.get(ANSWERS["sign_in_link"]).url)
    assert address("A") in client.get("/profile").text


def test_a_session_lasts(on_view):
    assert address("A") in on_view.client(cookies=ANSWERS["session"]).get("/profile").text


@on_sqlite_alone
def test_a_new_address_can_be_confirmed(restored):
    client = restored.client()
    client.post(client.get(ANSWERS["new_address_link"]).url)
    page = client.get("/profile").text
    assert ("ief2@example.org" in page, "ief@example.org" in page) == (True, False)


def test_an_unsubscribe_link_stops_the_mail_about_games(restored):
    one_click = {"List-Unsubscribe": "One-Click"}
    assert restored.client().post(ANSWERS["unsubscribe_link"], data=one_click).status_code == 200
    restored.deliver()
    subjects = [mail["Subject"] for mail in restored.smtp.to(address("B"))]
    assert subjects
    assert not any("Finished" in subject for subject in subjects)


def test_a_calendar_has_the_same_events(on_view):
    for url, lines in ANSWERS["calendars"].items():
        events = on_view.api.get(url).text.partition("BEGIN:VEVENT")[2]
        assert sorted(re.findall(r"(?m)^(?:UID|DTSTART):\S+", events)) == lines
