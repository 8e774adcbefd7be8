import pytest

from app.spreadsheets import read_results, write_csv


def test_each_language_has_its_own_format():
    rows = [(1, "Zoë", 10 / 3), (2, 'A, "B"', -1200.0)]
    assert write_csv(rows, "nl").decode() == '\ufeff1;Zoë;3,333333\r\n2;"A, ""B""";-1200\r\n'
    assert write_csv(rows, "en").decode() == '\ufeff1,Zoë,3.333333\r\n2,"A, ""B""",-1200\r\n'


convertible_names = pytest.mark.parametrize(
    "name", ["=1+1", "+32", "-x", "@An", "007", "1-2", "mei 2", "WAAR", "€5"]
)


@convertible_names
def test_a_convertible_name_stays_text(name):
    assert f";\u200b{name};" in write_csv([(1, name, 2)], "nl").decode()


@convertible_names
def test_a_guarded_name_reads_back(name):
    file = write_csv([("game", "player", "score"), (1, name, 2)], "nl")
    assert read_results(file)[0].player == name


def test_no_separator_can_start_a_formula():
    assert write_csv([("An,=1+1",)], "nl").decode() == "\ufeffAn,\u200b=1+1\r\n"
