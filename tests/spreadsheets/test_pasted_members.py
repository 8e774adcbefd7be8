import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.refusals import Refusal
from app.service.leagues.typed_members import read_list, read_members
from app.service.starting.new_games import Guest
from app.spreadsheets import Role

AN, BERT = Guest("An Claes", "an@example.org"), Guest("Bert", "bert@example.org")
LISTS = [
    "An Claes <an@example.org>\r\n\r\nBert<BERT@example.org>,",
    '"An Claes" <an@example.org>; Bert <bert@example.org>',
    "Aan: An Claes <an@example.org>; 'Bert' <bert@example.org>",
    'To: An Claes <an@example.org>,\n\t"bert@example.org" <bert@example.org>',
    "An\xa0Claes\tan@example.org\nbert@example.org\tBert",
    "1. An Claes (an@example.org)\n- Bert - bert@example.org",
    "An Claes,an@example.org\nBert: bert@example.org",
    "An Claes an@example.org, Bert bert@example.org",
    "An Claes\nan@example.org\nBert\nbert@example.org",
    "Van: An Claes <an@example.org>\nVerzonden: 3 mei\n"
    "Aan: Bert <bert@example.org>\nOnderwerp: Dam",
    "Leden:\nAn Claes  an@example.org  0470\nBert      bert@example.org",
    "1\tAn Claes\tan@example.org\n2\tBert\tbert@example.org",
    "An,Claes,an@example.org\nBert,,bert@example.org",
    "Naam\tE-mail\nAn Claes\tan@example.org\nBert\tbert@example.org",
    "Naam E-mail\nAn Claes an@example.org\nBert bert@example.org",
    "Leden 2022\nNaam;Voornaam;Gsm;E-mailadres\nClaes;An;0470;an@example.org\n"
    ";Bert;;bert@example.org",
    "First Name,Last Name,E-mail 1 - Label,E-mail 1 - Value\n"
    "An,Claes,* Home,an@example.org\nBert,,,bert@example.org",
    "|Name|Email|\n|--|--|\n|An Claes|an@example.org|\n|Bert|bert@example.org|",
]


@pytest.mark.parametrize("typed", LISTS)
def test_a_list(typed):
    assert read_members(typed) == [AN, BERT]


@pytest.mark.parametrize(
    "line",
    [
        "An Claes (an@example.org) <an@example.org>",
        '"An Claes (an@example.org)" <an@example.org>',
        "An Claes <an@example.org<mailto:an@example.org>>",
        "An Claes an@example.org<mailto:an@example.org>",
        "An Claes <mailto:an@example.org>",
        "An Claes [mailto:an@example.org]",
        "An Claes\tan@example.org\t0470 00 00 00",
        "An Claes an@example.org +32 470 00 00 00",
        "An Claes\tGent\tan@example.org",
        "an@example.org (An Claes)",
        "An Claes <an@example.org>\tbetaald",
        "Cc: An Claes <an@example.org>",
    ],
)
def test_a_line(line):
    assert read_members(line) == [AN]


@pytest.mark.parametrize("separator", ["; ", ", "])
def test_names_without_addresses_stay_apart(separator):
    line = separator.join(["Jo Maes", "Els Bos", "An Claes <an@example.org>"])
    assert read_members(line) == [Guest("Jo Maes"), Guest("Els Bos"), AN]


@pytest.mark.parametrize("name", ['"Claes, An"', "Claes, An"])
def test_a_name_may_have_a_comma(name):
    assert read_members(f"{name} <an@example.org>; Bert <bert@example.org>")[0].name == "Claes, An"


@pytest.mark.parametrize("name", ["An", "An D'Hondt", "'t Kindt", "007", 'Bert "Big" Bos', "Van"])
def test_a_name_may_stand_alone(name):
    assert read_members(name) == [Guest(name)]


def test_an_address_may_have_an_apostrophe():
    assert read_members("An\td'hondt@example.org")[0].email == "d'hondt@example.org"


@pytest.mark.parametrize("line", ["{0}", "'{0}' <{0}>", '"{0}" <{0}>', "{0} <{0}>", "{0}\t{0}"])
def test_a_missing_name_is_made_up(line):
    (member,) = read_list(line.format("an.claes84+club@example.org"), {}).members
    assert (member.guest.name, member.is_name_made_up) == ("An Claes", True)


def test_an_unused_column_is_shown():
    columns = read_list("An Claes\tan@example.org\t0470 00 00 00", {}).columns
    assert [column.role for column in columns] == [Role.PLAYER, Role.EMAIL, Role.IGNORED]


def test_a_column_can_be_chosen():
    typed = read_list("Bert\tGent\tbert@example.org", {"B": Role.IGNORED})
    assert typed.members[0].guest == BERT


@pytest.mark.parametrize(
    "line",
    [
        "An <an.example.org>",
        "An an @example.org",
        "An, Bert",
        "An <an@example.org> Bert",
        "1984@example.org",
        "An\tan@example",
    ],
)
def test_a_doubtful_line_is_refused(line):
    with pytest.raises(Refusal, match="Line 2"):
        read_members(f"Els\n{line}")


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(
    st.sampled_from(LISTS),
    st.integers(0, 100),
    st.text("\"';,:\t\n <>()[]@", max_size=3),
    st.dictionaries(st.sampled_from(["A", "B", "C", "E-mail"]), st.sampled_from(Role)),
)
def test_no_address_becomes_a_name(text, at, noise, roles):
    members = read_list(text[:at] + noise + text[at:], roles).members
    assert not any("@example" in member.guest.name for member in members)


def test_a_surname_with_a_particle_may_stand_first():
    [guest] = read_members("Van den Berg, Anne Marie <am@example.org>")
    assert guest.name == "Van den Berg, Anne Marie"


def test_a_word_for_no_address():
    guests = read_members("Naam;E-mail\nAn;an@example.org\nJos;geen")
    assert [guest.email for guest in guests] == ["an@example.org", ""]
