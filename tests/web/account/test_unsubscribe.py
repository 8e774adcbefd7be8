import pytest

from app.service.refusals import BadFields
from tests.web.forms import Page, text
from tests.world import address, plain_text


def link_in(mail):
    link = mail["List-Unsubscribe"].strip("<>")
    assert link in plain_text(mail)
    return link


def test_one_click_stops_game_mail_with_no_cookie_and_no_redirect(small_world):
    game = small_world.new_game(seats="AB")
    [mail] = small_world.deliver()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    done = small_world.client().post(
        link_in(mail),
        data={"List-Unsubscribe": "One-Click"},
        headers={"Origin": "https://mail.example.org"},
        follow_redirects=False,
    )
    assert (done.status_code, "clock still runs" in text(done)) == (200, True)
    game.pass_turns(2)
    assert small_world.deliver() == []
    small_world.client().post("/sign-in", data={"email": address("A")})
    assert len(small_world.deliver()) == 1
    small_world.signed_in(address("A")).post("/profile/mail", data={"mail": "on"})
    game.pass_turns(2)
    assert len(small_world.deliver()) == 1


def test_who_asks_never_to_be_invited_again_cannot_be_seated(small_world):
    small_world.new_game()
    link, client = link_in(small_world.deliver()[0]), small_world.client()
    fields = Page(client.get(link)).fields
    assert "clock still runs" in text(client.get(link))
    client.post(link, data={"form": fields["form"], "mail": fields["mail"]})
    with pytest.raises(BadFields, match="has asked not to be invited"):
        small_world.new_game()


def test_a_changed_link_does_nothing(small_world):
    small_world.new_game()
    link = link_in(small_world.deliver()[0])
    for wrong in (link[:-1], f"{link}é", f"{link}%00"):
        assert small_world.client().post(wrong).status_code == 404


def test_the_page_offers_to_stop_mail_in_one_tap_until_it_is_stopped(small_world):
    small_world.new_game()
    link, client = link_in(small_world.deliver()[0]), small_world.client()
    assert "Stop all mail" in text(client.get(link))
    client.post(link)
    after = Page(client.get(link))
    assert "Stop all mail" not in after.text
    assert ("mail" in after.fields, "invitations" in after.fields) == (False, True)
