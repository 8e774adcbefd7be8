import json

import pytest

from tests.world import MASTER, address

PLAYERS = [{"name": "An", "email": address("A")}, {"name": "Bert", "email": address("B")}]


def create(world, caller=MASTER, **fields):
    body = json.dumps({"game": "evolution", "players": PLAYERS} | fields)
    return post(world, body, caller)


def post(world, body, caller=MASTER):
    headers = world.auth(caller) | {"Content-Type": "application/json"}
    return world.api.post("/api/v1/games", content=body, headers=headers)


def detail(response, status):
    assert response.status_code == response.json()["status"] == status
    assert response.headers["content-type"] == "application/problem+json"
    return response.json()["detail"]


def hands(state):
    return [player["hand"] for player in state["view"]["players"]]


def test_a_new_game_starts_and_answers_with_its_state(world):
    response = create(
        world,
        title=" Spring\x00  league\ud800 ",
        players=[PLAYERS[0] | {"language": "nl"}, PLAYERS[1]],
        deadline="zaterdag 2 april 20u",
        timezone="Europe/Brussels",
        turn_limit_seconds=86400,
        options={},
        league=None,
    )
    state = response.json()
    expected = {
        "url": f"{world.settings.base_url}/games/{state['id']}",
        "game": "evolution",
        "title": "Spring league",
        "status": "playing",
        "version": 0,
        "you": None,
        "to_move": "A",
        "round": 1,
        "last_round": False,
        "deadline": "2022-04-02T18:00:00Z",
        "turn_due": "2022-03-21T12:00:00Z",
        "legal_moves": [],
        "result": None,
    }
    assert (response.status_code, {name: state[name] for name in expected}) == (201, expected)
    seats = [(seat["seat"], seat["name"], seat["turns"]) for seat in state["seats"]]
    assert seats == [("A", "An", 0), ("B", "Bert", 0)]
    assert len(state["commitment"]) == 64
    assert "@" not in response.text
    assert world.api.get(response.headers["location"], headers=world.auth(MASTER)).json() == state


@pytest.mark.parametrize(
    ("seconds", "due"), [(None, "03-22T12:00:00"), (0.5, "03-20T12:00:00.500000")]
)
def test_the_turn_limit_is_48_hours_or_any_positive_length(small_world, seconds, due):
    assert create(small_world, turn_limit_seconds=seconds).json()["turn_due"] == f"2022-{due}Z"


def test_only_a_game_master_creates_games(small_world):
    assert "game master" in detail(create(small_world, address("A")), 403)


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Basic YTpi", b"Bearer \xff"])
def test_every_game_route_needs_a_known_token(small_world, header):
    path, headers = small_world.new_game().path, {"Authorization": header} if header else {}
    for method, url in (("POST", "/api/v1/games"), ("GET", path), ("POST", f"{path}/moves")):
        response = small_world.api.request(method, url, headers=headers, json={})
        assert "token" in detail(response, 401)
        assert response.headers["www-authenticate"] == "Bearer"


def test_a_session_is_no_api_token(small_world):
    path, client = small_world.new_game().path, small_world.signed_in(address("A"))
    headers = {"Authorization": f"Bearer {client.cookies['session']}"}
    assert client.get(path, headers=headers).status_code == 401


def test_each_mistake_is_named_and_no_game_is_made(small_world):
    mistakes = [
        ({"game": "chess"}, "chess"),
        ({"game": "\ud800\x00"}, "game"),
        ({"players": PLAYERS[:1]}, "not 1"),
        ({"players": [PLAYERS[0], PLAYERS[0] | {"name": "Bo"}]}, "two hands"),
        ({"players": [PLAYERS[0], PLAYERS[1] | {"name": "AN"}]}, "Two players"),
        ({"players": [PLAYERS[0], {"name": "\x00", "email": "\ud800"}]}, "players.1.email"),
        ({"players": "An"}, "players"),
        ({"title": "x" * 101}, "too long"),
        ({"language": "\ud800"}, "language"),
        ({"timezone": "../\x00"}, "time zone"),
        ({"options": {"\ud800": 1}}, "no option"),
        ({"options": {"deck": {"\ud800": 1}}}, "no option"),
        ({"options": {"fat_store": 10**400}}, "fat_store"),
        ({"options": {"deck": [1]}}, "deck"),
        ({"titel": "x"}, "titel"),
        *(({"deadline": bad}, "deadline") for bad in ("\ud800\x00", "2021-01-01T10:00Z", 5)),
        ({"deadline": f"over {'9' * 5000} dagen"}, "deadline"),
        *(
            ({"turn_limit_seconds": bad}, "turn_limit_seconds")
            for bad in (0, -1, True, 10**400, float("nan"), float("inf"))
        ),
    ]
    for fields, cause in mistakes:
        assert cause in detail(create(small_world, **fields), 422), ascii(fields)
    assert small_world.sql("SELECT id FROM games") == []


def test_odd_json_is_the_callers_mistake(small_world):
    for body in ("", "{", "[]", "null", b"\xff", "[" * 100_000, "9" * 5000, '{"\\ud800": 1}'):
        response = post(small_world, body)
        assert response.status_code in (400, 422)
        assert detail(response, response.status_code)


@pytest.mark.parametrize("game_id", ["a" * 16, "%00"])
def test_an_unknown_game_is_not_found(world, game_id):
    path, headers = f"/api/v1/games/{game_id}", world.auth(MASTER)
    assert "no such game" in detail(world.api.get(path, headers=headers), 404)
    sent = {"version": 0, "moves": ["eat"]}
    assert detail(world.api.post(f"{path}/moves", json=sent, headers=headers), 404)


def test_a_player_sees_one_hand_and_the_game_master_none(small_world):
    game = small_world.new_game(seats="AB")
    assert [bool(hand) for hand in hands(game.state("A"))] == [True, False]
    assert not hands(game.state("B"))[0]
    assert not any(hands(game.state()))
    assert "eat" in game.state("A")["legal_moves"]
    assert (game.state("B")["you"], game.state("B")["legal_moves"]) == ("B", [])


def test_the_same_request_again_plays_nothing_and_any_other_old_one_conflicts(world):
    game = world.new_game()
    first, again = game.send("A", "auto", version=0), game.send("A", " AUTO ", version=0)
    assert (again.status_code, again.json()) == (200, first.json())
    assert detail(game.send("A", "eat", version=0), 409)
    assert game.log() == ["eat", "feed A1", "end"]
    game.pass_turns(3)
    log = game.log()
    assert game.send("A", "auto", version=0).status_code == 200
    for version in (0, 99, 10**30):
        assert "moved on" in detail(game.send("A", "eat", version=version), 409)
    assert game.log() == log


def test_only_the_seat_on_turn_can_move(small_world):
    game = small_world.new_game(seats="AB")
    assert "An’s turn" in detail(game.send("B", "eat"), 409)
    assert "no seat" in detail(game.send("C", "eat"), 403)
    assert game.log() == []


def test_a_bad_move_is_refused_with_its_reason(small_world):
    game = small_world.new_game()
    for move in ("", "dance", "feed A1", "undo", "\x00", "feed A" + "9" * 90):
        assert "Nothing was played" in detail(game.send("A", move), 422)
    assert "moves" in detail(game.send("A"), 422)
    assert "moves.0" in detail(game.send("A", "x" * 101), 422)
    for version in (-1, False, 0.5):
        assert "version" in detail(game.send("A", "eat", version=version), 422)
    assert game.log() == []


def test_a_refused_batch_keeps_the_moves_up_to_the_last_seal(small_world):
    game = small_world.new_game()
    grow = f"grow A1 {hands(game.state('A'))[0][0]}"
    assert game.send("A", grow, "dance").json()["standing"] == 0
    assert game.log() == []
    response = game.send("A", "eat", "feed A1", "end", "eat")
    assert "Move 4 was refused" in detail(response, 422)
    assert "The first 3 moves stand" in detail(response, 422)
    assert (response.json()["standing"], response.json()["version"]) == (3, 3)
    assert game.log() == ["eat", "feed A1", "end"]


def test_others_cannot_tell_that_a_move_was_tried_and_taken_back(small_world):
    game = small_world.new_game()
    mine, theirs, refusal = game.state("A"), game.state("B"), game.send("B", "eat").text
    assert game.play("A", f"trait A1 {hands(mine)[0][0]}")["version"] == 1
    assert (game.state("B"), game.send("B", "eat").text) == (theirs, refusal)
    assert game.play("A", "undo") == mine | {"version": 2}
    assert detail(game.send("A", "eat", version=1), 409)
    assert game.state("B") == theirs


def test_a_finished_game_lists_its_result_in_seat_order(small_world):
    game = small_world.new_game(seats="AB", deadline="over 1 uur")
    small_world.pass_time(hours=1)
    state = game.finish()
    assert (state["status"], state["to_move"], state["turn_due"]) == ("finished", None, None)
    assert [(place["seat"], place["rank"], place["points"]) for place in state["result"]] == [
        ("A", 1, 1.5),
        ("B", 1, 1.5),
    ]
    assert state["result"][0]["score"] == state["result"][1]["score"] > 0
    assert "over" in detail(game.send("A", "eat"), 409)


def test_each_seat_has_its_score_as_the_caller_may_know_it(world):
    def scores(seat):
        return [each["score"] for each in game.state(seat)["seats"]]

    game = world.new_game(seats="AB", round_limit=1)
    game.play("A", "eat", "feed A1")
    assert (scores("A"), scores("B")) == ([5, 0], [4, 0])
    result = game.finish()["result"]
    assert scores("B") == [place["score"] for place in result]


def test_no_seat_has_a_score_before_the_start(world):
    assert {seat["score"] for seat in world.new_game(wait_for_all=True).state()["seats"]} == {0}
