"""Each listed game as the shared checks take it. Its playouts are made once a process."""

from functools import cache
from importlib import import_module
from pathlib import Path

from app.checks.subject import Subject


@cache
def subject(rules):
    """A game in the checkout may have its `concealed` in `tests/games/NAME/census.py`."""
    has_census = (Path(__file__).parents[1] / rules.name / "census.py").exists()
    census = import_module(f"tests.games.{rules.name}.census") if has_census else None
    return Subject(rules, census and census.concealed)
