import json
from pathlib import Path

import pytest

from app.engine.entries import LogEvent, Played
from app.engine.match import Match, replay
from app.engine.position import Setup
from app.games.evolution import Evolution

RECORDS = Path(__file__).parents[2] / "records"
EXPECTED = {
    line["file"]: line
    for line in map(json.loads, (RECORDS / "expected.jsonl").read_text().splitlines())
}


@pytest.mark.parametrize("file", sorted(path.name for path in RECORDS.glob("evolution-*.json")))
def test_a_record_replays_to_its_expected_state(file):
    record, expected = json.loads((RECORDS / file).read_text()), EXPECTED[file]
    secret = bytes.fromhex(record["secret"])
    setup = Setup(Evolution(), len(record["players"]), record["options"], secret)
    entries = [
        LogEvent(entry["event"]) if "event" in entry else Played(**entry)
        for entry in record["entries"]
    ]
    position = replay(Match.start(setup), entries).position
    assert position.turns.to_move == expected["to_move"]
    assert sorted(map(str, position.legal_moves())) == expected["legal_moves"]
    assert [each._asdict() for each in position.result() or ()] == expected.get("result", [])
