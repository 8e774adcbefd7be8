"""Makes the README's pictures: `make screenshots`."""

from pathlib import Path

from app.computer.thinking import Question, think
from app.service.table.scenes import look
from app.service.visitors import Visitor
from tests.world import address, html, links

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def play_turns(game, count):
    world = game.world
    while sum(seat["turns"] for seat in game.state()["seats"]) < count:
        seat = game.state()["to_move"]
        sight = look(world.site, game.id, Visitor(world.person(address(seat)))).sight
        rules = sight.rules
        game.play(
            seat, *think(Question(rules.name, rules.version, "easy", sight.view, sight.turns))
        )


def test_the_pictures_are_made(small_world, phone):
    page = phone(device_scale_factor=1.5, viewport={"width": 390, "height": 800})
    with small_world.listening():
        for name, turns in (("evolution", 7), ("dam", 13)):
            game = small_world.new_game(name, "ABC", title="Spring league", deadline="2 april 20u")
            play_turns(game, turns)
            [mail] = small_world.deliver()
            page.goto(links(mail)[0])
            page.evaluate("document.getElementById('board').scrollIntoView(); scrollBy(0, -8)")
            assert page.screenshot(path=PICTURES / f"{name}.png")
    page.goto("about:blank")
    page.set_content(html(mail))
    assert page.screenshot(path=PICTURES / "mail.png")
