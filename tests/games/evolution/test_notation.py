import re

import pytest

from app.engine.refusals import UnreadableMove
from app.language import LANGUAGES, Voice
from tests.games.evolution.tables import RULES


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("  GROW  a1   Speed. ", "grow A1 speed"),
        ("groei a 1 lange nek", "grow A1 longneck"),
        ("trait long-neck on A12", "trait A12 longneck"),
        ("Eigenschap: Hol graven, B2", "trait B2 burrowing"),
        ("nieuwe soort vetweefsel", "species fat"),
        ("verwijder hoorns van A1", "drop A1 horns"),
        ("voed\u00a0a-1\u200b", "feed A1"),
        ("attack a 2 b 1", "attack A2 B1"),
        ("attack B1 with A2", "attack A2 B1"),
        ("val B1 aan met A2", "attack A2 B1"),
        ("A2 valt B1 aan", "attack A2 B1"),
        ("Eten!", "eat"),
        ("einde beurt", "end"),
        ("end\n", "end"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, move):
    assert str(RULES.read_move(typed)) == move


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "is no move in Evolution"),
        ("A1 speed", "is no move in Evolution"),
        ("grow A1", "Write it like “grow A1 speed”"),
        ("grow A1 speed horns", "is not one whole move"),
        ("eat A1", "is not one whole move"),
        ("Van Eten", "is not one whole move"),
        ("eat end", "is not one whole move"),
        ("attack B1", "Write it like “attack A1 B1”"),
        ("trait A1 sped", "“sped” is neither a species"),
        ("do not end", "“do” is neither a species"),
        ("feed A1 2", "“2” is neither a species"),
    ],
)
def test_a_move_is_never_guessed(typed, reason):
    with pytest.raises(UnreadableMove) as refused:
        RULES.read_move(typed)
    assert reason in str(refused.value.reason)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_can_be_typed_as_it_is_shown(language):
    for card, title in RULES.card_titles.items():
        assert RULES.read_move(f"species {Voice(language).say(title)}").details == (card,)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_in_a_refusal_can_be_typed(language):
    with pytest.raises(UnreadableMove) as refused:
        RULES.read_move("?")
    examples = re.split(", | and | en ", Voice(language).say(refused.value.reason).split(": ")[1])
    assert len({RULES.read_move(example).verb for example in examples}) == 8
