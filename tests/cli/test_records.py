import json
from pathlib import Path

import pytest

RECORDS = Path(__file__).parents[1] / "records"
OPENING = RECORDS / "evolution-opening.json"


def test_every_record_replays_to_its_expected_state_with_no_database(turnpost, tmp_path):
    expected = [json.loads(line) for line in (RECORDS / "expected.jsonl").read_text().splitlines()]
    assert {line["file"] for line in expected} == {path.name for path in RECORDS.glob("*.json")}
    result = turnpost("replay", "--json", *(RECORDS / line["file"] for line in expected))
    assert result.exit_code == 0
    for state, line in zip(map(json.loads, result.stdout.splitlines()), expected, strict=True):
        state["legal_moves"].sort()
        assert {name: state[name] for name in line} == line
    assert not (tmp_path / "data").exists()


def test_without_json_each_record_gets_a_line_in_words(turnpost):
    result = turnpost("replay", OPENING, RECORDS / "evolution-deadline-tie.json")
    playing, finished = result.stdout.splitlines()
    assert playing.endswith("B to move: feed B1")
    assert "1. C with 23 (4 league points); 2. B with 18 (2.5 league points)" in finished


def test_an_illegal_entry_is_named_and_the_other_files_are_still_replayed(turnpost):
    record = json.loads(OPENING.read_text())
    record["entries"][2]["move"] = "feed A9"
    Path("forged.json").write_text(json.dumps(record))
    result = turnpost("replay", "--json", "forged.json", OPENING)
    assert result.exit_code == 1
    [complaint] = result.stderr.splitlines()
    assert complaint.lower().startswith("forged.json: entry 3")
    assert "feed A9" in complaint
    assert json.loads(result.stdout)["file"] == OPENING.name


@pytest.mark.parametrize("content", [None, b"", b"[]", b'{"format": 1', b"\xff\xd8\xff"])
def test_a_file_that_is_missing_or_no_record_gets_one_line(turnpost, content):
    if content is not None:
        Path("game.json").write_bytes(content)
    result = turnpost("replay", "game.json")
    assert (result.exit_code, result.stdout) == (1, "")
    [complaint] = result.stderr.splitlines()
    assert complaint.startswith("game.json: ")
