"""Turns in plain words."""

import pytest

from tests.games.dam.tables import after, table
from tests.games.evolution.tables import adapting, eating
from tests.reading.reader import DAM, EVOLUTION, outcome, read

HUNT = adapting(hand="horns fat", hole=4, A1="carnivore x3", A2="x2", B1="longneck x2", B2="x3")
BUILDING = table(hand="2 beaver, 2 bird, mouse", dam="wood1", row="wood2, wood3, stone2, earth4")


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("Ik trek een kaart.", "draw"),
        ("Ik trek 2 kaarten", "draw, draw"),
        ("Ik trek twee kaarten", "draw, draw"),
        ("2x trekken", "draw, draw"),
        ("draw x2", "draw, draw"),
        ("trek en trek", "draw, draw"),
        ("trek, en nog eens", "draw, draw"),
        ("trek nog eens", "draw"),
        ("ok, trek", "draw"),
        ("Merci\ntrek", "draw"),
        ("Ik pak de mol", "take"),
        ("Molletje pakken en een kaartje trekken", "take, draw"),
        ("Ik koop stenen 2", "buy stone2"),
        ("Doe mij maar hout 2", "buy wood2"),
        ("Hout twee kopen met mijn bevers", "buy wood2"),
        ("ruil met Bert", "swap B"),
        ("Ik wil met carla ruilen", "swap C"),
        ("Ik pas", "end"),
        ("Ik trek een kaart en dan ben ik klaar", "draw, end"),
        ("trek, trek, klaar", "draw, draw"),
        ("Ik bouw hout 2 in mijn dam.\ntrek", "buy wood2, draw"),
        ("trek\nDaarna nog een kaartje voor mij.", "draw, draw"),
        ("I'll take the mole and then draw", "take, draw"),
        ("Ik neem de mol van de aflegstaple", "take"),
        ("IK TREK TWEE KAARTEN!!", "draw, draw"),
    ],
)
def test_dam_is_played(text, moves):
    assert outcome(text) == f"played: {moves}"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("Ik koop hout 2 en leg die rechts", "buy wood2, attach wood2 right"),
        ("wood 2 on the left, then draw", "buy wood2, attach wood2 left, draw"),
        ("Ik koop hout 2 met een bever en twee vogels", "buy wood2 pairs=1"),
        ("Ik koop hout 3", "buy wood3 pairs=1"),
    ],
)
def test_paying_and_attaching(text, moves):
    assert outcome(text, BUILDING) == f"played: {moves}"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("hoorns op A1, eten", "trait A1 horns, eat"),
        ("Ik leg snelheid op mijn soort", "trait A1 speed"),
        ("nieuwe soort met aaseter", "species scavenger"),
        ("populatie +1 met vruchtbaar", "grow A1 fertile"),
        ("Ik eet en beëindig mijn beurt", "eat, feed A1, end"),
        ("A1 eet 1 uit de drinkplaats", "eat, feed A1, end"),
        ("eat, feed A1", "eat, feed A1"),
        ("eten, klaar", "eat, feed A1, end"),
        ("done", "eat, feed A1, end"),
        ("Mijn beestje krijgt er hoorns bij.\n\nauto", "trait A1 horns, auto"),
        ("Give a1 horns and speed", "trait A1 horns, trait A1 speed"),
        ("snelhied op A 1", "trait A1 speed"),
        ("Grow A1 to 3 with horns and speed", "grow A1 horns, grow A1 speed"),
        ("New species with speed, give it horns", "species speed, trait A2 horns"),
        ("Hoorns op A1. De rest hou ik bij.", "trait A1 horns"),
    ],
)
def test_evolution_is_played(text, moves):
    assert outcome(text, EVOLUTION) == f"played: {moves}"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("A1 valt B2 twee keer aan", "eat, attack A1 B2, attack A1 B2"),
        ("Attack Bert's long neck", "eat, attack A1 B1"),
        ("A1 attacks B1 and B2", "eat, attack A1 B1, attack A1 B2"),
        ("A2 eet 2 uit de drinkplaats", "eat, feed A2, feed A2"),
        ("Ik gooi carnivoor weg bij A1", "drop A1 carnivore"),
    ],
)
def test_hunting_is_played(text, moves):
    assert outcome(text, HUNT) == f"played: {moves}"


@pytest.mark.parametrize(
    ("position", "text", "moves"),
    [
        (DAM, "Ik trek twee keer, hopelijk een vogel", "draw, draw"),
        (DAM, "Niet trekken, ik neem de mol", "take"),
        (DAM, "Drwa", "draw"),
        (DAM, "trek\n\nDenk aan het milieu: druk deze mail niet af.", "draw"),
        (HUNT, "klaar", "eat, attack A1 B2, attack A1 B1, feed A2, feed A2, end"),
        (HUNT, "A1 valt B1 aan. Ah ja, en hoorns op A2", "trait A2 horns, eat, attack A1 B1"),
        (eating(hole=3, A1="x3"), "A1 mag eten", "feed A1, feed A1, feed A1, end"),
        (eating(hole=3, A1="fat x1"), "A1 eet 1 keer", "feed A1, end"),
    ],
)
def test_a_likely_reading_is_proposed(position, text, moves):
    assert outcome(text, position) == f"proposed: {moves}"


@pytest.mark.parametrize(
    ("position", "text", "options"),
    [
        (DAM, "Een kaart nemen", {"draw", "take"}),
        (DAM, "Ik wil ruilen", {"swap B", "swap C"}),
        (HUNT, "hoorns erbij als eigenschap", {"trait A1 horns", "trait A2 horns"}),
        (HUNT, "A2 laten groeien", {"grow A2 fat", "grow A2 horns"}),
        (
            after(BUILDING, "buy wood2"),
            "trek",
            {"attach wood2 left, draw", "attach wood2 right, draw"},
        ),
    ],
)
def test_several_readings_are_asked_about(position, text, options):
    reading = read(text, position)
    assert (reading.moves, {", ".join(moves) for moves in reading.options}) == ((), options)


@pytest.mark.parametrize(
    ("position", "text"),
    [
        (DAM, "Ik pak de vogel"),
        (DAM, "Ik trek drie kaarten"),
        (DAM, "Ik trek kaarten"),
        (DAM, "Ik trek geen kaart"),
        (DAM, "Bert trekt een kaart"),
        (DAM, "Volgende beurt koop ik hout 2"),
        (DAM, "Take that back"),
        (DAM, "Ik koop hout 4 en trek"),
        (DAM, "Swap with Zoë"),
        (DAM, "You have two actions."),
        (DAM, "Ruilkaart: bever"),
        (DAM, "Dieren om te trekken: 2"),
        (DAM, "2 bevers"),
        (EVOLUTION, "A1: population 1 · Horns"),
        (EVOLUTION, "Watering hole: 1 food"),
        (EVOLUTION, "hoorns op B1"),
        (EVOLUTION, "Bert, jouw beurt"),
        (
            adapting(hand="fat", hole=2, A1="fat x1"),
            "Hij eet er eentje en het tweede gaat in het vet",
        ),
        (adapting(hand="fat horns horns", A1="x1"), "a1 horns, other two cards into pop"),
    ],
)
def test_what_may_mean_something_else_is_not_played(position, text):
    assert not read(text, position).is_sure


def test_a_move_without_its_card_is_not_left_out():
    reading = read("Mijn beestje krijgt er vliegen bij.\n\nauto", EVOLUTION)
    assert (reading.moves, str(reading.refusal)) == ((), "You have no flight card in your hand.")


def test_a_name_that_is_a_word():
    names = {"A": "Bert", "B": "An", "C": "Will"}
    assert outcome("Swap with An and draw an animal", names=names) == "played: swap B, draw"
    assert outcome("I will swap with Will", names=names) == "played: swap C"


def test_a_name_that_two_players_share():
    names = {"A": "An", "B": "Jan Maes", "C": "Jan Claes"}
    assert outcome("ruil met Jan", names=names) == "asked"
    assert outcome("ruil met Jan Claes", names=names) == "played: swap C"


@pytest.mark.parametrize(
    "text", ["Ik trek en koop stenen 2", "trek, koop stenen 2", "Draw, then take the mouse"]
)
def test_the_closed_pile_changes_no_reading(text):
    piles = ["mouse", "bird", "mouse, mouse", "bird, mole"]
    readings = [
        read(text, table(hand="mouse", discards="mole, bird", animals=top)) for top in piles
    ]
    assert (readings[0], readings[2]) == (readings[1], readings[3])
    assert readings[0].moves[0] == "draw"
