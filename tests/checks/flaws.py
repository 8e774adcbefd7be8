"""Running one check on a game that has been given a flaw."""

from app.checks.running import CHECKS, run
from app.checks.subject import Subject
from tests.checks.cups import FILES, Cups
from tests.kinds.games import pig
from tests.packages.installing import installed


class Pig(pig.Pig):
    player_counts = range(2, 3)


def verdict(name, cls, files=None):
    [check] = [each for each in CHECKS if each.name == name]
    files = FILES | (files or {}) if issubclass(cls, Cups) else files
    with installed(cls, files=files) as rules:
        return run(check, Subject(rules))


def failure(name, cls, files=None):
    """All that the check says of its failure."""
    found = verdict(name, cls, files)
    assert found.outcome == "failed", found
    return "\n".join([found.remark, *found.trail])


def variant(base, **members):
    return type(base.__name__, (base,), {"__module__": __name__, **members})
