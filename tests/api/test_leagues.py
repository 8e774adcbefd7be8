import pytest

from app.service.accounts import sign_in
from tests.world import MASTER, NAMES, address

FILE = "game,player,score\n1,An,31\n1,Bert,31\n1,Carla,12\n"


class League:
    def __init__(self, world, **charter):
        self.world, self.path = world, "/api/v1/leagues"
        founded = self.ask("POST", json={"name": "Spring"} | charter)
        assert founded.status_code == 201, founded.text
        self.path += f"/{founded.json()['id']}"

    def ask(self, method, below="", who=MASTER, headers=None, **request):
        headers = self.world.auth(who) | (headers or {})
        return self.world.api.request(method, self.path + below, headers=headers, **request)

    def send(self, file, **request):
        return self.ask("POST", "/results", content=file, **request)

    def standings(self):
        rows = self.ask("GET", who=address("E")).json()["standings"]
        return [(row["name"], row["games"], row["points"]) for row in rows]


@pytest.fixture
def league(small_world):
    return League(small_world)


def test_a_file_is_previewed_then_booked_and_counts_once(world):
    league = League(world)
    preview = league.send(FILE, params={"preview": "true"}).json()
    assert [place["points"] for place in preview["games"][0]["places"]] == [2.5, 2.5, 1]
    assert (preview["booked"], league.standings()) == (0, [])
    as_curl = {"Content-Type": "application/x-www-form-urlencoded"}
    assert league.send(FILE, headers=as_curl).json()["booked"] == 1
    grown = (FILE.upper() + "2, an ,1\n2,Karla,2").encode("utf-16")
    answer = league.send(grown, headers={"Content-Type": "application/json"}).json()
    assert (answer["booked"], answer["look_alikes"]) == (1, {"Karla": "Carla"})
    assert league.standings() == [
        ("An", 2, 3.5),
        ("Bert", 1, 2.5),
        ("Karla", 1, 2),
        ("Carla", 1, 1),
    ]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (FILE + "2,An,1\n2,Els,2\n3,An,3", "Row 7: A game has 2 to 26 players"),
        (FILE + "2,Els,1\n2,ELS,2", "Row 6: Els is in “2” twice"),
        (FILE + f"2,An,1\n2,{'x' * 41},2", "Row 6: This is too long"),
        (FILE.replace("12", "13"), "Row 2: “1” is booked already"),
        (FILE.replace("Carla", "Karla"), "Row 2: “1” seems to be booked already"),
        (FILE + "1,Els,3", "Row 2: “1” seems to be booked already"),
        pytest.param(FILE * 30_000, "larger than 1 MB", id="large"),
    ],
)
def test_a_refused_file_books_nothing(league, file, cause):
    league.send(FILE)
    before, answer = league.standings(), league.send(file)
    assert (answer.status_code, league.standings()) == (422, before)
    assert cause in answer.json()["detail"]


def test_another_evenings_game_may_have_the_same_name(league):
    league.send(FILE)
    assert league.send("game,player,score\n1,An,31\n1,Bert,9\n1,Els,2").json()["booked"] == 1


def test_a_file_sent_as_a_form_gets_advice(league):
    answer = league.ask("POST", "/results", files={"file": ("a.csv", FILE)})
    assert "--data-binary" in answer.json()["detail"]


def test_an_amendment_changes_only_what_it_names(small_world):
    defaults = {"game": "evolution", "language": "nl", "rounds": 3}
    league = League(small_world, points_name="ZP", defaults=defaults)
    change = {"points_table": [[10, 5, 0]], "defaults": {"game": "dam"}}
    now = league.ask("PATCH", json=change).json()
    assert (now["name"], now["points_name"]) == ("Spring", "ZP")
    assert now["defaults"].items() >= (defaults | {"game": "dam"}).items()
    assert league.ask("PATCH", json={"defaults": now["defaults"]}).json() == now
    assert league.ask("PATCH", json={"name": " "}).json()["fields"].keys() == {"name"}
    league.send(FILE)
    assert league.standings() == [("An", 1, 7.5), ("Bert", 1, 7.5), ("Carla", 1, 0)]


def test_members_play_a_round_that_starts_once(league):
    members = [{"name": NAMES[seat], "email": address(seat)} for seat in "ABC"]
    assert league.ask("POST", "/members", json={"members": members}).status_code == 200
    (game,) = league.ask("POST", "/rounds").json()["games"]
    assert (game["round"], sorted(game["players"])) == (1, ["An", "Bert", "Carla"])
    assert league.ask("POST", "/rounds", json={"number": 1}).status_code == 409


def test_a_retried_correction_shows_once_in_the_csv_and_the_post(small_world):
    league = League(small_world, defaults={"language": "nl"})
    league.send(FILE)
    correction = {"member": "carla", "points": -1.5, "reason": "Late"}
    for _ in range(2):
        league.ask("POST", "/corrections", json=correction, headers={"Idempotency-Key": "1"})
    assert league.ask("GET", "/standings.csv").content.decode() == (
        "\ufeffRang;Speler;Gespeeld;ZP\r\n1;An;1;2,5\r\n1;Bert;1;2,5\r\n3;Carla;1;-0,5\r\n"
    )
    post = league.ask("GET", "/posts").json()["standings"]["bbcode"]
    assert "1. An: 2,5 na 1 spel\n1. Bert: 2,5 na 1 spel\n3. Carla: -0,5 na 1 spel" in post


def test_only_its_own_masters_change_a_league(league):
    other = address("D")
    sign_in.new_api_token(league.world.site, other, game_master=True)
    changes = [
        ("PATCH", "", {"name": "Mine"}),
        ("POST", "/members", {"members": [{"name": "An"}]}),
        ("POST", "/masters", {"email": other}),
        ("POST", "/corrections", {"member": "An", "points": 1, "reason": "So"}),
        ("POST", "/rounds", {}),
        ("POST", "/results", {}),
    ]
    for method, below, body in changes:
        assert league.ask(method, below, other, json=body).status_code == 403
    assert league.ask("POST", "/masters", json={"email": other}).status_code == 204
    assert league.send(FILE, who=other).status_code == 200
