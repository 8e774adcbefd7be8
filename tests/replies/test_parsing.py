import pytest

from app.games import GAMES
from app.replies import ParsedReply, parse_reply


def parsed(text, game="dam"):
    return parse_reply(text.split("\n"), GAMES[game])


@pytest.mark.parametrize(
    "text",
    [
        "draw\nbuy wood3",
        "TREK; Koop Hout 3",
        "Trek. Koop\xa0hout\u202f3.",
        "- trek\n- koop hout 3",
        "1. Trek\n\n2) Koop hout 3!",
        "• *trek*\n• “koop hout 3”",
        "Hoi Turnpost,\n\ntrek\nkoop hout 3\n\nMet vriendelijke groeten,\nAn",
        "Hi, draw, buy wood3 please. Thanks, An",
        "Mijn zetten:\ntrek,\nkoop hout 3 aub",
        "trek\nkoop hout 3 🙂\n\nMet vriendelijke groet / Kind regards,\nAn\nPas 12, Geel",
        "trek\nkoop hout 3\n\nAn Peeters | Sales\nAcme nv",
        "Mijn zetten: trek, koop hout 3",
        "Bedankt!\n\ntrek\nkoop hout 3\n:-)",
        "Sorry for the delay!\n\ndraw\nbuy wood3\n\nGood luck!",
        "trek\nkoop hout 3\nVerstuurd vanaf mijn iPhone",
        "Sent from my iPhone\n\ndraw\n> take\n» end\nbuy wood3",
        "trek\nkoop hout 3\n\nAn Peeters\nTel. 09 000 00 00\nhttps://example.org",
        "draw\nbuy wood3\n\nThis e-mail is confidential. If it is not for you, take care.",
    ],
)
def test_moves_read_the_same_however_they_are_written(text):
    found = parsed(text)
    assert [str(GAMES["dam"].read_move(move)) for move in found.moves] == ["draw", "buy wood3"]
    assert (found.request, found.problem) == (None, None)


def test_moves_come_as_typed_with_auto_and_undo():
    typed = ["Trait A1 horns", "terug", "grow A1 speed", "auto"]
    assert parsed(", ".join(typed), "evolution") == ParsedReply(typed, None, None)


@pytest.mark.parametrize("last", ["buy wood3\npairs=1", "buy\nwood3 pairs=1", "einde\nbeurt"])
def test_a_move_that_the_mail_program_wrapped_is_whole_again(last):
    found = parsed("attach wood3 left, attach stone2 right, attach leaves1 left, trek, " + last)
    assert found.moves[3:] == ["trek", last.replace("\n", " ")]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        *[(text, "help") for text in ("help", "Hulp!", "?", "???", "Hi,\nHelp?\nThanks")],
        *[(text, "status") for text in ("STATUS", "Stand.", "status aub")],
    ],
)
def test_a_question_is_a_request(text, asked):
    assert parsed(text) == ParsedReply([], asked, None)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("I think I will draw", "I think I will draw"),
        ("Pas op voor Bert", "Pas op voor Bert"),
        ("I would rather let him\ndraw", "I would rather let him"),
        ("If Bert is ahead:\ndraw", "If Bert is ahead:"),
        ("draw\n\nNo wait, forget that.", "No wait, forget that."),
        ("draw, I guess", "draw, I guess"),
        ("draw?", "draw?"),
        ("End turn:", "End turn:"),
        ("Hi draw\nend", "Hi draw"),
        ("draw\nstatus", "status"),
        ("draw\n\nCheers,\nAn\n\nbuy wood3", "buy wood3"),
        ("draw\n\nCheers,\nAn\n\nPS: take instead", "PS: take instead"),
        ("trek\nGroeten\nAn\nP.S. toch neem", "P.S. toch neem"),
        ("trek\n\nAn\n\nkop hout 3", "kop hout 3"),
        ("trek\nBedankt\nkoop hoet 3", "koop hoet 3"),
        ("draw\n---\nbuy wood3", "buy wood3"),
        ("x" * 500, "x" * 79 + "…"),
    ],
)
def test_a_doubtful_line_stops_the_moves(text, line):
    found = parsed(text)
    assert (found.moves, found.problem[0]) == ([], line)


@pytest.mark.parametrize("layout", ["Draw\n{}", "Draw\n\n{}", "{}\n\nDraw", "Draw\n\n{}\n\nEnd"])
@pytest.mark.parametrize(
    "typo",
    [
        *("Edn", "Drwaa", "Einde.x", "Atuo", "Trekk.", "xyzzy", "Swpa Bert", "Ruil Bert"),
        *("Koop hout", "Kop hoet 3", "Biy wood3.", "shuffle deck", "Leg hout 3 lniks"),
    ],
)
def test_a_mistyped_move_is_never_skipped(layout, typo):
    found = parsed(layout.format(typo))
    assert (found.moves, found.problem[0]) == ([], typo)


def test_the_game_says_why_a_move_was_not_understood():
    line, reason = parsed("eat\ntrait A1 sped, auto", "evolution").problem
    assert line == "trait A1 sped, auto"
    assert "“sped” is neither a species" in str(reason)


@pytest.mark.parametrize(
    "ending",
    [
        "\n\nGroeten,\nPas",
        "\n\nMvg\n\npas",
        "\nGroetjes, Pas",
        ", groeten, Pas",
        "\n-- \nauto\nbuy wood3",
        "\n\nKind regards,\n\nAn Peeters\nAuto",
    ],
)
def test_a_signature_that_is_a_move_word_is_not_played(ending):
    assert parsed("trek" + ending).moves == ["trek"]


@pytest.mark.parametrize("name", ["Pas", "-Pas", "Van de Pas"])
def test_a_bare_name_that_is_a_move_word_is_asked_about(name):
    found = parsed(f"trek\n\n{name}")
    assert (found.moves, found.problem[0]) == ([], name)


@pytest.mark.parametrize("text", ["", "Hallo", "» draw", "> draw", "Groeten,\nPas", "Nice game!"])
def test_a_mail_without_a_move_says_so(text):
    line, reason = parsed(text).problem
    assert line == ""
    assert "holds no move" in str(reason)
