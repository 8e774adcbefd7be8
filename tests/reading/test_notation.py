"""Exact notation, with what people and mail programs put around it."""

import pytest

from app.games import GAMES
from app.reading.turns import notation_in
from tests.games.evolution.tables import adapting, eating
from tests.reading.reader import DAM, EVOLUTION, message, outcome, read
from tests.simultaneous.bids import Bids


@pytest.mark.parametrize(
    "text",
    [
        "draw\nbuy wood2",
        "TREK; Koop Hout 2",
        "Trek. Koop\xa0hout\u202f2.",
        "- trek\n- koop hout 2",
        "1. Trek\n\n2) Koop hout 2!",
        "• *trek*\n• “koop hout 2”",
        "Hoi Turnpost,\n\ntrek\nkoop hout 2\n\nMet vriendelijke groeten,\nAn",
        "Hi, draw, buy wood2 please. Thanks, An",
        "Mijn zetten:\ntrek,\nkoop hout 2 aub",
        "trek\nkoop hout 2 🙂\n\nMet vriendelijke groet / Kind regards,\nAn\nPas 12, Geel",
        "trek\nkoop hout 2\n\nAn | Sales\nAcme NV",
        "Mijn zetten: trek, koop hout 2",
        "Bedankt!\n\ntrek\nkoop hout 2\n:-)",
        "Sorry for the delay!\n\ndraw\nbuy wood2\n\nGood luck!",
        "trek\nkoop hout 2\nVerstuurd vanaf mijn iPhone",
        "Sent from my iPhone\n\ndraw\n> take\n» end\nbuy wood2",
        "trek\nkoop hout 2\n\nAn\nTel. 09 000 00 00\nhttps://example.org",
    ],
)
def test_layout_changes_nothing(text):
    assert outcome(text) == "played: draw, buy wood2"


@pytest.mark.parametrize(
    ("last", "move"), [("buy wood3\npairs=1", "buy wood3 pairs=1"), ("einde\nbeurt", "end")]
)
def test_a_wrapped_move_is_whole_again(last, move):
    text = "attach wood3 left, attach stone2 right, attach leaves1 left, trek, " + last
    assert notation_in(message(text, DAM.rules).sentences, DAM.rules).moves[3:] == ("draw", move)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        *[(text, "help") for text in ("help", "Hulp!", "?", "???", "Hi,\nHelp?\nThanks")],
        *[(text, "status") for text in ("STATUS", "Stand.", "status aub")],
    ],
)
def test_a_question_is_a_request(text, asked):
    assert message(text, DAM.rules).requests == {asked} - {None}


@pytest.mark.parametrize(
    "text",
    [
        "I think I will draw",
        "Pas op voor Bert",
        "I would rather let him\ndraw",
        "If Bert is ahead:\ndraw",
        "draw\n\nNo wait, forget that.",
        "draw, I guess",
        "draw?",
        "draw or take",
        "trek of neem",
        "End turn:",
        "draw\nstatus",
        "draw\n\nCheers,\nAn\n\nbuy wood2",
        "draw\n\nCheers,\nAn\n\nBuy Wood 2",
        "draw\n\nCheers,\nAn\n\nPS: take instead",
        "trek\nGroeten\nAn\nP.S. toch neem",
        "trek\n\nAn\n\nkop hout 2",
        "trek\nBedankt\nkoop hoet 2",
        "draw\n---\nbuy wood2",
        "trek\nDoe die andere ook maar",
        "draw\n\nThis e-mail is confidential. If it is not for you, take care.",
        "trek\n\nSorry, laat maar, ik doe het straks op de site.",
    ],
)
def test_doubtful_text_plays_nothing(text):
    assert not read(text).is_sure


@pytest.mark.parametrize("layout", ["Draw\n{}", "Draw\n\n{}", "{}\n\nDraw"])
@pytest.mark.parametrize(
    "typo", ["Edn", "Drwaa", "Atuo", "xyzzy", "Koop goud", "shuffle deck", "Leg hout 3 lniks"]
)
def test_a_mistyped_move_is_never_skipped(layout, typo):
    assert not read(layout.format(typo)).is_sure


@pytest.mark.parametrize(
    "ending",
    [
        "\n\nGroeten,\nPas",
        "\nGroetjes, Pas",
        ", groeten, Pas",
        "\n-- \nauto\nbuy wood3",
        "\n\nKind regards,\n\nAn Peeters\nAuto",
    ],
)
def test_a_move_word_in_a_signature_is_not_played(ending):
    assert outcome("trek" + ending) == "played: draw"


@pytest.mark.parametrize("name", ["Pas", "-Pas", "Van de Pas"])
def test_an_own_name_that_is_a_move_is_asked_about(name):
    assert outcome(f"trek\n\n{name}", signs_as=["an van de pas"]) == "proposed: draw"


@pytest.mark.parametrize("text", ["", "Hallo", "» draw", "> draw", "Groeten,\nPas", "Nice game!"])
def test_a_mail_without_a_move_plays_none(text):
    assert outcome(text, signs_as=["an pas"]) == "asked"


def test_one_feed_stays_one_food():
    assert outcome("voed A1", eating(hole=3, A1="x3")) == "played: feed A1"


def test_undo_and_auto_are_kept():
    typed = "Trait A1 horns, terug, grow A1 speed, auto"
    assert outcome(typed, EVOLUTION) == "played: trait A1 horns, undo, grow A1 speed, auto"


def test_refused_notation_gets_the_rule():
    reading = read("trait A1 flight", adapting(hand="horns", A1="x1"))
    assert (reading.moves, str(reading.refusal)) == ((), "You have no flight card in your hand.")


def test_notation_is_not_changed_unasked():
    position = DAM._replace(
        board=DAM.board.with_player(DAM.board.player("A").holding("bird", "bird"))
    )
    position = position._replace(board=position.board._replace(row=("wood3",)))
    assert outcome("koop hout 3", position) == "proposed: buy wood3 pairs=1"


def test_a_game_without_words_reads_its_notation():
    rules = Bids()
    assert rules.vocabulary is None and GAMES["dam"].vocabulary
    assert notation_in(message("Hi,\nbid comet\nThanks", rules).sentences, rules).is_sure
    footed = notation_in(message("bid comet\n\nThink of the trees.", rules).sentences, rules)
    assert (footed.moves, footed.is_sure) == (("bid comet",), False)
