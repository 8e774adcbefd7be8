"""Closing seasons, and archiving."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.service.leagues.corrections import correct
from app.service.leagues.members import enrol, remove_member
from app.service.leagues.seasons import close_season, set_archived
from app.service.notices import mail_choices
from app.service.refusals import Conflict
from tests.leagues.club import NINE, Club, guest, send
from tests.web.forms import Page, text
from tests.world import MASTER, links, plain_text

GAME = {"An": 3, "Bert": 2, "Carla": 1}


def test_members_get_the_podium_by_mail(club):
    club.book(GAME)
    club.do(close_season, "Lente 2022")
    mails = {mail["To"]: mail for mail in club.world.deliver()}
    mail = mails["bert@example.org"]
    assert (len(mails), mail["Subject"]) == (3, "Lente, Lente 2022: An is the champion.")
    assert "You finished in place 2, with a total of 2." in plain_text(mail)
    assert "An is the champion." in text(club.world.client().get(links(mail)[0]))


def test_a_season_closes_without_mail_beyond_the_rate(club, master, monkeypatch):
    monkeypatch.setattr(mail_choices, "_INVITATIONS", mail_choices._INVITATIONS._replace(most=2))
    club.book(GAME)
    assert "The members get no mail" in text(send(master, f"{club.path}/close"))
    assert (club.season().league.season, club.world.deliver()) == (2, [])


def test_a_penalty_alone_crowns_nobody(club):
    club.do(correct, "An", -1, "Late")
    club.do(close_season)
    assert club.season(1).champions == []


def test_a_tie_for_first_shares_the_title(club, master):
    club.book({"An": 3, "Bert": 3, "Carla": 1})
    assert "choose a tie-break or play a final" in text(master.get(f"{club.path}/close"))
    assert "An and Bert share the title." in text(send(master, f"{club.path}/close"))
    assert "Champions Season 1 An and Bert" in text(master.get(club.path))
    assert "An and Bert share the title." in text(master.get(f"{club.path}/posts?season=1"))


def test_a_closed_season_stays_as_it_was(club):
    club.book({"An": 3, "Bert": 3})
    before = club.standings()
    club.do(close_season)
    club.change(tie_breaks=["wins"], best_of=1)
    club.do(enrol, [guest("Dirk")])
    club.book({"Bert": 2, "Dirk": 1})
    assert club.season(1).standings == before
    assert [(row.name, row.points) for row in club.standings()][:2] == [("Bert", 2), ("Dirk", 1)]


def test_a_removed_member_keeps_their_title(club):
    club.book(GAME)
    club.do(close_season)
    club.do(remove_member, club.member("An").id, "")
    assert [row.name for row in club.season(1).champions] == ["An"]
    assert list(club.ranks()) == ["Bert", "Carla"]


def test_rounds_count_from_one_again(club):
    club.finish(*club.next_round())
    club.do(close_season)
    club.next_round()
    assert [game.title for game, _names in club.season().games] == ["Lente: round 1, table 1"]


@pytest.mark.parametrize("action", [(close_season,), (set_archived, True)])
def test_a_running_game_must_end_first(club, action):
    [game] = club.next_round()
    with pytest.raises(Conflict, match="round 1, table 1” has not ended"):
        club.do(*action)
    club.rule(game, "cancel")
    club.do(*action)


def test_a_double_tap_closes_one_season(club, master):
    club.book(GAME)
    form = Page(master.get(f"{club.path}/close"), "/close").fields
    for _tap in range(2):
        assert "The season is closed" in text(master.post(f"{club.path}/close", data=form))
    other = master.post(f"{club.path}/close", data=form | {"name": "Other"})
    assert "your form changed nothing" in text(other)
    assert (club.season().league.season, len(club.world.deliver())) == (2, 3)


def test_going_back_offers_no_second_closing(club, master):
    club.book(GAME)
    send(master, f"{club.path}/close")
    again = master.get(f"{club.path}/close")
    assert (Page(again, "/close").action, "Season 1 is closed" in text(again)) == (None, True)


def test_two_closings_at_once_close_one(world):
    club = Club(world, NINE[:3])
    with ThreadPoolExecutor() as pool:
        asked = [pool.submit(club.do, close_season, "", "", 1) for _tap in range(2)]
    assert {type(each.exception()) for each in asked} == {Conflict, type(None)}


def test_a_podium_that_was_not_shown_is_not_crowned(club, master):
    club.book(GAME)
    form = Page(master.get(f"{club.path}/close"), "/close").fields | {"name": "Lente 2022"}
    club.book({"Carla": 9, "Dirk": 2, "Els": 1})
    refused = master.post(f"{club.path}/close", data=form)
    assert (refused.status_code, club.season().league.season) == (409, 1)
    assert Page(refused, "/close").fields["name"] == "Lente 2022"


def test_the_api_closes_a_season_once(club):
    club.book(GAME)
    api, path = club.world.api, f"/api/v1{club.path}"
    headers = club.world.auth(MASTER) | {"Idempotency-Key": "1"}
    before = api.get(path, headers=headers).json()
    first, second = (api.post(f"{path}/seasons", headers=headers) for _try in range(2))
    assert (first.status_code, first.json()) == (201, second.json())
    [closed] = first.json()["seasons"]
    assert (closed["name"], closed["champions"]) == ("Season 1", ["An"])
    assert closed["standings"] == before["standings"]
    assert {row["points"] for row in first.json()["standings"]} == {0}
    assert api.get(f"{path}/seasons/1", headers=headers).json()["lines"] == before["lines"]


def test_an_archived_league_is_read_only(club, master):
    club.book(GAME)
    club.do(close_season)
    send(master, f"{club.path}/archive", archived="yes")
    assert "An is the champion." in text(club.world.client().get(club.path))
    assert "Archived leagues Lente" in text(master.get("/"))
    assert club.id not in master.get("/games/new").text
    for change in (club.next_round, lambda: club.book(GAME), lambda: club.change(name="X")):
        with pytest.raises(Conflict, match="archived"):
            change()
    with pytest.raises(Conflict, match="archived"):
        club.world.new_game(league_id=club.id)
    send(master, f"{club.path}/archive", archived="no")
    assert len(club.next_round()) == 1
