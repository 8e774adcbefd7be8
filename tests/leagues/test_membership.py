"""Joining, sitting out, leaving, and messages to all."""

import pytest

from app.service.accounts import personal_data, sign_in
from app.service.leagues.masters import appoint
from app.service.leagues.members import change_member, enrol, remove_member
from app.service.leagues.messages import write_to_members
from app.service.leagues.seasons import close_season
from app.service.leagues.sign_ups import answer, applicants, ask_to_join
from app.service.notices import mail_choices
from app.service.refusals import Conflict, TooOften
from app.service.starting.new_games import Guest
from app.service.upkeep.housekeeping import forget_expired
from tests.leagues.club import NINE, Club, guest, send
from tests.web.forms import Page, text
from tests.world import MASTER, html, links, plain_text

JEF = "jef@example.org"


def ask(club, name="Jef", email=JEF):
    person = club.world.person(email)
    ask_to_join(club.site, person, club.id, name)
    return person.id


def wish(club, name, what):
    return club.signed_in(name).post(f"{club.path}/me", data={"wish": what})


def seated(club):
    return {name for game in club.next_round() for name in club.seen(game).names.values()}


def test_a_stranger_joins_by_mail_and_is_admitted(world):
    club, browser = Club(world, NINE[:3]), world.client()
    browser.post(f"{club.path}/me/link", data={"email": " Jef@Example.org "})
    [mail] = world.deliver()
    assert (mail["Subject"], club.do(applicants)) == ("Your link for Lente", [])
    browser.get(links(mail)[0])
    assert "One more step" in text(browser.post("/signing-in"))
    for _tap in range(2):
        browser.post(f"{club.path}/me", data={"wish": "join", "name": "Jef"})
    [mail] = world.deliver()
    assert (mail["To"], mail["Subject"]) == (MASTER, "Jef asks to join Lente")
    assert "Jef" not in world.client().get(club.path).text

    master, path = world.signed_in(MASTER), f"{club.path}/requests/{world.person(JEF).id}"
    form = Page(master.get(links(mail)[0]), path).fields
    for _tap in range(2):
        assert "is admitted" in text(master.post(path, data=form | {"admit": "yes"}))
    assert [mail["Subject"] for mail in world.deliver()] == ["Welcome to Lente"]
    assert "Jef" in seated(club)


def test_a_declined_request_is_answered(club):
    answer(club.site, club.master, club.id, ask(club), admit=False)
    [mail] = club.world.deliver()
    assert (mail["To"], "turned down" in plain_text(mail)) == (JEF, True)
    assert "Jef" not in club.ranks()


def test_a_withdrawn_request_cannot_be_admitted(club, master):
    path = f"{club.path}/requests/{ask(club)}"
    wish(club, "Jef", "withdraw")
    assert "withdrawn meanwhile" in text(master.post(path, data={"admit": "yes"}))
    assert club.world.deliver() == []


def test_a_members_name_cannot_be_asked_for(club):
    refused = club.signed_in("Jef").post(f"{club.path}/me", data={"wish": "join", "name": "AN"})
    assert (refused.status_code, "A member is called An already" in text(refused)) == (422, True)


@pytest.mark.parametrize(("name", "games"), [("", 1), ("Jef P", 0)])
def test_the_game_master_decides_who_gets_imported_results(club, master, name, games):
    club.book({"An": 1, "Jef": 2})
    person_id = ask(club)
    assert "whose results this person will get" in text(master.get(f"{club.path}/requests"))
    answer(club.site, club.master, club.id, person_id, admit=True, name=name)
    member = club.member(name or "Jef")
    assert member.email == JEF
    assert [row.games for row in club.standings() if row.member_id == member.id] == [games]


def test_a_closed_league_mails_no_stranger(club):
    club.change(takes_sign_ups=False)
    for email in ("new@example.org", "an@example.org"):
        club.world.client().post(f"{club.path}/me/link", data={"email": email})
    assert [mail["To"] for mail in club.world.deliver()] == ["an@example.org"]
    with pytest.raises(Conflict, match="no new members"):
        ask(club)


def test_sitting_out_lasts_one_round(club):
    assert "You sit out round 1" in text(wish(club, "An", "skip"))
    assert [seated(club), seated(club)] == [{"Bert", "Carla"}, {"An", "Bert", "Carla"}]


def test_a_stale_button_skips_no_other_round(club):
    club.next_round()
    answered = club.signed_in("An").post(f"{club.path}/me", data={"wish": "skip", "number": 1})
    assert ("Round 1 has started already" in text(answered), "An" in seated(club)) == (True, True)


def test_a_member_who_leaves_keeps_their_results(club):
    [game] = club.next_round()
    assert "You have left" in text(wish(club, "An", "leave"))
    club.finish(game)
    club.do(enrol, [guest("An")])
    assert ("An" in club.ranks(), seated(club)) == (True, {"Bert", "Carla"})


def test_coming_back_takes_a_request(club):
    wish(club, "An", "leave")
    assert wish(club, "An", "play").status_code == 409
    wish(club, "An", "join")
    assert list(club.ranks()) == ["Bert", "Carla"]
    answer(club.site, club.master, club.id, club.member("An").person_id, admit=True)
    assert "An" in seated(club)


def test_a_message_reaches_those_who_want_it_once(club, master):
    club.do(enrol, [guest("Dirk"), Guest("Els")])
    wish(club, "Dirk", "leave")
    mail_choices.choose(club.site, club.member("Carla").person_id, mail=False, invitations=True)
    path = f"{club.path}/message"
    assert "want no mail: Carla and Els." in text(master.get(path))
    form = Page(master.get(path), path).fields | {"subject": "Zaterdag\nBcc: x", "text": "<b>\n8u"}
    for _tap in range(2):
        master.post(path, data=form)
    an, bert = sorted(club.world.deliver(), key=lambda mail: mail["To"])
    assert (an["To"], bert["To"]) == ("an@example.org", "bert@example.org")
    assert (an["Subject"], an["Reply-To"]) == ("Lente: Zaterdag Bcc: x", MASTER)
    assert ("&lt;b&gt;<br>8u" in html(an), "unsubscribe" in an["List-Unsubscribe"]) == (True, True)


def test_a_fourth_message_in_a_day_is_kept_in_its_form(club, master):
    for number in range(3):
        club.do(write_to_members, f"News {number}", "Text")
    refused = send(master, f"{club.path}/message", subject="More", text="My long text")
    assert (refused.status_code, "My long text" in refused.text) == (429, True)


def test_messages_count_as_invitations(club, monkeypatch):
    monkeypatch.setattr(mail_choices, "_INVITATIONS", mail_choices._INVITATIONS._replace(most=5))
    club.do(write_to_members, "One", "Text")
    with pytest.raises(TooOften, match="at most 5 people"):
        club.do(write_to_members, "Two", "Text")
    assert len(club.world.deliver()) == 3


def test_erasure_reaches_requests_and_messages(world):
    club = Club(world, ["Bert", "Carla"])
    ask(club)
    club.do(write_to_members, "For Carla", "Carla wins")
    assert personal_data.download(world.site, world.person(JEF))["league_requests"]
    for email in (JEF, "carla@example.org"):
        personal_data.erase(world.site, world.person(email))
    assert world.sql("SELECT subject, text FROM league_messages") == [("For ✕", "✕ wins")]
    assert (club.do(applicants), list(club.ranks())) == ([], ["Bert"])


def test_a_new_game_master_gets_one_mail(club):
    sign_in.new_api_token(club.site, JEF, game_master=True)
    for _tap in range(2):
        club.do(appoint, JEF)
    [mail] = club.world.deliver()
    assert (mail["To"], mail["Subject"]) == (JEF, "You are now a game master of Lente")


def test_stepping_down_is_asked_first(club, master):
    sign_in.new_api_token(club.site, JEF, game_master=True)
    club.do(appoint, JEF)
    assert "/remove" not in (Page(master.get(f"{club.path}/masters"), "/remove").action or "")
    assert "Step down" in text(master.get(f"{club.path}/masters/{club.master.id}/remove"))


def test_a_corrected_address_is_used_at_once(club):
    [game] = club.next_round()
    seat = next(seat for seat, name in club.seen(game).names.items() if name == "Bert")
    club.rule(game, "address", seat, email="right@example.org")
    [second] = club.next_round()
    emails = {club.visitor(second, each).person.email for each in "ABC"}
    assert emails == {"an@example.org", "right@example.org", "carla@example.org"}


def test_a_guests_corrected_address_leaves_a_member_alone(club):
    [game] = club.next_round()
    club.do(enrol, [guest("Dirk")])
    club.rule(game, "person", "A", name="Jef", email="dirk@example.org")
    club.rule(game, "address", "A", email=JEF)
    assert club.member("Dirk").email == "dirk@example.org"


def test_an_address_changed_in_two_places_is_one_member(club):
    [game] = club.next_round()
    seat = next(seat for seat, name in club.seen(game).names.items() if name == "An")
    club.do(change_member, club.member("An").id, name="An", email="an2@example.org")
    club.rule(game, "address", seat, email="an3@example.org")
    club.finish(game)
    assert (len(club.standings()), club.member("An").email) == (3, "an3@example.org")


def test_a_stale_member_form_does_not_undo_leaving(club, master):
    path = f"{club.path}/members/{club.member('An').id}"
    form = Page(master.get(path), path).fields
    wish(club, "An", "leave")
    master.post(path, data=form | {"name": "Anna"})
    assert club.member("Anna").has_left


def test_a_stale_member_form_keeps_a_newer_address(club, master):
    path = f"{club.path}/members/{club.member('An').id}"
    form = Page(master.get(path), path).fields
    send(master, path, email="new@example.org")
    del form["plays"]
    master.post(path, data=form)
    assert (club.member("An").email, club.member("An").is_playing) == ("new@example.org", False)


def test_a_flood_of_requests_is_not_all_mailed(club):
    for number in range(12):
        ask(club, f"Jef {number}", f"jef+{number}@example.org")
    assert (len(club.world.deliver()), len(club.do(applicants))) == (10, 12)


def test_erasure_reaches_a_merged_member_and_season_names(world):
    club = Club(world, ["Bert", "Zeger"])
    club.do(close_season, "The Zeger year", "After Zeger")
    club.do(remove_member, club.member("Zeger").id, club.member("Bert").id)
    personal_data.erase(world.site, world.person("zeger@example.org"))
    assert [club.season(number).season.name for number in (1, 2)] == ["The ✕ year", "After ✕"]


def test_messages_are_forgotten(club):
    club.do(write_to_members, "News", "Text")
    club.world.pass_time(days=31)
    forget_expired(club.site)
    assert club.world.sql("SELECT id FROM league_messages") == []


def test_a_changed_member_stays_one_beside_a_substitute(club):
    [game] = club.next_round()
    seat = next(seat for seat, name in club.seen(game).names.items() if name == "Bert")
    club.do(change_member, club.member("An").id, name="Anna", email="new@example.org")
    club.rule(game, "person", seat, name="Jef", email=JEF)
    club.finish(game)
    games = {row.name: row.games for row in club.standings()}
    assert games == {"Anna": 1, "Bert": 0, "Carla": 1, "Jef": 1}


def test_a_merge_keeps_the_only_address(club):
    club.book({"Anna": 2, "Bert": 1})
    club.do(remove_member, club.member("An").id, club.member("Anna").id)
    assert (club.member("Anna").email, "Anna" in seated(club)) == ("an@example.org", True)


def test_a_merged_members_running_game_earns_for_the_heir(club):
    [game] = club.next_round()
    club.do(enrol, [guest("Anna")])
    club.do(remove_member, club.member("An").id, club.member("Anna").id)
    club.finish(game)
    assert {row.name: row.games for row in club.standings()} == {"Anna": 1, "Bert": 1, "Carla": 1}
