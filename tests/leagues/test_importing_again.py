"""What becomes of a game that is sent again, as it was or changed."""

import pytest

from tests.leagues.importing import FILE, Importer

BOOKED = [("An", 31), ("Bert", 28), ("Carla", 12)]
PLACES = "game,player,place\n1,An,1\n1,Bert,2\n"
MENDED = FILE.replace("Carla,12", "Karel,13")


@pytest.fixture
def league(small_world):
    return Importer(small_world)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FILE, FILE.replace("12", "13")),
        (FILE, MENDED),
        (FILE, FILE.replace("Bert", "Bart").replace("31", "30")),
        ("T1: An 31, Bert 28", "T1: An 31, Dirk 29"),
        ("T1: An 31, Bertt 28", "T1: Ann 30, Bert 29"),
        ("Ronde;Tafel;An;Jo\n3;1;31;28", "Tafel;An;Jo\n1;31;28"),
        (PLACES, "game,player,place\n1,An,2\n1,Bert,1"),
        ("Datum;Spel;An;Jo\n2/4/22;Dam;31;28", "Datum;Spel;An;Jo\n3/4/22;Dam;31;28"),
    ],
)
def test_a_changed_game_is_a_question(league, first, second):
    league.book(first)
    answer = league.send(second)
    assert (answer.status_code, "“mend=" in answer.json()["detail"]) == (422, True)


def test_a_file_mends_a_game(world):
    league = Importer(world)
    league.book()
    assert league.outcomes(MENDED, mend="1", reason="Misread") == ["mend"]
    assert league.results() == [("An", 31), ("Bert", 28), ("Karel", 13)]


def test_a_mend_needs_a_reason(league):
    league.book()
    assert league.send(MENDED, mend="1").json()["fields"].keys() == {"reason"}


def test_another_game_with_the_same_scores(league):
    league.book()
    league.send(FILE.replace("Carla", "Dirk"), another="1")
    assert league.results() == [*BOOKED, ("An", 31), ("Bert", 28), ("Dirk", 12)]


def test_the_same_scores_for_other_players(league):
    league.book()
    assert league.outcomes("1: Els 31, Fien 28, Gust 12") == ["new"]


def test_a_doubtful_game_can_be_skipped(league):
    league.book()
    assert league.outcomes(MENDED + "2,An,9\n2,Jo,8", skip="*") == ["skipped", "new"]


def test_a_mended_game_stays_mended(league):
    league.book()
    league.send(MENDED, mend="1", reason="Misread")
    assert (league.outcomes(FILE), league.outcomes(MENDED)) == (["mended"], ["booked"])


def test_a_withdrawn_game_stays_out(league):
    league.post(f"/{league.book()}/withdraw", json={"reason": "Friendly"})
    assert (league.outcomes(FILE), league.lines()) == (["withdrawn"], [])


def test_a_changed_withdrawn_game_is_a_question(league):
    league.post(f"/{league.book()}/withdraw", json={"reason": "Friendly"})
    assert "withdrawn game" in league.send(MENDED).json()["detail"]


def test_a_withdrawn_game_returns_once_if_asked(league):
    league.post(f"/{league.book()}/withdraw", json={"reason": "Friendly"})
    for _ in range(2):
        league.send(FILE, another="1")
    assert league.results() == BOOKED


def test_a_title_may_gain_parts(league):
    league.book("Tafel;Naam;Score\n1;An;31\n1;Jo;28")
    grown = "Speeldag;Tafel;Naam;Score\n1;1;An;31\n1;1;Jo;28\n2;1;An;31\n2;1;Jo;28"
    assert league.outcomes(grown) == ["booked", "new"]
    assert league.outcomes(grown) == ["booked", "booked"]


@pytest.mark.parametrize(
    ("header", "row"),
    [("Ronde;Wit;Zwart;Uitslag\n", "1;{};{};1-0\n"), ("", "{} 31, {} 28\n")],
)
def test_rows_may_be_added_anywhere_and_sorted(league, header, row):
    old = [row.format(*pair) for pair in (("An", "Bert"), ("Cis", "Dirk"), ("Els", "Fien"))]
    league.book(header + "".join(old))
    grown = header + row.format("Gust", "Hilde") + "".join(old[::-1])
    assert league.outcomes(grown) == ["new", "booked", "booked", "booked"]


@pytest.mark.parametrize("game", ["T1: An 31, Gert 20", "T1: Jan 9, Gert 20"])
def test_other_members_may_reuse_a_title(league, game):
    league.book("T1: An 31, Bert 28\nT2: Jan 5, Gert 4")
    assert league.outcomes(game) == ["new"]


def test_a_duel_changed_in_a_whole_file_is_a_question(league):
    league.book("T1: An 31, Bert 28\nT2: Cis 9, Dirk 8")
    assert "“mend=" in league.send("T1: An 31, Cis 27\nT2: Cis 9, Dirk 8").json()["detail"]


def test_a_lone_untitled_win_is_a_question(league):
    league.book("Wit;Zwart;Uitslag\nAn;Bert;1-0\nCis;Dirk;1-0")
    assert (
        "may be booked already" in league.send("Wit;Zwart;Uitslag\nCis;Dirk;1-0").json()["detail"]
    )


def test_a_date_may_be_written_anew(league):
    league.book("Datum;An;Jo\n2/4/2022;31;28")
    assert league.outcomes("Datum;An;Jo\n2022-04-02;31;28") == ["booked"]


def test_names_may_gain_a_first_name(league):
    league.book("Tafel;Naam;Score\n1;Maes;31\n1;Bos;28")
    header = "Tafel;Naam;Voornaam;Score\n"
    league.send(header + "1;Maes;An;31\n1;Bos;Jo;28\n2;Maes;An;9\n2;Maes;Jan;8")
    assert league.results() == [("Maes", 31), ("Bos", 28), ("Maes", 9), ("Jan Maes", 8)]


def test_a_tie_may_gain_places(league):
    league.book("Spel;Naam;Score\n1;An;30\n1;Jo;30")
    assert league.outcomes("Spel;Plaats;Naam;Score\n1;1;An;30\n1;2;Jo;30") == ["booked"]


def test_one_booked_game_may_be_two(league):
    league.book("Dam: An 31, Bert 28, Cis 20, Dirk 25")
    league.send("2/4/22 · Dam: An 31, Bert 28\n9/4/22 · Dam: Cis 20, Dirk 25", mend="*", reason="2")
    assert [line.points for line in league.lines()] == [2, 1, 2, 1]


def test_last_seasons_file_books_nothing(league):
    league.book()
    league.change(season=2)
    assert league.outcomes(FILE) == ["earlier_season"]


def test_last_seasons_title_is_free(league):
    league.book()
    league.change(season=2)
    league.send(FILE.replace("12", "13"))
    assert [line.season for line in league.lines()] == [1, 1, 1, 2, 2, 2]


def test_last_seasons_places_are_a_question(league):
    league.book(PLACES)
    league.change(season=2)
    assert "earlier season" in league.send(PLACES).json()["detail"]


def test_last_seasons_spelling_is_a_question(league):
    league.book()
    league.change(season=2)
    assert "earlier season" in league.send(FILE.replace("Carla", "Karla")).json()["detail"]
