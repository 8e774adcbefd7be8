import pytest

from app.checks.cases import label
from tests.games.contract.playthroughs import (
    BUILT_IN,
    CHANGED_COURSE,
    REWRITE,
    course,
    golden_file,
    retold,
)


def read_golden(rules):
    assert golden_file(rules).exists(), f"A new rules version needs a playthrough: {REWRITE}"
    return golden_file(rules).read_text(encoding="utf-8")


@pytest.mark.parametrize("rules", BUILT_IN, ids=label)
def test_the_golden_game_keeps_its_course(rules):
    golden = read_golden(rules)
    assert "== The end" in golden
    assert course(retold(rules, golden)) == course(golden), CHANGED_COURSE


@pytest.mark.parametrize("rules", BUILT_IN, ids=label)
def test_the_golden_game_keeps_its_wording(rules):
    golden = read_golden(rules)
    assert retold(rules, golden) == golden, f"If the new wording is meant, run: {REWRITE}"


def test_no_rules_version_is_dropped():
    listed = {golden_file(rules) for rules in BUILT_IN}
    assert set(golden_file(BUILT_IN[0]).parent.iterdir()) <= listed, "Stored games still need it."
