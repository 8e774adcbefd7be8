import subprocess
import sys

import pytest

from app.engine.refusals import Refusal
from app.spreadsheets import Answers, Question, examine, file_as_text, read_results
from tests.spreadsheets.workbooks import FILES, Xml, ods, xlsx, zipped

GAME = [["Tafel", "Speler", "Score"], [1, "Zoë", 31], [1, "André", 28.5]]
RESULTS = [("1", "Zoë", 31), ("1", "André", 28.5)]
MEMBERS = [["Naam", "E-mail"], ["Zoë", "zoe@example.org"]]
ODS_ERROR = Xml(
    '<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value=""'
    ' calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
)


def read(raw, **answers):
    return [row[1:4] for row in read_results(raw, Answers(**answers))]


def with_last_cell(cell):
    return [["Spel", "An", "Bert", "Cis"], ["T1", 31, 28, cell]]


def test_xlsx_that_another_program_wrote():
    raw = (FILES / "results.xlsx").read_bytes()
    assert read(raw) == [("Tafel 1", "An", 31), ("Tafel 1", "Bert", 28)]


def test_xls_with_a_merged_date():
    raw = (FILES / "results.xls").read_bytes()
    assert read(raw) == [("2022-04-02", "Zoë", 31), ("2022-04-02", "André", 28.5)]


def test_ods():
    assert read(ods(GAME)) == RESULTS


def test_three_decimals_are_no_thousands():
    assert read(xlsx({"A": with_last_cell(1.125)}))[-1] == ("T1", "Cis", 1.125)


def test_a_formula_gives_its_result():
    formula = Xml('<c r="{}"><f>0.1+0.2</f><v>0.30000000000000004</v></c>')
    assert read(xlsx({"A": with_last_cell(formula)}))[-1] == ("T1", "Cis", 0.3)


def test_a_formula_may_leave_its_cell_empty():
    formula = Xml('<c r="{}" t="str"><f>""</f><v></v></c>')
    assert len(read(xlsx({"A": with_last_cell(formula)}))) == 2


def test_an_ods_formula_may_leave_its_cell_empty():
    formula = Xml('<table:table-cell table:formula="of:=A9"><text:p/></table:table-cell>')
    assert len(read(ods(with_last_cell(formula)))) == 2


def test_a_merged_place_is_shared():
    rows = [["Spel", "Speler", "Plaats"], [1, "An", 1], [1, "Jo", None], [1, "Els", 3]]
    assert [row.place for row in read_results(xlsx({"A": rows}, merged="C2:C3"))] == [1, 1, 3]


def test_rows_keep_their_numbers():
    assert read_results(xlsx({"A": [[], [], *GAME]}))[0].number == 4


def test_the_one_sheet_of_results_is_read():
    reading = examine(xlsx({"Leden": MEMBERS, "Lente": GAME, "Blad3": []}), Answers())
    assert ([row[1:4] for row in reading.rows], reading.ignored_sheets) == (RESULTS, ["Leden"])


def test_a_hidden_sheet_is_named():
    reading = examine(xlsx({"Oud": GAME, "Lente": GAME}, hidden=["Oud"]), Answers())
    assert (len(reading.rows), reading.ignored_sheets) == (2, ["Oud"])


def test_a_hidden_sheet_can_be_chosen():
    assert read(xlsx({"Oud": GAME}, hidden=["Oud"]), sheets=["Oud"]) == RESULTS


def test_two_sheets_are_a_question():
    with pytest.raises(Question) as asked:
        read(xlsx({"Dag 1": GAME, "Dag 2": GAME}))
    assert asked.value.options == ["Dag 1", "Dag 2"]


def test_sheets_tell_games_apart():
    text = file_as_text(xlsx({"Dag 1": GAME, "Dag 2": GAME}))
    titles = {row[0] for row in read(text, sheets=["Dag 1", "Dag 2"])}
    assert titles == {"Dag 1 · Tafel 1", "Dag 2 · Tafel 1"}


def test_a_mistake_names_its_sheet():
    with pytest.raises(Refusal) as refused:
        read(xlsx({"Leden": MEMBERS, "Lente": [*GAME, [1, "Jo"]]}))
    assert str(refused.value.reason) == "Sheet “Lente”. Row 4: The score is missing."


REFUSED = {
    "xlsx error": (
        lambda: xlsx({"A": with_last_cell(Xml('<c r="{}" t="e"><f>1/0</f><v>#DIV/0!</v></c>'))}),
        "Row 2: “#DIV/0!” is a formula without a result",
    ),
    "formula never worked out": (
        lambda: xlsx({"A": with_last_cell(Xml('<c r="{}"><f>B2+1</f><v/></c>'))}),
        "formula without a result",
    ),
    "ods error": (lambda: ods(with_last_cell(ODS_ERROR)), "formula without a result"),
    "xls error": ((FILES / "error.xls").read_bytes, "formula without a result"),
    "xlsx password": ((FILES / "password.xlsx").read_bytes, "has a password"),
    "ods password": (lambda: ods(GAME, "<manifest:encryption-data/>"), "has a password"),
    "far cell": (
        lambda: xlsx({"Ver": [*GAME, [Xml('<c r="XFD1048576"><v>1</v></c>')]]}),
        "Sheet “Ver”. This workbook is too large to open",
    ),
    "far cell that aborts": (
        lambda: xlsx({"Ver": [*GAME, [Xml('<c r="Z1048576"><v>1</v></c>')]]}),
        "Sheet “Ver”. This workbook is too large to open",
    ),
    "zip bomb": (lambda: zipped({"xl/workbook.xml": " " * 30_000_000}), "too large to open"),
    "much text": (lambda: xlsx({"A": [["x" * 30_000]] * 40}), "larger than 1 MB"),
    "cut short": (lambda: xlsx({"A": GAME})[:300], "damaged"),
    "a letter": (lambda: zipped({"word/document.xml": "<p/>"}), "is no .xlsx"),
    "empty": (lambda: xlsx({"A": []}), "no results"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(Refusal) as refused:
        read(make())
    assert cause in str(refused.value.reason)


def test_the_server_never_loads_calamine():
    check = "import sys, app.spreadsheets; sys.exit('python_calamine' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
