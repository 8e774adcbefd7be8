import pytest

from app.engine.entries import Played
from app.engine.events import GAME_OVER, TURN
from app.engine.match import Match
from app.language import LANGUAGES, Voice
from tests.games.dam.tables import DAM, NAMES, random_game, table


def story(match, seat, language="en"):
    events = [event for event in match.events_for(seat) if event.kind not in (TURN, GAME_OVER)]
    return [Voice(language).say(DAM.describe(event, NAMES)) for event in events]


def played(position, *moves):
    match = Match(position, ())
    for move in moves:
        match = match.append(Played(match.turns.to_move, move))
    return match


def test_a_drawn_card_is_named_to_its_owner_alone():
    match = played(table(animals="mole, bird"), "draw")
    assert story(match, "A") == ["Ann draws a mole."]
    assert story(match, "B") == story(match, None) == ["Ann draws an animal."]


def test_a_dealt_hand_is_named_to_its_owner_alone():
    match = played(table(animals="", discards=""), "end", "end")
    *_earlier, new_deal, _discard, anns, bobs = story(match, "A")
    assert "dealt anew" in new_deal
    assert "animals" not in anns
    assert bobs == "Bob is dealt 4 animals."


def test_a_purchase_is_told_in_full():
    match = played(table("2 beaver, 2 bird", dam="wood4, stone4"), "buy wood3 pairs=1")
    assert story(match, "B", "nl") == [
        "Ann koopt hout 3 voor 2 bevers en 2 vogels.",
        "Nieuw in de rij: stenen 4.",
        "Ann legt hout 3 links aan; de dam is 11 waard.",
        "De dam van Ann is 11 waard, en daarmee is het spel uit.",
    ]


def test_the_other_endings_say_why_the_game_is_over():
    stalled = played(table(idle_turns=19), "end")
    assert story(stalled, None)[-1] == "Nobody has bought a card for 10 rounds."
    sold_out = played(table("mole", row="earth1", buildings=""), "buy earth1", "end")
    assert story(sold_out, None)[-1] == "The last building card has been bought."


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_of_a_whole_game_is_a_sentence(language):
    *_earlier, finished = random_game(seed=2, players=4)
    assert {line[-1] for line in story(finished, None, language)} == {"."}
