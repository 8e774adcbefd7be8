import re
from html import unescape

import pytest

from app.games.evolution.cards import TITLES
from app.language import Voice
from app.service.starting.new_games import Guest
from tests.web.seated import by_link
from tests.world import World, address, html, links, plain_text

MARKUP = "<i>{0}</i>&amp;"


def test_a_turn_mail_has_news_table_hand_and_links_in_both_parts(small_world):
    game = small_world.new_game(seats="AB")
    game.pass_turns(1)
    [mail] = small_world.deliver()
    hand = game.state("B")["view"]["players"][1]["hand"]
    cards = [Voice().say(TITLES[card]) for card in hand]
    assert cards and len(links(mail)) > 1
    for part in (plain_text(mail), unescape(html(mail))):
        for expected in ("ate 1 food", "A1", "B1", *cards, *links(mail)):
            assert expected.lower() in part.lower()
        assert address("A") not in part


def test_a_card_laid_face_down_is_in_nobody_elses_mail(small_world):
    game = small_world.new_game(seats="AB")
    mine = game.state("A")["view"]["players"][0]["hand"]
    game.play("A", f"grow A1 {mine[0]}", "auto")
    theirs = game.state("B")["view"]["players"][1]["hand"]
    assert mine[0] not in theirs
    [mail] = small_world.deliver()
    for part in (plain_text(mail), html(mail)):
        assert Voice().say(TITLES[mine[0]]).lower() not in part.lower()


def test_only_a_turn_in_the_last_round_is_called_the_last(small_world):
    game = small_world.new_game(deadline="over 1 uur")
    [early] = small_world.deliver()
    small_world.pass_time(hours=1)
    game.pass_turns(1)
    [late] = [mail for mail in small_world.deliver() if "until" in mail["Subject"]]
    for part in (plain_text, html):
        assert "last turn" not in part(early)
        assert "This is your last turn" in part(late)


def test_each_player_is_written_to_in_their_own_language(small_world):
    players = [Guest("An", address("A")), Guest("Bert", address("B"), "en")]
    game = small_world.new_game(players=players, language="nl")
    assert "dinsdag 22 maart om 13:00" in plain_text(small_world.deliver()[0])
    game.pass_turns(1)
    assert "Tuesday 22 March at 13:00" in plain_text(small_world.deliver()[0])


def test_markup_in_names_and_titles_stays_text_in_every_mail(small_world):
    players = [Guest(MARKUP + seat, address(seat)) for seat in "AB"]
    title = f"{MARKUP}\r\nBcc: x@example.org"
    game = small_world.new_game(title=title, players=players, deadline="over 1 uur", welcomes=True)
    small_world.pass_time(hours=1)
    small_world.sweep()
    mails = small_world.deliver()
    game.finish()
    mails += small_world.deliver()
    assert len(mails) == 6
    for mail in mails:
        assert f": {MARKUP} Bcc: x@example.org" in mail["Subject"]
        assert mail["To"].addresses[0].display_name.startswith(MARKUP)
        assert MARKUP in plain_text(mail)
        assert MARKUP in unescape(html(mail))
        assert "<i>{0}" not in html(mail)


@pytest.mark.parametrize(
    "sender", ["post@example.org", "Spel, België <post+x@example.org>", '"A <b>" <post@localhost>']
)
def test_a_sender_that_the_settings_accept_can_be_mailed_from(tmp_path, smtp, sender):
    with World(tmp_path, smtp, mail_from=sender) as world:
        world.new_game()
        [mail] = world.deliver()
    assert sender.rstrip(">").endswith(mail["From"].addresses[0].addr_spec)


def test_a_games_mails_form_one_thread_and_their_subjects_name_no_card(small_world):
    game, other = small_world.new_game(title="Lente"), small_world.new_game()
    first, elsewhere = small_world.deliver()
    game.pass_turns(1)
    [second] = small_world.deliver()
    assert first["References"] == second["References"] == second["In-Reply-To"]
    assert other.id in elsewhere["References"] != first["References"]
    assert (
        second["Subject"]
        == "Your turn: Lente (Evolution), round 1, until Tue 22 Mar at 13:00 (Brussels)"
    )


def test_the_top_of_a_turn_mail_is_the_button_the_scores_and_the_summary(small_world):
    game = small_world.new_game(seats="AB")
    game.pass_turns(1)
    [mail] = small_world.deliver()
    assert [line for line in plain_text(mail).splitlines() if line][:6] == [
        "It is your turn, until Tuesday 22 March at 13:00 (Brussels).",
        "Play your turn:",
        links(mail)[0],
        "Scores: An 5 · Bert 4",
        "WHAT HAPPENED",
        "An +5 ate 1 food.",
    ]


def test_a_resigned_player_is_promised_no_last_turn(small_world):
    game = small_world.new_game(seats="AB", deadline="over 1 uur")
    by_link(game, "B").post(f"/games/{game.id}/resign")
    small_world.pass_time(hours=1)
    small_world.sweep()
    small_world.deliver()
    an, bert = (plain_text(small_world.smtp.to(address(seat))[-1]) for seat in "AB")
    assert "You still have a turn" in an
    assert ("You still have a turn" in bert, "You have resigned" in bert) == (False, True)


@pytest.mark.parametrize("wait_for_all", [True, False], ids=["invitation", "turn"])
def test_every_time_in_a_mail_has_its_zone(small_world, wait_for_all):
    small_world.new_game(deadline="2 april 20u", wait_for_all=wait_for_all)
    mail = small_world.deliver()[0]
    zones = re.findall(r" at \d\d:\d\d( \(Brussels\))?", f"{mail['Subject']} {plain_text(mail)}")
    assert set(zones) == {" (Brussels)"}
