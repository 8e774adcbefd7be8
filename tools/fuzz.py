"""Feed a reader random input with atheris, and check what it promises.

Run it as `python -m tools.fuzz TARGET [FOLDER] [-max_total_time=SECONDS]`. What follows the target
goes to libFuzzer, which keeps its inputs in the folder and writes a failing one to a file.
To add a target, write a function that takes bytes and list it in `TARGETS`.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import atheris

with atheris.instrument_imports(include=["app", "email", "flufl", "quotequail"]):
    from app.deadlines import BadDeadline, read_deadline, read_duration
    from app.deadlines.daily import read_daily_time
    from app.engine.batch import play_batch
    from app.engine.entries import Played
    from app.engine.match import Match
    from app.engine.moves import AUTO, UNDO
    from app.engine.position import Setup
    from app.engine.refusals import Refusal, UnreadableMove
    from app.engine.rules import AnyRules
    from app.engine.seat_view import SeatView
    from app.games import GAMES
    from app.language import LANGUAGES, Voice
    from app.reading.lexicon import Lexicon
    from app.reading.message import read_message
    from app.reading.turns import read_turn
    from app.reading.wording import doubts, in_words, question
    from app.records.reading import read_record
    from app.records.verifying import verify
    from app.replies import read_mail

_GAMES = [rules for rules in GAMES.values() if not rules.is_refereed]
_TESTS = Path(__file__).parent.parent / "tests"
_MAILS = _TESTS / "replies" / "mails"
# Each shortly before its clocks change, one of them at midnight and one by half an hour.
_PLACES = (
    (ZoneInfo("Europe/Brussels"), datetime(2022, 3, 26, 23, 30, tzinfo=UTC)),
    (ZoneInfo("America/Santiago"), datetime(2022, 9, 10, 12, 0, tzinfo=UTC)),
    (ZoneInfo("Australia/Lord_Howe"), datetime(2024, 4, 6, 9, 0, tzinfo=UTC)),
)
_TYPED = (
    "Hoi,\n\n1. Trek.\n2. koop hout 3 paren=1, leg hout3 links\n\nGroeten,\nAn",
    "trait A1 horns, grow A1 speed, auto\n-- \nBert\n> » draw",
    "val B1 aan met A2",
    "buy wood3 pairs=1",
    "ruil met B",
    "help?",
    "Ik ben op vakantie tot 3 januari, dus trek.\npraat: succes!",
)


def _check_moves(data: bytes) -> None:
    for rules in _GAMES:
        try:
            move = rules.read_move(data.decode(errors="replace"))
        except UnreadableMove as refusal:
            assert len(str(refusal.reason)) < 1000
        else:
            assert rules.read_move(str(move)) == move


def _check_orders(data: bytes) -> None:
    lines = [line[:1000] for line in data.decode(errors="replace").splitlines()[:200]]
    for match in _MATCHES:
        seat, rules = match.turns.awaited[0], match.rules
        lexicon = Lexicon(rules, _NAMES)
        message = read_message(lines, lexicon, {"an"})
        if message.absence:
            with suppress(BadDeadline):
                message.absence.until(*_PLACES[0])
        for viewer in (seat, None):
            reading = read_turn(message.sentences, SeatView(match, viewer), seat)
            assert not (reading.is_sure and reading.unclear) and not (
                reading.moves and reading.options
            )
            for moves in (reading.moves, *reading.options):
                assert Voice().say(in_words(moves, rules, _NAMES)) or not moves
                # Only a drawn card, or typed notation, may stand in the way of a reading.
                tried = play_batch(match, seat, moves)
                is_excused = tried.accepted or viewer is None or {AUTO, UNDO} & set(moves)
                assert tried.refusal is None or is_excused
            assert len(Voice().say([*doubts(reading), *question(reading)])) < 3000
        assert not read_message([f"» {line}" for line in lines], lexicon, {"an"}).sentences


def _after_some_turns(rules: AnyRules, turns: int) -> Match:
    match = Match.start(Setup(rules, len(_NAMES), {}, bytes(32)))
    while match.turns.finished < turns:
        seat = match.turns.awaited[0]
        move = rules.easy_moves(match.position.view(seat), match.turns)[0]
        match = match.append(Played(seat, str(move)))
    return match


_NAMES = {"A": "An", "B": "Bert", "C": "Jan Maes"}
_MATCHES = [_after_some_turns(rules, 9) for rules in _GAMES]


def _check_mail(data: bytes) -> None:
    mail = read_mail(data)
    assert not mail.lines or mail.kind == "reply"
    assert bool(mail.failed) == (mail.kind == "bounce")
    for name in (mail.message_id or "", *mail.returned_ids, *mail.recipients, *mail.failed):
        assert name.isprintable() and " " not in name
    for line in mail.lines:
        assert b"\0" not in line.encode() and not line.startswith((">", "»"))


def _check_deadline(data: bytes) -> None:
    text = data.decode(errors="replace")
    for zone, now in _PLACES:
        try:
            moment = read_deadline(text, zone, now)
        except BadDeadline as refusal:
            _check_reason(refusal)
        else:
            assert now < moment < now + timedelta(days=3654)
            assert read_deadline(moment.isoformat(), zone, now) == moment
            assert all(Voice(language, zone).say(moment) for language in LANGUAGES)
    with suppress(BadDeadline):
        assert timedelta() < read_duration(text) <= timedelta(days=365)
    with suppress(BadDeadline):
        daily = read_daily_time(text)
        assert read_daily_time(f"{daily:%H:%M}") == daily


def _check_record(data: bytes) -> None:
    try:
        record = read_record(data)
        if record.commitment:
            verify(record)
        else:
            record.replay().sealed.result()
    except Refusal as refusal:
        _check_reason(refusal)


def _check_reason(refusal: Refusal) -> None:
    for language in LANGUAGES:
        assert 0 < len(Voice(language).say(refusal.reason)) < 1000


def _deadlines() -> list[bytes]:
    rows = (_TESTS / "deadlines" / "deadlines.tsv").read_bytes().splitlines()[2:]
    return [row.partition(b"\t")[0] for row in rows] + [b"2024-10-06T02:15+11:00", b"1,5 dag"]


def _records() -> list[bytes]:
    return [path.read_bytes() for path in sorted((_TESTS / "records").glob("*.json"))]


def _mails() -> list[bytes]:
    return [path.read_bytes() for path in sorted(_MAILS.glob("*.eml"))]


def _typed() -> list[bytes]:
    return [text.encode() for text in _TYPED]


def _turns() -> list[bytes]:
    rows = (_TESTS / "reading" / "turns" / "open.jsonl").read_text().splitlines()
    return _typed() + [json.loads(row)["reply"].encode() for row in rows]


class Target(NamedTuple):
    check: Callable[[bytes], None]
    examples: Callable[[], list[bytes]]


TARGETS = {
    "mail": Target(_check_mail, _mails),
    "orders": Target(_check_orders, _turns),
    "moves": Target(_check_moves, _typed),
    "deadline": Target(_check_deadline, _deadlines),
    "record": Target(_check_record, _records),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    arguments, for_libfuzzer = parser.parse_known_args()
    target = TARGETS[arguments.target]
    # libFuzzer ends the process itself, so a folder for each run would never be removed.
    examples = Path(tempfile.gettempdir(), f"turnpost-fuzz-{arguments.target}")
    examples.mkdir(exist_ok=True)
    for number, example in enumerate(target.examples()):
        (examples / f"example-{number}").write_bytes(example)
    atheris.Setup([sys.argv[0], "-timeout=20", *for_libfuzzer, str(examples)], target.check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
