import pytest

from app.games import ALL_RULES
from tests.games.contract.playouts import label
from tests.games.contract.playthroughs import CHANGED_COURSE, REWRITE, course, golden_file, retold


@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_the_golden_playthrough_runs_and_reads_as_it_did(rules):
    assert golden_file(rules).exists(), f"A new rules version needs a playthrough: {REWRITE}"
    golden = golden_file(rules).read_text(encoding="utf-8")
    now = retold(rules, golden)
    assert "== The end" in golden
    assert course(now) == course(golden), CHANGED_COURSE
    assert now == golden, f"Only the wording has changed. If that is meant, run: {REWRITE}"


def test_no_rules_version_that_had_a_playthrough_is_dropped():
    listed = {golden_file(rules) for rules in ALL_RULES}
    assert set(golden_file(ALL_RULES[0]).parent.iterdir()) <= listed, "Stored games still need it."
