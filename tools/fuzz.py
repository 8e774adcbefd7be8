"""Feed a reader random input with atheris, and check what it promises.

Run it as `python -m tools.fuzz TARGET [FOLDER] [-max_total_time=SECONDS]`. What follows the target
goes to libFuzzer, which keeps its inputs in the folder and writes a failing one to a file.
To add a target, write a function that takes bytes and list it in `TARGETS`.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import atheris

with atheris.instrument_imports(include=["app", "email", "flufl", "quotequail"]):
    from app.engine.moves import read_command
    from app.engine.refusals import UnreadableMove
    from app.games import GAMES
    from app.replies import read_mail, read_orders

_MAILS = Path(__file__).parent.parent / "tests" / "replies" / "mails"
_TYPED = (
    "Hoi,\n\n1. Trek.\n2. koop hout 3 paren=1, leg hout3 links\n\nGroeten,\nAn",
    "trait A1 horns, grow A1 speed, auto\n-- \nBert\n> » draw",
    "val B1 aan met A2",
    "buy wood3 pairs=1",
    "ruil met B",
    "help?",
)


def _check_moves(data: bytes) -> None:
    for rules in GAMES.values():
        try:
            move = rules.read_move(data.decode(errors="replace"))
        except UnreadableMove as refusal:
            assert len(str(refusal.reason)) < 1000
        else:
            assert rules.read_move(str(move)) == move


def _check_orders(data: bytes) -> None:
    lines = data.decode(errors="replace").splitlines()
    for rules in GAMES.values():
        orders = read_orders(lines, rules)
        assert sum(map(bool, orders)) == 1, "moves, a request or a problem"
        assert all(read_command(move) or rules.read_move(move) for move in orders.moves)
        if orders.problem:
            line, reason = orders.problem
            assert len(line) <= 80 and str(reason).encode()
        assert not read_orders([f"» {line}" for line in lines], rules).moves


def _check_mail(data: bytes) -> None:
    mail = read_mail(data)
    assert not mail.lines or mail.kind == "reply"
    assert bool(mail.failed) == (mail.kind == "bounce")
    for name in (mail.message_id or "", *mail.returned_ids, *mail.recipients, *mail.failed):
        assert name.isprintable() and " " not in name
    for line in mail.lines:
        assert b"\0" not in line.encode() and not line.startswith((">", "»"))


def _mails() -> list[bytes]:
    return [path.read_bytes() for path in sorted(_MAILS.glob("*.eml"))]


def _typed() -> list[bytes]:
    return [text.encode() for text in _TYPED]


class Target(NamedTuple):
    check: Callable[[bytes], None]
    examples: Callable[[], list[bytes]]


TARGETS = {
    "mail": Target(_check_mail, _mails),
    "orders": Target(_check_orders, _typed),
    "moves": Target(_check_moves, _typed),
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
