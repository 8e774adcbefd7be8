import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.refusals import Refusal
from app.spreadsheets import MOST_BYTES, read_results

HEADER = "game;player;score\n"
BODY = "T1;Zoë;31\nT1;André;28,5\nT2;Zoë;-2\nT2;André;12\n"
CLEAN = HEADER + BODY
RESULTS = [("T1", "Zoë", 31), ("T1", "André", 28.5), ("T2", "Zoë", -2), ("T2", "André", 12)]
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac_roman cp850"
FORMS = {
    "tabs": CLEAN.replace(";", "\t"),
    "commas": CLEAN.replace(",", ".").replace(";", ","),
    "quotes": CLEAN.replace("28,5", '"28,5" ').replace("Zoë", ' "Zoë"').replace(";", ","),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "hint": "sep=;\r\n" + CLEAN,
    "title": 'Lente, 2022;;\n"Avond" 3\n;;\n' + CLEAN,
    "Dutch": " SPEL ;Speler:;Score (pt)\n" + BODY,
    "second choice": "Tafel;Naam;Punten\n" + BODY,
    "padding": CLEAN.replace(";", " ;\xa0").replace("\n", ";;\n\n"),
    "indented": ";" + CLEAN.replace("\n", "\n;"),
    "other columns": 'punten;score;x;speler;spel\n2;31;;Zoë;T1\n1;28.5;"a\nb";André;T1\n'
    "1;−2;;Zoë;T2\n2;12 pt;;André;T2",
    "total": CLEAN + "Totaal;;69,5\n",
    "bare total": CLEAN + ";;69,5\n",
    "subtotal": CLEAN.replace("T2;Zoë", "T1 Totaal;;59,5\nT2;Zoë") + "T2;Total;10\n",
    "footnote": CLEAN + "\nMade on 3 May 2022\n",
    "two headers": CLEAN.replace("T2;Zoë", HEADER + "T2;Zoë"),
    "merged cells": CLEAN.replace("T1;André", ";André").replace("T2;André", ";André"),
    "exponent": CLEAN.replace("31", "3.1E+01"),
    "kept as text": CLEAN.replace("T1", '="T1"').replace("-2", "'-2"),
    "opened wrongly and saved": CLEAN.encode().decode("cp1252"),
    "Markdown": "```\n|game|player|score|\n|--|--|-:|\n|"
    + BODY.replace(";", "|").replace("\n", "|\n|")[:-1]
    + "```",
}


def read(raw):
    return [row[1:4] for row in read_results(raw)]


@pytest.mark.parametrize("encoding", ENCODINGS.split())
def test_a_file_reads_alike_in_every_encoding(encoding):
    assert read(CLEAN.replace("\n", "\r\n").encode(encoding)) == RESULTS


def test_mixed_encodings_keep_every_character():
    raw = f"{HEADER}1;Zoë;3\n".encode() + "1;D’Hondt – Renée;2".encode("cp1252")
    assert read(raw) == [("1", "Zoë", 3), ("1", "D’Hondt – Renée", 2)]


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    assert read(FORMS[form].encode()) == RESULTS


@pytest.mark.parametrize("separator", ["\t", "; ", " ", "   "])
def test_typed_text_needs_no_header(separator):
    assert read(BODY.replace(";", separator)) == RESULTS


def test_contents_tell_headless_columns_apart():
    assert read("An;31;Final\nBert;28;Final") == [("Final", "An", 31), ("Final", "Bert", 28)]
    assert read("An;1;31\nBert;1;28") == [("1", "An", 31), ("1", "Bert", 28)]


def test_a_games_number_is_the_same_with_decimals():
    assert [row[0] for row in read(f"{HEADER}1.0;An;3\n1,00;Jo;2\n1.10;Jo;2")] == ["1", "1", "1.10"]


def test_odd_names_are_names():
    rows = read(f'{HEADER}1;007;3\n1;"Big" Bert;2\n1;Som;1\n1;"A;""B""";1.250,5')
    assert [row[1:4] for row in rows] == [
        ("007", 3),
        ('"Big" Bert', 2),
        ("Som", 1),
        ('A;"B"', 1250.5),
    ]


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ("sep=;\nTitle\n\n" + CLEAN + "T2;Els;", "Row 8: The score is missing"),
        (CLEAN + "T2;Els;nan", "Row 6: The score “nan” is not a number"),
        (CLEAN + "T2;Els;1.250", "Row 6: “1.250” can be read in two ways"),
        (CLEAN + "T2;Els;9999999", "Row 6: The score “9999999” is too large"),
        (CLEAN + "T2;;4", "Row 6: The player is missing"),
        (CLEAN + ";;4", "Row 6: The player is missing"),
        (CLEAN + "\nT2 Els 4", "Row 7: The player is missing"),
        (CLEAN + ";Els;4", "Row 6: The game is missing"),
        (CLEAN + 'T2;Els;4;"late\nT2;Jo;3', "Row 6: A quotation mark"),
        (CLEAN + "T2;Ren\ufffde;4", "Row 6: A letter"),
        ("T0;Els;4\n" + CLEAN, "Row 1: This result stands above"),
        ("game,player,score\n1,An,28,5", "Row 2: There are more cells"),
        ("game,player,score,note\n1,An,28,5,", "Row 2: There are more cells"),
        ("game;player;score;Score\n1;An;2;3", "The columns “score” and “Score”"),
        ("game;who;score\n1;An;2", "Which column has the players?"),
        ("Spring;An;1\nSpring;Jo;2\nAutumn;An;3\nAutumn;Jo;4", "Row 1: It is not clear"),
        (HEADER, "no results"),
        (b"", "no results"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text"),
        pytest.param(b"x" * (MOST_BYTES + 1), "larger than 1 MB", id="large"),
        pytest.param(HEADER + "1;An;2\n" * 5001, "Import it in parts", id="long"),
    ],
)
def test_a_refusal_names_its_cause(raw, message):
    with pytest.raises(Refusal) as refused:
        read_results(raw)
    assert message in str(refused.value.reason)


def test_five_thousand_results_fit():
    assert len(read(HEADER + "1;An;2\n" * 5000)) == 5000


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.integers(0, len(CLEAN)), st.text("\"';,\t\n\r .-e1٣²\x00=|") | st.text(max_size=3))
def test_a_damaged_file_gives_whole_rows_or_a_refusal(place, noise):
    try:
        rows = read_results(CLEAN[:place] + noise + CLEAN[place:])
    except Refusal:
        return
    assert len(rows) >= len(RESULTS)
    assert all(row.game and row.player for row in rows)


@pytest.mark.parametrize(
    ("filler", "why"), [("\n", "more than 5,?000"), (",", "Row 6: There are more than 50,?000")]
)
def test_a_huge_text_is_refused_before_it_is_cut_up(filler, why, monkeypatch):
    monkeypatch.delattr("app.spreadsheets.tables.rows_of")
    with pytest.raises(Refusal, match=why):
        read_results(CLEAN + filler * 1_000_000 + "x")


def test_any_number_of_empty_rows_may_follow_the_table():
    assert len(read_results(CLEAN + ";;\n" * 65_000)) == len(RESULTS)
