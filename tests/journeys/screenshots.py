"""Makes the README's pictures: `make screenshots`."""

from pathlib import Path

from tests.journeys.played_out import turn_mail_after
from tests.journeys.screen import PHONE
from tests.world import html, links

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def test_the_pictures_are_made(small_world, phone):
    with small_world.listening():
        for name, turns, seed, card in (("dam", 18, 3, 1), ("evolution", 17, 3, 3)):
            page = phone(device_scale_factor=1.5, viewport=PHONE, timezone_id="Europe/Brussels")
            _game, mail = turn_mail_after(small_world, name, turns, seed)
            page.goto(links(mail)[0])
            page.locator("[data-pick]").nth(card).tap()
            assert page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")
    page.goto("about:blank")
    page.set_content(html(mail))
    assert page.screenshot(path=PICTURES / "mail.png")
