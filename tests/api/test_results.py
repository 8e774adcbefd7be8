import pytest

from app.service.accounts import sign_in
from tests.leagues.importing import FILE, Importer
from tests.spreadsheets.workbooks import xlsx
from tests.world import address

GAME = [["Spel", "An", "Jo"], ["T1", 31, 28]]
MEND = {"results": [{"name": "an", "score": 5}, {"name": "Bert", "score": 9}], "reason": "Swapped"}


@pytest.fixture
def league(small_world):
    return Importer(small_world)


def test_an_unused_column_is_named(league):
    answer = league.send("game,player,score,note\n1,An,31,late\n1,Jo,28,").json()
    assert (answer["booked"], answer["ignored_columns"]) == (1, ["note"])


def test_a_game_without_scores(league):
    (game,) = league.send("Spel;Winnaar;Verliezer\n1;An;Jo").json()["games"]
    assert (game["has_scores"], league.results()) == (False, [("An", None), ("Jo", None)])


@pytest.mark.parametrize(
    ("file", "name", "value"),
    [
        ("T1;An;1\nT1;Jo;2", "numbers", "places"),
        ("Spel;Plaats;Speler;Score\n1;1;An;10\n1;2;Jo;30", "column", "Plaats:place"),
        pytest.param(xlsx({"Lente": GAME, "Zomer": GAME}), "sheet", "Zomer", id="sheets"),
    ],
)
def test_a_question_names_its_answer(league, file, name, value):
    assert f"“{name}={value}”" in league.send(file).json()["detail"]
    assert league.send(file, **{name: value}).json()["booked"] == 1


@pytest.mark.parametrize("column", ["Who:player", "player:who", "player"])
def test_a_wrong_answer_is_refused(league, column):
    assert league.send(FILE, column=column).json()["fields"].keys() == {"column"}


def test_a_retry_gets_the_same_count(league):
    counts = [league.send(FILE, key="one").json()["booked"] for _ in range(2)]
    assert (counts, len(league.lines())) == ([1, 1], 3)


def test_a_late_retry_brings_nothing_back(league):
    source = league.send(FILE, key="one", another="1").json()["games"][0]["source_id"]
    league.post(f"/{source}/withdraw", json={"reason": "Friendly"})
    league.send(FILE, key="one", another="1")
    assert league.lines() == []


@pytest.mark.parametrize("cell", ["Carla", "1"])
def test_no_address_is_booked(league, cell):
    file = FILE.replace(f"{cell},", "Cis <cis@example.org>,")
    assert "leave the e-mail address out" in league.send(file).json()["detail"]


def test_a_long_title_still_fits(league):
    rows = "".join(f"{'W' * 99};{day}/4/22;31;{day}\n" for day in (5, 6))
    assert league.send("Spel;Datum;An;Jo\n" + rows).json()["booked"] == 2


@pytest.mark.parametrize(
    ("name", "is_alike"),
    [("Zoe Maes", True), ("Maes Zoë", True), ("Zoë", True), ("Z. Maes", True), ("Jan Maes", False)],
)
def test_look_alikes(league, name, is_alike):
    league.book("1: Zoë Maes 31, Bert 28")
    found = league.send(f"2: {name} 9, Bert 8").json()["look_alikes"]
    assert found == ({name: "Zoë Maes"} if is_alike else {})


def test_a_retried_mend_counts_once(world):
    league = Importer(world)
    source = league.book()
    statuses = [league.post(f"/{source}/mend", "one", json=MEND).status_code for _ in range(2)]
    assert (statuses, league.results()) == ([200, 200], [("Bert", 9), ("An", 5)])


def test_a_retried_withdrawal_is_no_error(league):
    source = league.book()
    answers = [league.post(f"/{source}/withdraw", json={"reason": "So"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200]


def test_a_mended_game_has_a_new_id(league):
    source = league.book()
    league.post(f"/{source}/mend", json=MEND)
    assert league.post(f"/{source}/withdraw", json={"reason": "So"}).status_code == 409


def test_a_mend_stays_in_its_season(league):
    source = league.book()
    league.change(season=2)
    league.post(f"/{source}/mend", json=MEND)
    assert {line.season for line in league.lines()} == {1}


def test_a_mend_keeps_the_old_points_table(league):
    source = league.book("1: An 9, Bert 5")
    league.change(points_table=[[10, 0]])
    league.post(f"/{source}/mend", json=MEND)
    assert [line.points for line in league.lines()] == [2, 1]


@pytest.mark.parametrize(
    "change",
    [
        {"reason": " "},
        {"reason": "Says an@example.org"},
        {"title": ""},
        {"results": []},
        {"results": [{"name": "An", "score": 5}, {"name": "Jo"}]},
        {"results": [{"name": "An", "place": 1}, {"name": "Jo", "score": 5}]},
        {"results": [{"name": "An", "score": 5}, {"name": "AN", "score": 5}]},
    ],
)
def test_a_bad_mend_names_its_field(league, change):
    answer = league.post(f"/{league.book()}/mend", json=MEND | change)
    assert answer.json()["fields"].keys() == change.keys()


def test_another_leagues_game_is_not_found(league):
    source = Importer(league.world).book()
    assert league.post(f"/{source}/mend", json=MEND).status_code == 404


def test_only_its_masters_withdraw_a_game(league):
    world, path = league.world, f"/api/v1{league.path}/results/{league.book()}/withdraw"
    sign_in.new_api_token(world.site, address("D"), game_master=True)
    answer = world.api.post(path, json={"reason": "So"}, headers=world.auth(address("D")))
    assert answer.status_code == 403
