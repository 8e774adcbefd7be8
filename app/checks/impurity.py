"""Catching a game in the act of asking for chance or the time."""

import os
import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from types import FrameType
from typing import Any

from app.checks.check import Failed

_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_TIME = {getattr(time, name + unit) for name in _CLOCKS for unit in ("", "_ns")}
_TIME |= {time.localtime, time.gmtime, time.strftime}
_CHANCE = {os.urandom, random.random, random.getrandbits}


@contextmanager
def forbidding_chance_and_time() -> Iterator[None]:
    """Fail at the call itself, so that the traceback has the game's line. This slows Python."""

    def on_call(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call":
            if function in _CHANCE:
                raise Failed(
                    "It uses chance of its own, which no replay can repeat. Use `step.roll()` or "
                    "`step.shuffle()`. In a computer player, only `thought.chance` is allowed."
                )
            if function in _TIME or _asks_the_date(function):
                raise Failed("It reads the clock, which no replay can repeat. Count rounds.")

    former = sys.getprofile()
    sys.setprofile(on_call)
    try:
        yield
    finally:
        sys.setprofile(former)


def _asks_the_date(function: Any) -> bool:
    owner = function.__self__ if function.__name__ in ("now", "utcnow", "today") else None
    return isinstance(owner, type) and issubclass(owner, date)
