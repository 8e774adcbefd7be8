import pytest

from app.service.accounts.mentions import scrubber

OWN = {"Will", "Hunter", "Will Claes", "will@example.org"}
scrub = scrubber(OWN, {*OWN, "Will Smets", "Jan-Will", "will.smets@example.org", "WILL"})


@pytest.mark.parametrize(
    "text",
    [
        "I will attack",
        "Bert will attack",
        "Fine. Will you attack?",
        "Beware of the hunter",
        "Ask Will Smets or Jan-Will",
        "Mail will.smets@example.org",
        "Willem is willing",
    ],
)
def test_other_words_and_names_stay(text):
    assert scrub(text) == text


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("Will is ill", "✕ is ill"),
        ("Will, you are next", "✕, you are next"),
        ("I gave Will the card", "I gave ✕ the card"),
        ("Will's cup", "✕'s cup"),
        ("Go WILL!", "Go ✕!"),
        ("thanks hunter", "thanks ✕"),
        ("ask will claes", "ask ✕"),
        ("Mail Will@Example.org.", "Mail ✕."),
    ],
)
def test_a_mention_goes(text, clean):
    assert scrub(text) == clean


@pytest.mark.parametrize(
    ("name", "text", "clean"),
    [
        ("Carla", "thank you carla", "thank you ✕"),
        ("Bert", "good move bert", "good move ✕"),
        ("Bert", "Bert you are next", "✕ you are next"),
        ("Els", "dank je els", "dank je ✕"),
        ("Ben", "ik ben aan de beurt, Ben", "ik ben aan de beurt, ✕"),
    ],
)
def test_only_a_name_that_is_a_word_is_ever_spared(name, text, clean):
    assert scrubber({name}, {name})(text) == clean
