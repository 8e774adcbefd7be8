from itertools import count

from app.engine.race import race


def never():
    return False


def test_a_small_edge_shows_through_much_luck_since_all_plans_meet_the_same_deals():
    luck = count(0, 1000)
    assert race([2, 5, 1, 4, 3], luck.__next__, lambda plan, deal: plan + deal, 30, never) == 5


def test_a_tie_goes_to_the_earlier_plan():
    assert race("abc", int, lambda plan, deal: 0, 30, never) == "a"


def test_a_single_plan_is_not_played_out():
    assert race("a", int, lambda plan, deal: 1 / 0, 30, never) == "a"


def test_a_deal_that_not_every_plan_has_met_does_not_count():
    played = []

    def outcome(plan, deal):
        played.append(plan)
        return {"a": (1, 100), "b": (2, 100)}[plan][deal]

    assert race("ab", count().__next__, outcome, 30, lambda: len(played) == 3) == "b"
    assert played == ["a", "b", "a"]
