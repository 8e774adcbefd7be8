"""Past each limit comes a clear refusal, from a real server with a cap on its memory."""

import resource
from datetime import UTC, datetime

import pytest

from app.service.log_limits import MOST_ENTRIES_A_TURN
from app.service.refusals import TooOften
from app.service.starting import new_games
from app.service.starting.creation import create_game
from app.service.starting.new_games import Guest
from app.service.table.play import MOST_MOVES_AT_ONCE
from tests.parts.programs import need_linux
from tests.world import MASTER, World, address

JSON = {"Content-Type": "application/json"}
MEMORY_CAP = 1_500_000_000  # Of address space, of which threads and libraries reserve most.


def endless(chunk=b"x" * 65536, megabytes=8):
    yield from (chunk for _ in range(16 * megabytes))


def test_hostile_bodies_are_refused_with_their_cause(small_world, serve, monkeypatch):
    need_linux("to cap the memory of another process")
    small_world.clock.now = datetime.now(UTC)
    game = small_world.new_game()
    monkeypatch.setenv("MALLOC_ARENA_MAX", "1")
    server = serve()
    resource.prlimit(server.pid, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.prlimit(server.pid, resource.RLIMIT_CPU, (20, 20))
    two = [{"name": seat, "email": address(seat)} for seat in "AB"]
    moves, new = f"{game.path}/moves", "/api/v1/games"
    cases = [
        (new, {"content": b" " * 300_000}, 413, "at most 256 kB"),
        (new, {"content": endless()}, 413, "at most 256 kB"),
        ("/sign-in", {"content": endless()}, 413, "at most 256 kB"),
        ("/api/v1/leagues/x/results", {"content": endless()}, 413, "at most 4000 kB"),
        (new, {"content": b"[" * 200_000}, 422, "at most 20 deep"),
        (new, {"content": b'"' + b'\\"' * 100_000}, 422, "JSON"),
        (new, {"content": b'{"rounds": ' + b"9" * 200_000 + b"}"}, 400, "body"),
        (new, {"json": {"game": "dam", "players": two * 1000}}, 422, "at most 26"),
        (new, {"json": {"game": "dam", "players": two, "title": "t" * 99_999}}, 422, "at most 100"),
        (new, {"json": {"game": "dam", "players": [{"name": "n" * 99_999}]}}, 422, "at most 40"),
        (new, {"json": {"game": "dam", "players": two, "deadline": "1 " * 99_999}}, 422, "200"),
        (
            new,
            {"json": {"game": "evolution", "players": two, "options": {"deck": {"fat": 10**99}}}},
            422,
            "from 0 to 40",
        ),
        (moves, {"json": {"version": 0, "moves": ["undo"] * 9999}}, 422, "at most 200"),
        (moves, {"json": {"version": 0, "moves": ["x" * 99_999]}}, 422, "at most 100"),
    ]
    for path, body, status, cause in cases:
        response = server.http.post(path, headers=JSON | small_world.auth(MASTER), **body)
        assert (response.status_code, cause in response.text) == (status, True), response.text[:200]
    assert (server.answers(), "Traceback" in server.console) == (True, False)


def test_a_turn_cannot_go_on_for_ever_and_can_always_be_finished(small_world):
    game = small_world.new_game()
    for _ in range(MOST_ENTRIES_A_TURN // 100):
        game.play("A", *["eat", "undo"] * 50)
    refused = game.send("A", "eat")
    assert (refused.status_code, "at most 2500 moves" in refused.text) == (409, True)
    game.play("A", "auto")
    game.play("B", *["eat", "undo"] * (MOST_MOVES_AT_ONCE // 2))


def test_a_game_master_whom_nobody_named_can_seat_only_so_many_a_day(smtp, tmp_path):
    with World(tmp_path, smtp, game_masters="*") as world:
        new = new_games.NewGame(
            game="evolution", players=[Guest(seat, address(seat)) for seat in "ABCDE"]
        )
        anyone = world.person("anyone@example.org")
        for _ in range(40):
            create_game(world.site, anyone, new)
        with pytest.raises(TooOften, match="at most 200 players a day"):
            create_game(world.site, anyone, new)
