"""One whole game for each rules version, told in a text file under `golden/`.

`python -m tests.games.contract.playthroughs` writes the file of a new rules version, and words the
others anew. It keeps their moves, and refuses to change a digest or a result.
"""

import json
import re
import sys
from pathlib import Path

from app.checks.cases import Case, label, player_counts
from app.checks.subject import Subject
from app.engine.entries import LogEvent, Played
from app.engine.events import GAME_OVER, LAST_ROUND, TURN
from app.engine.match import Match
from app.engine.position import Setup
from app.engine.refusals import Refusal
from app.games import ALL_RULES
from app.resources import home_of

REWRITE = "python -m tests.games.contract.playthroughs"
CHANGED_COURSE = (
    "The same moves now give another game, which would freeze the stored games of this version. "
    "A changed course needs a new rules version: keep this one as it was, and list the new one."
)
NAMES = ("An", "Bert", "Carla", "Dirk", "Els")
# Not the games of packages that happen to be installed.
BUILT_IN = [rules for rules in ALL_RULES if home_of(type(rules)) is None]


def golden_file(rules):
    return Path(__file__).with_name("golden") / f"{label(rules)}.txt"


def course(text):
    """The lines that may never change."""
    return re.findall(r"^(?:[A-Z]: |event |digest |result ).*", text, re.MULTILINE)


def retold(rules, text):
    """A playthrough as today's rules tell it, from its set-up and moves alone."""
    players, options, secret = re.search(
        r"(\d+) players.*\noptions (.+)\nsecret (\w+)", text
    ).groups()
    log = [
        LogEvent(*json.loads(event)) if event else Played(seat, move)
        for seat, move, event in re.findall(r"^(?:([A-Z]): (.+)|event (.+))", text, re.MULTILINE)
    ]
    return _tell(Setup(rules, int(players), json.loads(options), bytes.fromhex(secret)), log)


def _tell(setup, log):
    match = Match.start(setup)
    lines = [
        f"{label(setup.rules)}, {setup.players} players, all cards open",
        f"options {json.dumps(setup.options)}",
        f"secret {setup.secret.hex()}",
        *_story(match),
    ]
    for entry in log:
        is_move = isinstance(entry, Played)
        lines.append(
            f"{entry.seat}: {entry.move}" if is_move else f"event {json.dumps(entry, default=dict)}"
        )
        try:
            match = match.append(entry)
        except Refusal as refusal:
            return "\n".join([*lines, f"result refused: {refusal.reason}", ""])
        lines += _story(match, entry.seat if is_move else None)
    for seat, score, rank, points in match.position.result() or ():
        lines.append(f"result {seat}: score {score}, rank {rank}, {points:g} points")
    return "\n".join([*lines, ""])


def _story(match, mover=None):
    """What the newest entry brought about."""
    drafted = match.draft_of(mover).moves
    told = drafted[-1].told if drafted else match.history[-1]
    names = dict(zip(match.turns.seats, [*NAMES, *match.turns.seats[len(NAMES) :]], strict=False))
    for event in told.events:
        if event.kind in (TURN, GAME_OVER):
            players = ", ".join(names[seat] for seat in match.turns.awaited) or "the game master"
            players = names[event.seat] if event.seat else players
            heading = f"Round {match.turns.round}, {players}" if event.kind == TURN else "The end"
            yield from (f"digest {match.position.digest()}", "", f"== {heading}")
        elif event.kind == LAST_ROUND:
            yield "    This round is the last."
        elif not isinstance(event, LogEvent):
            seen = event.seen_by(None, told.entry, cards_open=True)
            yield f"    {match.rules.describe(seen, names)}"


def rewrite(rules):
    path = golden_file(rules)
    if path.exists():
        old = path.read_text(encoding="utf-8")
        new = retold(rules, old)
        if course(new) != course(old):
            sys.exit(f"{path.name}: {CHANGED_COURSE}")
    else:
        counts = player_counts(rules)
        playout = Subject(rules).playout(Case(rules, counts[len(counts) // 2]))
        new = _tell(playout.setup, playout.end.log)
    path.write_text(new, encoding="utf-8")


if __name__ == "__main__":
    for each in BUILT_IN:
        rewrite(each)
