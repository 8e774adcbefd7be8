"""Every listed game passes the checks of `turnpost check-game`."""

import pytest

from app.checks.cases import label
from app.checks.running import CHECKS, run
from app.games import ALL_RULES
from tests.games.contract.subjects import subject


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_it_holds(rules, check):
    verdict = run(check, subject(rules))
    assert verdict.outcome != "failed", "\n".join([verdict.remark, *verdict.trail])
    # Other games may pass with a reservation, such as that few playouts came to an end.
    assert not (rules.name in ("evolution", "dam") and verdict.remark.startswith("but "))
