"""What is said of dice."""

import hmac

from lxml.html import fromstring

from tests.kinds.playing import last_mail, play, shown
from tests.world import address


def test_the_rules_say_how_to_check_a_roll(pig):
    assert "HMAC-SHA256 of die:N" in shown(pig, "A", "/rules")
    face = int(hmac.new(bytes(32), b"die:0", "sha256").hexdigest(), 16) % 6 + 1
    play(pig, "roll")
    assert f"An rolls a {face}." in shown(pig, "A", "/log")


def test_the_commitment_is_to_the_dice(pig):
    assert f"Commitment to the dice: {pig.state()['commitment']}" in shown(pig, "B")


def test_a_rewind_warns_of_the_same_faces(pig):
    play(pig, "roll", "hold")
    pig.rule("rewind")
    assert "the same faces come again" in last_mail(pig, "C")


def test_a_corrected_address_exposes_nothing(pig):
    pig.world.deliver()
    pig.rule("address", "A", email="anna@example.org")
    assert "had been mailed" not in shown(pig, "B", "/log")


def test_a_plan_is_played(pig):
    assert pig.plan("B", "roll", "auto").status_code == 200
    play(pig, "auto")
    assert pig.state()["to_move"] == "C"


def test_a_refused_undo_names_no_card(pig):
    assert pig.send("A", "roll", "undo").json()["detail"] == (
        "Move 2 was refused. There is no move to take back: all that you have played is final. "
        "The first move stands, since it is final."
    )


def test_practice_offers_no_strong_computer(small_world):
    front = fromstring(small_world.signed_in(address("A")).get("/").text)
    levels = "//form[@aria-labelledby='practice-{}']//button/@value"
    assert front.xpath(levels.format("pig")) == ["easy"]
    assert front.xpath(levels.format("dam")) == ["strong", "easy"]
