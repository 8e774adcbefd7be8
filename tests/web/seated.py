"""Coming to a game's page."""

from app.store import seats


def by_link(game, seat):
    """A client that has opened the seat's link, and has no session."""
    client = game.world.client()
    client.get(seat_link(game, seat))
    return client


def seat_link(game, seat):
    site = game.world.site
    with site.database.read() as tx:
        return site.links.seat(seats.of_game(tx, game.id)[seat])
