import pytest

from tests.web.forms import Page, text
from tests.world import address

PATH = "/profile/quiet-hours"


def test_quiet_hours_are_saved_lengthen_a_turn_and_are_cleared(small_world):
    an = small_world.signed_in(address("A"))
    saved = an.post(PATH, data={"quiet_from": "24", "quiet_until": "7u30"})
    assert Page(saved, PATH).fields == {"quiet_from": "00:00", "quiet_until": "07:30"}
    assert "from 00:00 to 07:30" in text(saved)
    small_world.new_game()
    assert "Play by Wednesday 23 March at 11:30" in text(an.get("/"))
    assert "You have no quiet hours" in text(an.post(PATH, data={"quiet_from": " "}))


@pytest.mark.parametrize(
    ("start", "end", "why"),
    [
        ("laat", "7", "That time was not understood"),
        ("22", "", "need a beginning and a different end"),
        ("10", "7", "at most 12 hours, not 21 hours"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(small_world, start, end, why):
    an, typed = small_world.signed_in(address("A")), {"quiet_from": start, "quiet_until": end}
    page = an.post(PATH, data=typed)
    assert (page.status_code, why in text(page), Page(page, PATH).fields) == (422, True, typed)
    assert small_world.person(address("A")).quiet_from is None
