import pytest

from app.spreadsheets import read_results, write_csv


def test_each_language_has_its_own_separator_and_decimal_mark():
    rows = [(1, "Zoë", 10 / 3), (2, 'A, "B"', -1200.0)]
    assert write_csv(rows, "nl").decode() == '\ufeff1;Zoë;3,333333\r\n2;"A, ""B""";-1200\r\n'
    assert write_csv(rows, "en").decode() == '\ufeff1,Zoë,3.333333\r\n2,"A, ""B""",-1200\r\n'


@pytest.mark.parametrize("name", ["=1+1", "+32", "-x", "@An", "007", "1-2", "mei 2", "WAAR", "€5"])
def test_a_name_that_a_spreadsheet_would_convert_stays_text_and_reads_back(name):
    file = write_csv([("game", "player", "score"), (1, name, 2)], "nl")
    assert f";\u200b{name};" in file.decode()
    assert read_results(file)[0].player == name


def test_no_formula_starts_where_the_other_separator_would_cut_a_name():
    assert write_csv([("An,=1+1",)], "nl").decode() == "\ufeffAn,\u200b=1+1\r\n"
