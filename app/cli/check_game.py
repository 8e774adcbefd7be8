"""The command that holds an installed game to the shared checks."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.startup import fail

if TYPE_CHECKING:
    from app.checks.running import Verdict

_OUTCOME_WIDTH = 16


def check_game(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game's name, such as dam.")],
    keep: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            file_okay=False,
            help="Keep played games here, and fail once a change would freeze them.",
        ),
    ] = None,
) -> None:
    """Check an installed game against the game contract.

    It needs no settings and no database. The exit status is 0 only if every version holds.
    """
    # Imported here, so that the other commands start quickly.
    from app import games
    from app.checks.running import CHECKS, verdicts
    from app.checks.subject import Subject

    versions = [rules for rules in games.ALL_RULES if rules.name == name]
    unloaded = [each for each in games.LOAD_FAILURES if each.may_be_of(name, versions)]
    if not (versions or unloaded):
        # A package that fails on import has not said which game it holds.
        unloaded = [each for each in games.LOAD_FAILURES if each.game is None]
    for failure in unloaded:
        typer.echo(f"Could not load {failure}", err=True)
    if unloaded and not versions:
        fail(f"no game “{name}” could be loaded. Mend the error above.")
    if not versions:
        fail(f"there is no game “{name}”. Installed are: {', '.join(games.GAMES)}")
    failures = 0
    for rules in versions:
        typer.echo(f"{name}, rules version {rules.version}")
        for verdict in verdicts(Subject(rules, kept=keep)):
            typer.echo(_worded(verdict))
            failures += verdict.outcome == "failed"
            if verdict.stops:
                left = len(CHECKS) - CHECKS.index(verdict.check) - 1
                typer.echo(f"The other {left} checks need this one to pass first.")
    if failures or unloaded:
        fail(f"{name} does not hold")
    typer.echo(f"{name} holds.")


def _worded(verdict: "Verdict") -> str:
    if verdict.outcome != "failed":
        remark = f" ({verdict.remark})" if verdict.remark else ""
        return f"{verdict.outcome:{_OUTCOME_WIDTH}}{verdict.check.title}{remark}"
    lines = "\n".join([verdict.remark, *verdict.trail])
    # What is to be pasted into a catalogue stays at the margin.
    details = textwrap.indent(lines, "    ", lambda line: not line.startswith(("msg", "\n")))
    return f"{'FAILED':{_OUTCOME_WIDTH}}{verdict.check.title}\n{details}"
