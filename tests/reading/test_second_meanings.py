"""Texts that fit a move, and may well mean something else."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from app.engine.entries import Played
from app.engine.match import Match
from app.reading.turns import may_be_remembered
from tests.games.evolution.tables import adapting
from tests.reading.reader import DAM, EVOLUTION, message, outcome, read
from tests.reading.test_words import HUNT
from tests.simultaneous.bids import Bids

THREE = adapting(hand="horns fat", A1="x1", A2="x1", A3="x1")


@pytest.mark.parametrize(
    ("position", "text"),
    [
        (DAM, "Ik trek me terug"),
        (DAM, "I give up"),
        (DAM, "Ik ben er pas"),
        (DAM, "Ik speel pas vandaag"),
        (DAM, "I take the mole, pass on my regards"),
        (EVOLUTION, "Ik ben aan het eten"),
        (EVOLUTION, "Well done"),
        (EVOLUTION, "Goed gedaan!"),
        (EVOLUTION, "Ik kom met de auto"),
        (EVOLUTION, "Going to lunch"),
        (DAM, "Ik pas op"),
        (DAM, "I get it"),
        (DAM, "It's a draw"),
        (DAM, "I like wood 2"),
        (DAM, "You take the mole"),
        (DAM, "Bert ruilt met mij"),
        # Questions without a question mark
        (DAM, "Kan ik hout 2 kopen"),
        (DAM, "Hoi, mag ik ruilen met Bert"),
        (DAM, "Can I swap with Bert"),
        (EVOLUTION, "Zijn hoorns goed op A1"),
        # Conditions, corrections and jokes
        (DAM, "ruil met Bert, alleen als Bert akkoord is"),
        (DAM, "ruil met Bert\n\nMet Carla dus"),
        (DAM, "~~ruil met Bert~~ trek een kaart"),
        (DAM, "Ja hoor, ik ga zeker met Bert ruilen 🙄"),
        (DAM, "Bert, trek een kaart"),
        (DAM, "Ik trek een kaart maar eerst koop ik hout 2"),
        (DAM, "Draw.\nBut first take the mole."),
        (DAM, "Before I draw I buy wood 2"),
        (DAM, "Ik neem de mol na het trekken"),
        (DAM, "Second, draw. First, take the mole."),
        (DAM, "Ik neem de auto"),
        (EVOLUTION, "Eten is klaar"),
        (EVOLUTION, "A new species with horns and speed"),
        (adapting(hand="horns", A1="horns x1"), "Discard horns for a new species"),
        (adapting(hand="horns", A2="x1", A3="x1"), "Horns on my second species"),
        # More than one move
        (DAM, "draw\ntwice"),
        (DAM, "draw\nx2"),
        (DAM, "trek neem"),
        (DAM, "draw...take"),
        (HUNT, "horns on A1 and A2"),
        # Where a greeting or a signature would stand
        (DAM, "Trek\nMerci\nRuil B"),
        (DAM, "draw\nThanks, take"),
        (DAM, "Trek\nGroeten\nAn\nTOCH NIET"),
        (DAM, "Hoi niet spelen\ntrek"),
        (DAM, "draw\nSent from my iPhone so I will take the mole instead"),
        (DAM, "trek\n-- \nAn\nPS: liever ruilen met Bert"),
        (DAM, "trek\n-- \nAn\nNee wacht"),
    ],
)
def test_it_is_not_played(position, text):
    assert not read(text, position).is_sure


@pytest.mark.parametrize(
    ("position", "text", "moves"),
    [
        (EVOLUTION, "Put the horns in my hand on A1, done", "trait A1 horns, eat, feed A1, end"),
        (HUNT, "Replace carnivore with horns on A1", "drop A1 carnivore, trait A1 horns"),
        (HUNT, "Vervang carnivoor door hoorns op A1", "drop A1 carnivore, trait A1 horns"),
        (HUNT, "On A1 I replace carnivore by horns", "drop A1 carnivore, trait A1 horns"),
        (HUNT, "hoorns op A1 ipv carnivoor", "drop A1 carnivore, trait A1 horns"),
        (THREE, "Hoorns op mijn derde soort", "trait A3 horns"),
        (THREE, "Horns on my second species", "trait A2 horns"),
        (DAM, "OK\nThanks\ndraw", "draw"),
        (HUNT, "I'm throwing carnivore away", "drop A1 carnivore"),
        (EVOLUTION, "eat, feed A1\nI keep the rest.", "eat, feed A1"),
    ],
)
def test_no_move_is_lost_or_added(position, text, moves):
    assert ", ".join(read(text, position).moves) == moves


@pytest.mark.parametrize(
    "text", ["Ik neem dat terug", "Ik trek mijn zet terug", "Ik trek mijn zet in", "I take it back"]
)
def test_taking_a_move_back_draws_no_card(text):
    assert outcome(text, Match(DAM, ()).append(Played("A", "swap B"))) == "played: undo"


@pytest.mark.parametrize(
    "text", ["Eerst ruilen met Bert, nee met Carla", "Swap with Bert, no, Carla"]
)
def test_a_correction_is_asked_about(text):
    reading = read(text)
    assert (reading.moves, set(reading.options)) == ((), {("swap B",), ("swap C",)})


@pytest.mark.parametrize("more", ["eat\nfeed A1", "eat\nGroeten,\nAn"])
@pytest.mark.parametrize("mark", ",;.")
def test_a_long_line_of_notation_does_not_swallow_the_next(mark, more):
    first = "trait A1 horns, grow A1 speed, grow A1 scavenger, grow A1 fertile"
    position = adapting(hand="horns speed scavenger fertile", hole=3, A1="x1")
    typed = [first, *more.removesuffix("\nGroeten,\nAn").split("\n")]
    assert outcome(f"{first.replace(',', mark)}\n{more}", position) == f"played: {', '.join(typed)}"


@pytest.mark.parametrize(
    "text",
    ["Ja\nGroeten\nAn\nNEE WACHT", "Ja\n-- \nnee wacht", "ok, maar met Carla", "ja, twee keer"],
)
def test_a_yes_with_a_change_confirms_nothing(text):
    assert not message(text, DAM.rules).is_only_yes


@pytest.mark.parametrize(
    "text", ["Ja\nBert", "Yes, that is right", "Ja, dank je", "Ja, dat is goed", "jaa"]
)
def test_a_plain_yes(text):
    assert message(text, DAM.rules, seat="B").is_only_yes


@pytest.mark.parametrize(
    ("rules", "text", "is_remembered"),
    [
        (DAM.rules, "Please consider the environment before you print or take copies.", True),
        (DAM.rules, "Denk aan het milieu: druk deze mail niet af.", True),
        (DAM.rules, "Please don't print this email.", True),
        (DAM.rules, "If you received this email by mistake, please delete it.", True),
        (DAM.rules, "En ik jat de mol", False),
        (DAM.rules, "Nee, niet doen", False),
        (DAM.rules, "Grapje!", False),
        (DAM.rules, "Met Carla", False),
        (Bids(), "bid comet", False),
    ],
)
def test_only_text_that_is_no_move_is_remembered(rules, text, is_remembered):
    [sentence] = message(text, rules).sentences
    assert may_be_remembered(sentence, rules) == is_remembered


@pytest.mark.parametrize(
    "text",
    [
        "Chat: an@example.org",
        "Voor de anderen: eten uit de drinkplaats",
        "Talk: good luck everyone, and may the best builder of us all win it!\nI will block Bert",
    ],
)
def test_private_text_is_no_table_talk(text):
    talk = " ".join(message(text, DAM.rules).talk)
    assert not any(word in talk for word in ("example", "drinkplaats", "Bert"))


@pytest.mark.parametrize("text", ["Ik ben niet meer op vakantie", "I am not on holiday"])
def test_a_denied_absence_is_none(text):
    assert message(text, DAM.rules).absence is None


def test_the_length_of_an_absence():
    absence = message("Ik ben twee weken weg", DAM.rules).absence
    assert absence.until(ZoneInfo("UTC"), datetime(2022, 5, 1, tzinfo=UTC)).day == 15


@pytest.mark.parametrize("text", ["Ik ben terug van vakantie", "I’m back!", "I am back from Spain"])
def test_a_return(text):
    assert message(text, DAM.rules).requests == {"back"}


def test_a_mail_of_very_many_sentences_is_cut_and_not_played():
    text = "draw\n" + "Ok. " * 200 + "\n" + "Ok. " * 200 + "\ntake"
    assert len(message(text, DAM.rules).sentences) < 350
    assert outcome(text) == "proposed: draw"


@pytest.mark.parametrize("count", [12, 13, 40])
def test_a_long_clause_without_a_move_is_asked_about(count):
    assert outcome("vogel " * count) == "asked"
