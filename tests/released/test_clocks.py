"""The release's clocks run on.

Among the turns are ones with quiet hours, with a held-up mail, and with an outage that had not
been made good yet.
"""

from collections import defaultdict
from datetime import datetime, timedelta

from tests.released.release import ANSWERS
from tests.web.forms import text
from tests.world import MASTER


def by_moment(moments):
    titles = defaultdict(list)
    for title, moment in moments.items():
        titles[moment].append(title)
    return sorted(titles.items())


def reminded(world, title):
    """Nothing else is to be mailed about these games while their turn lasts."""
    return sum(title in mail["Subject"] for mail in world.deliver())


def test_every_turn_times_out_when_it_would_have(restored):
    def on_turn(titles):
        return {
            title
            for title in titles
            if restored.game(title).state()["to_move"]
            == ANSWERS["games"][title]["states"][MASTER]["to_move"]
        }

    restored.deliver()
    for moment, titles in by_moment(ANSWERS["time_outs"]):
        restored.sweep_at(moment, seconds=-1)
        assert on_turn(titles) == set(titles)
        restored.sweep_at(moment)
        assert on_turn(titles) == set()


def test_a_reminder_to_come_comes_once_and_on_time(restored):
    counts = []
    for seconds in (-1, 0, 3600):
        restored.sweep_at(ANSWERS["reminders"]["Fresh"], seconds)
        counts.append(reminded(restored, "Fresh"))
    assert counts == [0, 1, 0]


def test_a_reminder_that_was_sent_does_not_come_again(restored):
    restored.sweep_at(ANSWERS["time_outs"]["Reminded"], seconds=-1)
    assert reminded(restored, "Reminded") == 0


def test_a_paused_turn_has_the_time_it_had_left(restored):
    game = restored.game("Paused")
    restored.sweep_at(ANSWERS["paused_until"], seconds=-1)
    assert game.state()["status"] == "paused"
    restored.sweep_at(ANSWERS["paused_until"])
    left = datetime.fromisoformat(game.state()["turn_due"]) - restored.clock.now
    assert left == timedelta(seconds=ANSWERS["paused_seconds_left"])


def test_an_absence_ends_when_it_would_have(restored):
    game = restored.game("Away")
    restored.sweep_at(ANSWERS["away_until"], seconds=-1)
    assert "C" in game.state()["computer"]
    restored.sweep_at(ANSWERS["away_until"])
    assert "C" not in game.state()["computer"]


def test_a_missed_turn_still_counts(restored):
    restored.sweep_at(ANSWERS["time_outs"]["Missed"])
    assert "A" in restored.game("Missed").state()["computer"]


def test_the_time_used_is_as_it_was(both_on_view):
    page = text(both_on_view.api.get(f"{both_on_view.game('Draft').page}/clocks")).partition(
        "Time used"
    )[2]
    for name, used in ANSWERS["time_used"].items():
        # In seat order, so each time stands between its own name and the next.
        _before, found, page = page.partition(name)[2].partition(used)
        assert found, name
