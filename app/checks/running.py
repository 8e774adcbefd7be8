"""Running the checks on a game, and wording how each went."""

import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from jinja2 import TemplateNotFound

from app.checks import (
    computer,
    declarations,
    endings,
    fingerprints,
    kept,
    moves,
    notation,
    replay,
    secrecy,
    templates,
    translations,
    undoing,
    views,
)
from app.checks.check import Check, DoesNotApply, Failed
from app.checks.sources import own_line
from app.checks.subject import Subject
from app.engine.refusals import Refusal

_TOPICS = (
    declarations,
    replay,
    fingerprints,
    endings,
    moves,
    notation,
    views,
    undoing,
    computer,
    translations,
    kept,
    templates,
    secrecy,
)
_DECLARED = [each for topic in _TOPICS for each in vars(topic).values() if isinstance(each, Check)]
CHECKS = sorted(_DECLARED, key=lambda each: not each.is_basic)

STUCK_SECONDS = 5.0
"""Of processor time, so that a busy machine fails no game."""


class Verdict(NamedTuple):
    check: Check
    outcome: Literal["passed", "failed", "does not apply"]
    remark: str = ""
    trail: tuple[str, ...] = ()
    """For a failure: the line of the game's code, and the seats, options and moves."""
    stops: bool = False
    """Whether there is no use in going on."""


class _Stuck(BaseException):
    """No `Exception`, which the game's own code might catch."""


def verdicts(game: Subject) -> Iterator[Verdict]:
    """Run every check in turn, up to a failure that the others cannot do without."""
    for each in CHECKS:
        yield (verdict := run(each, game))
        if verdict.stops:
            return


def run(check: Check, game: Subject) -> Verdict:
    game.forget_trail()
    try:
        with _watchdog(game):
            return Verdict(check, "passed", check.test(game) or "")
    except DoesNotApply as reason:
        return Verdict(check, "does not apply", str(reason))
    except (Exception, SystemExit, _Stuck) as fault:
        trail = (*own_line(game.rules, fault), *game.trail())
        stops = check.is_basic or check.stops or isinstance(fault, _Stuck)
        return Verdict(check, "failed", _cause(fault), trail, stops)


def _cause(fault: BaseException) -> str:
    match fault:
        case Failed():
            return str(fault)
        case _Stuck():
            return f"The game's code has not returned after {STUCK_SECONDS:g} seconds."
        case Refusal():
            return f"The game refuses what it should accept, with {type(fault).__name__}: {fault}"
        case TemplateNotFound():
            return f"There is no template {fault.name}."
    crash = traceback.format_exception_only(fault)[-1].strip()
    if isinstance(refusal := fault.__context__, Refusal):
        return f"{crash} The refusal was: {refusal}"
    return crash


@contextmanager
def _watchdog(game: Subject) -> Iterator[None]:
    """Break off a check that has stopped making steps."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return
    steps = -1

    def look(*_: object) -> None:
        nonlocal steps
        if steps == game.steps:
            raise _Stuck
        steps = game.steps

    former = signal.signal(signal.SIGVTALRM, look)
    signal.setitimer(signal.ITIMER_VIRTUAL, STUCK_SECONDS, STUCK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, former)
