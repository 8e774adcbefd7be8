import json

import pytest

from tests.world import MASTER


@pytest.fixture
def record(small_world):
    game = small_world.new_game(deadline="over 1 uur", title="Café")
    game.play("A", "eat", "undo", "auto")
    small_world.pass_time(hours=48)
    small_world.sweep()
    game.finish()
    return small_world.api.get(f"{game.path}/record", headers=small_world.auth(MASTER)).json()


@pytest.fixture
def verify(turnpost, tmp_path):
    def run(content):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return turnpost("verify", path)

    return run


def test_a_downloaded_record_holds_and_says_when_and_by_whom_but_has_no_address(record, verify):
    result = verify(record)
    assert (result.exit_code, record["commitment"] in result.stdout) == (0, True)
    first = {"seat": "A", "move": "eat", "at": "2022-03-20T12:00:00Z", "by": "player"}
    assert record["entries"][0] == first
    assert {"event": "deadline", "at": "2022-03-22T12:00:00Z", "by": "clock"} in record["entries"]
    assert record["options"]["deck"]["carnivore"] == 16
    assert "@" not in json.dumps(record)


def test_there_is_no_record_until_the_game_is_over(small_world):
    game = small_world.new_game(deadline="over 1 uur")
    assert (
        small_world.api.get(f"{game.path}/record", headers=small_world.auth(MASTER)).status_code
        == 409
    )
    assert small_world.client().get(f"/games/{game.id}/record").status_code == 409
    small_world.pass_time(hours=1)
    game.finish()
    assert small_world.client().get(f"/games/{game.id}/record").json()["secret"] == "00" * 32


def test_each_kind_of_tampering_is_named(record, verify):
    entries, (first, *others) = record["entries"], record["result"]
    for change, named in [
        ({"secret": "01" * 32}, "The secret is wrong"),
        ({"commitment": None}, "no commitment"),
        ({"entries": [{"seat": "A", "move": "feed B1"}, *entries]}, "Entry 1 (A: feed B1)"),
        ({"entries": [*entries, entries[0]]}, "The game is over"),
        ({"entries": entries[:-1]}, "do not finish the game"),
        ({"entries": entries[:-1], "result": None}, "do not finish the game"),
        ({"result": [first | {"score": 99}, *others]}, "seat A with score 99"),
        ({"result": [first]}, "one result for each seat"),
    ]:
        result = verify(record | change)
        assert result.exit_code == 1
        assert named in result.stderr


def test_a_record_saved_again_by_an_editor_reads_the_same(record, verify):
    text = json.dumps(record, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        assert verify(text.encode(encoding)).stdout == verify(record).stdout != ""


def test_a_bad_file_gets_one_line_that_says_why(record, verify, monkeypatch):
    monkeypatch.setattr("app.records.reading.LARGEST_RECORD_MB", 1)
    for content, why in [
        (b"", "empty"),
        (json.dumps(record).encode()[:700], "cut off"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 1_000_001, "at most 1 MB"),
        ([], "not a game record"),
        ({"format": 2}, "has format 2"),
        (record | {"rules": 7}, "version 7"),
        (record | {"game": "go\nfish"}, "no game “go fish”"),
        (record | {"players": ["Solo"]}, "2 to 5 players"),
        (record | {"entries": [{"seat": "A"}]}, "entry 1: needs either"),
    ]:
        result = verify(content)
        [line] = result.stderr.splitlines()
        assert (result.exit_code, why in line) == (1, True), line


def test_verify_all_names_the_game_that_differs_and_no_card_and_changes_nothing(world, turnpost):
    def verify_all():
        url = world.settings.database_url
        return turnpost("verify", "--all", database_url=url and url.get_secret_value())

    world.new_game().pass_turns(3)
    game = world.new_game()
    move = game.state("A")["legal_moves"][0]
    game.play("A", move)
    assert (verify_all().exit_code, verify_all().stdout) == (0, "2 of 2 stored games hold\n")
    without_that_card = json.dumps({"deck": {move.split()[-1]: 0}})
    world.sql("UPDATE games SET options = :it WHERE id = :id", it=without_that_card, id=game.id)
    result = verify_all()
    assert (result.exit_code, result.stderr) == (1, f"game {game.id}: Entry 1 is refused.\n")
    assert world.sql("SELECT DISTINCT status FROM games") == [("playing",)]
