"""The check that a change to a game freezes none of its stored games."""

import json
from pathlib import Path

from app import games
from app.checks.cases import label
from app.checks.check import DoesNotApply, Failed, check
from app.checks.courses import course_of, read_course
from app.checks.moments import Moment
from app.checks.subject import Subject
from app.engine.entries import Entry
from app.engine.position import Setup
from app.engine.refusals import Refusal

_NEW_VERSION = (
    "Stored games of this version would freeze. Keep its class as it was, and add one with a "
    "higher `version`. If nobody has played it yet, delete {file} instead."
)


@check("The games that were kept still replay")
def kept_games(game: Subject) -> str:
    """Replay the file of this version, or write it if there is none."""
    if game.kept is None:
        raise DoesNotApply("no --keep folder is given")
    name, file = game.rules.name, game.kept / f"{label(game.rules)}.jsonl"
    installed = {label(rules) for rules in (*games.ALL_RULES, game.rules)}
    for other in sorted(game.kept.glob(f"{name}-v[0-9]*.jsonl")):
        if other.stem not in installed:
            raise Failed(f"The version of {other} is not installed. Its stored games need it.")
    if not file.exists():
        _write(game, file)
        return f"{file} is new: keep it with the game's source"
    for setup, log, digests in _read(game, file):
        try:
            moments = [game.start(setup)]
            for entry in log:
                moments.append(game.after(moments[-1], entry))
        except Refusal as refusal:
            why = f"This was accepted, and is now refused: {refusal}"
            raise Failed(f"{why}\n{_NEW_VERSION.format(file=file)}") from refusal
        for moment, digest in zip(moments, digests, strict=True):
            if _digest(game.at(moment)) != digest:
                why = "The same moves now give another fingerprint, turn or result."
                raise Failed(f"{why}\n{_NEW_VERSION.format(file=file)}")
    return f"those in {file}"


def _digest(moment: Moment) -> str:
    places = [[place.score, place.rank] for place in moment.match.sealed.result() or ()]
    return f"{moment.match.digest()[-6:]}{places or ''}"


def _write(game: Subject, file: Path) -> None:
    lines = (
        json.dumps([course_of(each.setup, each.end.log), [*map(_digest, each.moments)]])
        for each in game.playouts
    )
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(lines) + "\n", encoding="utf-8")
    except OSError as error:
        raise Failed(f"Cannot write {file}: {error.strerror}.") from None


def _read(game: Subject, file: Path) -> list[tuple[Setup, list[Entry], list[str]]]:
    try:
        lines = file.read_text(encoding="utf-8").strip().split("\n")
        return [(*read_course(game.rules, each), marks) for each, marks in map(json.loads, lines)]
    except (OSError, ValueError, LookupError, TypeError):
        raise Failed(f"{file} is not as this command wrote it. Restore it.") from None
