"""A reply as free text."""

import pytest

from app.replies.free_text import own_text

QUOTES = {
    "none": "",
    "gmail": "\n\nOp 20 mrt 2022 om 13:00 schreef Liga <\nplay@example.org>:\n\n> 1. Wolf\n> ok",
    "mutt": "\n\nThe league wrote:\n> Wolf\n",
    "outlook": "\n\n" + "_" * 32 + "\nVan: Liga <play@example.org>\nVerzonden: zondag\n\nWolf",
    "no address": "\n\nFrom: The league\nSent: Sunday\nSubject: Question 1\n\nWolf",
    "unmarked": "\n\nOn 20 Mar 2022, at 13:00, The league wrote:\n\nWolf",
    "samsung": "Verzonden vanaf mijn Galaxy\n-------- Oorspronkelijk bericht --------Van: "
    + "Wolf " * 99,
    "iphone": "\nSent from my iPhone\n\n> On 20 Mar 2022, at 13:00, Liga wrote:\n>\n> Wolf",
    "rewrapped": "\n\n> " + "The village sleeps, and " * 3 + "\nyou are the Wolf\n> Next line",
    "dashes": "\n-- \nAn, Wolf Street 1",
    "card": "\n\nMet vriendelijke groeten,\nAn Peeters\nWolfstraat 1\n0475 12 34 56",
    "name": "\n\nAn Peeters\nan@example.org",
}
ANSWERS = [
    "Lima",
    "Answers\nDate: 1492\nPlace: Genoa",
    "Van: Gent\nAan: Brugge",
    "Mijn gok:\n>1000 inwoners",
    "x =\n|a-b|",
    "In 1838 schreef Conscience:\nDe Leeuw",
    "It was night. The king wrote:\nCome home",
    "_ _ A _   _ _",
    "Verstuurd met liefde",
    "1. Aladdin\n2. Three wishes\n3. 06-06-1944\nGet a new phone",
    "Slag: Guldensporen\nDatum: 11.07.1302\nPlaats: Kortrijk",
    "Mijn antwoorden\nOnderwerp: de kat\nPersoonsvorm: slaapt",
    "Trein\nVan: Gent 10.30\nAan: Brugge",
    "  O\n| X | O |\n| O | X |",
    "Lima\nGroetjes\nAn",
]


def read(text):
    return own_text(text.splitlines(), {"an", "an peeters"})


@pytest.mark.parametrize("added", QUOTES)
def test_what_a_program_adds_is_left_out(added):
    assert read("Lima" + QUOTES[added]) == "Lima"


@pytest.mark.parametrize("answer", ANSWERS)
def test_the_writers_lines_stay(answer):
    assert (
        read(answer) == read(answer + QUOTES["gmail"]) == read(answer + QUOTES["outlook"]) == answer
    )


@pytest.mark.parametrize("quote", [QUOTES["gmail"], "From: Liga\nSubject: Question\n\n> Wolf"])
def test_an_answer_below_the_quote_counts(quote):
    assert read(quote + "\n\nLima") == "Lima"
