from dataclasses import replace

import pytest

from app.store import league_members
from tests.leagues.importing import Importer

AN = "An Claes <an@example.org>"


@pytest.fixture
def league(small_world):
    return Importer(small_world)


def preview(league, text):
    return league.open("/members").press("Show a preview", {"members": text})


def addresses(league):
    return {name: member.email for name, member in league.members().items()}


def test_a_preview_adds_nobody(league):
    assert ("Add 1 member" in preview(league, AN).text, league.members()) == (True, {})


def test_a_double_tap_adds_once(league):
    shown = preview(league, AN)
    shown.press("Add")
    assert shown.press("Add").response.url.query == b"done=saved"
    assert addresses(league) == {"An Claes": "an@example.org"}


def test_changed_text_is_previewed_again(league):
    again = preview(league, AN).press("Add", {"members": AN.replace("Claes", "Maes")})
    assert ("something has changed" in again.text, league.members()) == (True, {})


def test_a_made_up_name_can_be_changed(league):
    preview(league, "an@example.org").press("Add", {"name:An an@example.org": "An Claes"})
    assert addresses(league) == {"An Claes": "an@example.org"}


def test_an_address_is_refused_as_a_name(league):
    refused = preview(league, "an@example.org").press("Add", {"name:An an@example.org": AN})
    assert (refused.response.status_code, league.members()) == (422, {})


def test_a_column_can_be_changed(league):
    shown = preview(league, "An\tGent\tan@example.org")
    shown.press("Read it", {"column:B": "ignored"}).press("Add")
    assert addresses(league) == {"An": "an@example.org"}


def test_did_you_mean_gives_a_member_the_address(league):
    league.book("1: An 9, Bert 8")
    preview(league, AN).press("Did you mean An?").press("Add")
    assert addresses(league) == {"An": "an@example.org", "Bert": None}


def test_a_known_address_keeps_its_name(league):
    preview(league, AN).press("Add")
    assert "An Claes A member already" in preview(league, "Anneke <an@example.org>").text


@pytest.mark.parametrize("line", ["An Claes <other@example.org>", "Jo <an@example.org>"])
def test_two_people_share_no_name_or_address(league, line):
    assert preview(league, f"{AN}\n{line}").response.status_code == 422


def test_one_who_has_left_stays_out(league):
    preview(league, AN).press("Add")
    member = replace(league.members()["An Claes"], has_left=True, is_playing=False)
    with league.site.database.write() as tx:
        league_members.save(tx, member)
    assert "does not bring back" in preview(league, AN).text


def test_a_refused_list_is_kept(league):
    refused = preview(league, "Els\nAn <an.example.org>")
    assert "Line 2" in refused.text
    assert "Els An <an.example.org>" in refused.text
