import pytest

from tests.leagues.importing import FILE, Importer
from tests.spreadsheets.workbooks import xlsx

BOOKED = [("An", 31), ("Bert", 28), ("Carla", 12)]


@pytest.fixture
def league(small_world):
    return Importer(small_world)


def preview(league, text):
    return league.open("/import").press("Show a preview", {"text": text})


def test_paste_preview_book(league):
    assert "1 game has been booked" in preview(league, FILE).press("Book 1 game").text
    assert league.results() == BOOKED


def test_changed_text_is_previewed_again(league):
    again = preview(league, FILE).press("Book", {"text": FILE.replace("Carla", "Cis")})
    assert league.lines() == []
    again.press("Book")
    assert league.results()[-1] == ("Cis", 12)


def test_a_double_tap_books_once(league):
    shown = preview(league, FILE)
    shown.press("Book")
    assert ("1 game has been booked" in shown.press("Book").text, league.results()) == (
        True,
        BOOKED,
    )


@pytest.mark.parametrize("change", [{"season": 2}, {"points_table": [[9, 5, 1]]}])
def test_a_stale_preview_books_nothing(league, change):
    shown = preview(league, FILE)
    league.change(**change)
    assert ("something has changed" in shown.press("Book").text, league.lines()) == (True, [])


def test_did_you_mean_takes_one_tap(league):
    league.book()
    preview(league, "2: Karla 9, An 8").press("Did you mean Carla?").press("Book")
    assert league.results()[3] == ("Carla", 9)


def test_did_you_mean_can_be_undone(league):
    league.book()
    preview(league, "2: Karla 9, An 8").press("Did you mean").press("Undo").press("Book")
    assert league.results()[3] == ("Karla", 9)


def test_a_column_can_be_changed(league):
    shown = preview(league, "Spel;Naam;Score;Netto\n1;An;31;5\n1;Jo;28;9")
    assert "Not used: Netto" in shown.text
    shown.press("Read it", {"column:Score": "ignored", "column:Netto": "score"}).press("Book")
    assert league.results() == [("Jo", 9), ("An", 5)]


def test_places_or_scores(league):
    preview(league, "T1;An;1\nT1;Jo;2").press("Places").press("Book")
    assert league.results() == [("An", None), ("Jo", None)]


def test_an_answer_about_a_column_is_kept(league):
    preview(league, "Spel;Plaats;Naam;Score\n1;1;An;10\n1;2;Jo;30").press("Place").press("Book")
    assert league.results() == [("An", 10), ("Jo", 30)]


def test_a_sheet_is_chosen_without_a_second_upload(league):
    book = xlsx({name: [["Spel", name, "Jo"], ["T1", 31, 28]] for name in ("An", "Els")})
    asked = league.open("/import").press("Show a preview", file=("a.xlsx", book))
    asked.press("Read these sheets", {"sheet:Els": "on"}).press("Book")
    assert league.results() == [("Els", 31), ("Jo", 28)]


def test_a_doubt_must_be_answered(league):
    league.book()
    asked = preview(league, FILE.replace("12", "13")).press("Book")
    assert (asked.response.status_code, league.results()) == (422, BOOKED)


def test_a_pasted_game_mends_a_booked_one(league):
    league.book()
    done = preview(league, FILE.replace("12", "13")).press(
        "Book", {"game:1": "mend", "reason": "So"}
    )
    assert ("1 game has been mended" in done.text, league.results()[-1]) == (True, ("Carla", 13))


def test_names_stay_text(league):
    shown = preview(league, 'Spel;<b>An;"""Jo><i>";<u>\n<s>;31;28;x y')
    assert not shown.page.xpath(".//i | .//u | .//s")


def test_the_form_mends_a_game(league):
    form = league.open(f"/results/{league.book()}")
    done = form.press("Mend the game", {"name.3": "Cis", "score.3": "40,5", "reason": "Misread"})
    assert (done.response.url.query, league.results()[0]) == (b"done=mended", ("Cis", 40.5))


def test_the_form_withdraws_a_game(league):
    done = league.open(f"/results/{league.book()}").press("Withdraw", {"reason": "Friendly"})
    assert (done.response.url.query, league.lines()) == (b"done=withdrawn", [])


def test_a_bad_mend_keeps_what_was_typed(league):
    form = league.open(f"/results/{league.book()}")
    refused = form.press("Mend the game", {"name.3": "Cis", "score.2": "veel", "reason": "So"})
    assert "Row 2: The score “veel”" in refused.text
    refused.press("Mend the game", {"score.2": "28"})
    assert league.results()[-1] == ("Cis", 12)


def test_a_stale_mend_changes_nothing(league):
    form = league.open(f"/results/{league.book()}")
    form.press("Mend the game", {"score.3": "13", "reason": "Misread"})
    stale = form.press("Mend the game", {"score.3": "14", "reason": "Misread"})
    assert (stale.response.status_code, league.results()[-1]) == (409, ("Carla", 13))


def test_a_closed_season_is_warned_of(league):
    source = league.book()
    league.change(season=2)
    assert "podium may change" in league.open(f"/results/{source}").text
