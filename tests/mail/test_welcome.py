from html import unescape

import pytest

from app.language import LANGUAGES
from app.resources import TEMPLATES
from app.service.starting.new_games import Guest
from tests.web.forms import text
from tests.world import SELF_RUNNING, START, address, html, links, plain_text

WELCOME = "which has begun"


def to(world, seat):
    world.deliver()
    return world.smtp.to(address(seat))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SELF_RUNNING)
def test_each_player_gets_one_mail_that_introduces_the_game(small_world, name, language):
    small_world.new_game(name, language=language, deadline="2 april 20u", welcomes=True)
    aim = (TEMPLATES / "games" / name / f"aim.{language}.txt").read_text().splitlines()
    assert len(aim) == 3
    for seat in "ABCD":
        [mail] = to(small_world, seat)
        for part in (plain_text(mail), unescape(html(mail))):
            told = (
                *aim,
                "An",
                "Bert",
                "Carla",
                "Dirk",
                "20:00 (Brussel",
                f"/try/{name}",
                "to=rules",
            )
            assert [each for each in told if each not in part] == []


def test_the_first_players_is_the_turn_mail_and_no_later_one_repeats_it(small_world):
    game = small_world.new_game(seats="AB", welcomes=True)
    for _turn in range(2):
        small_world.deliver()
        game.pass_turns(1)
    for seat, subjects in {
        "A": ["Your turn", "Your turn"],
        "B": ["You are p", "Your turn"],
    }.items():
        mails = to(small_world, seat)
        assert [mail["Subject"][:9] for mail in mails] == subjects
        assert [WELCOME in plain_text(mail) for mail in mails] == [True, False]


def test_it_says_when_the_first_turn_comes(small_world):
    players = [Guest("An", address("A")), Guest(computer="easy"), Guest("Carla", address("C"))]
    small_world.new_game(players=[*players, Guest("Dirk", address("D"))], welcomes=True)
    [carla], [dirk] = to(small_world, "C"), to(small_world, "D")
    assert "after An and Computer 1: by about Tuesday 22 March 2022 at 13:00" in plain_text(carla)
    assert "and Carla: by about Thursday 24 March 2022 at 13:00" in plain_text(dirk)


def test_a_turn_that_comes_before_the_mail_went_out_makes_it_one_mail(small_world):
    small_world.new_game(seats="AB", welcomes=True).pass_turns(1)
    [mail] = to(small_world, "B")
    assert (mail["Subject"][:9], WELCOME in plain_text(mail)) == ("Your turn", True)


@pytest.mark.parametrize("is_paused", [False, True])
@pytest.mark.parametrize("seat", ["A", "B"], ids=["on turn", "waiting"])
def test_a_substitute_gets_one_welcome(small_world, seat, is_paused):
    game = small_world.new_game(seats="AB")
    game.pass_turns(2)
    if is_paused:
        game.rule("pause", when=START.replace(day=25))
    game.rule("person", seat, name="Els", email=address("E"))
    [mail] = to(small_world, "E")
    assert "Welcome, Els" in plain_text(mail)
    assert "My seat" in text(small_world.client().get(links(mail)[0]))


@pytest.mark.parametrize("seat", ["A", "B"], ids=["on turn", "waiting"])
def test_a_corrected_address_is_welcomed_without_its_cards(small_world, seat):
    game = small_world.new_game(seats="AB")
    game.rule("address", seat, email=address("E"))
    [mail] = to(small_world, "E")
    assert WELCOME in plain_text(mail)
    assert "nocturnal" not in plain_text(mail).lower()
    assert seat == "B" or "Nocturnal" in text(small_world.client().get(links(mail)[0]))


def test_a_welcome_that_was_held_up_does_not_come_after_the_first_turn(small_world):
    game = small_world.new_game(seats="AB", welcomes=True)
    small_world.sql("UPDATE outbox SET due_at = NULL WHERE kind = 'welcome'")
    for _turn in range(2):
        game.pass_turns(1)
        small_world.deliver()
    small_world.sql("UPDATE outbox SET due_at = created_at WHERE kind = 'welcome'")
    assert [mail["Subject"][:9] for mail in to(small_world, "B")] == ["Your turn"]


def test_its_rules_lead_back_to_the_players_own_table(small_world):
    game, bert = small_world.new_game(welcomes=True), small_world.client()
    [mail] = to(small_world, "B")
    rules = bert.get(links(mail)[1])
    assert "The rules of Evolution" in text(rules)
    assert f'href="/games/{game.id}?seat=B"' in rules.text


def test_the_game_master_hears_of_a_welcome_that_did_not_arrive(small_world):
    small_world.smtp.refuse(address("C"), "550 No such user")
    small_world.new_game(welcomes=True)
    assert small_world.deliver()[-1]["Subject"].startswith("Check the address of Carla")


def test_a_first_turn_after_the_deadline_is_still_promised(small_world):
    small_world.new_game(deadline="over 3 dagen", welcomes=True)
    promised = ["even if the deadline" in plain_text(to(small_world, seat)[0]) for seat in "BCD"]
    assert promised == [False, True, True]
