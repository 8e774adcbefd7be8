"""Coming to a game's page, and ruling on the game meanwhile."""

from app.service.rulings.context import RulingRequest
from app.store import seats
from tests.world import MASTER


def by_link(game, seat):
    """A client that has opened the seat's link, and has no session."""
    client = game.world.client()
    client.get(seat_link(game, seat))
    return client


def seat_link(game, seat):
    site = game.world.site
    with site.database.read() as tx:
        return site.links.seat(seats.of_game(tx, game.id)[seat])


def rule(game, ruling, *details):
    order = RulingRequest(game_id=game.id, master=game.world.person(MASTER), reason="Holidays")
    ruling(game.world.site, order, *details)
