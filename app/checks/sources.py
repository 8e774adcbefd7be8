"""Telling a game's own files from Turnpost's."""

import linecache
import traceback
from pathlib import Path

from app.engine.rules import AnyRules
from app.resources import TEMPLATES, code_places, template_folders


def is_own(rules: AnyRules, file: str) -> bool:
    places = [*code_places(rules), *template_folders(rules)]
    return any(Path(file).is_relative_to(place) for place in places)


def line_at(file: str, number: int) -> str:
    return f"In {file}, line {number}: {linecache.getline(file, number).strip()}"


def own_line(rules: AnyRules, fault: BaseException) -> list[str]:
    """Name the last line of the game's own code or templates on the way to a fault, if any."""
    frames = traceback.extract_tb(fault.__traceback__)
    if context := fault.__context__:
        frames += traceback.extract_tb(context.__traceback__)
    own = [frame for frame in frames if is_own(rules, frame.filename)]
    own = own or [frame for frame in frames if Path(frame.filename).is_relative_to(TEMPLATES)]
    return [line_at(frame.filename, frame.lineno or 0) for frame in own[-1:]]
