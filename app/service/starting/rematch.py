"""The same game again, with the seats rotated."""

import re

from app.service.permissions import runs
from app.service.refusals import no_such_game, not_its_master, not_now
from app.service.site import Site
from app.service.starting.new_games import Guest, NewGame
from app.service.typed import LONGEST_TITLE
from app.store import games, seats
from app.store.games import ENDED
from app.store.people import Person


def rematch_of(site: Site, master: Person, game_id: str) -> NewGame:
    """Propose a game like one that has ended: the first seat goes last, and no deadline is set."""
    with site.database.read() as tx:
        stored = games.find(tx, game_id)
        if stored is None:
            raise no_such_game()
        game, players = stored.game, list(seats.of_game(tx, game_id).values())
        if not runs(tx, master, game):
            raise not_its_master()
    if game.status not in ENDED:
        raise not_now(game)
    return NewGame(
        **game.for_next_game(),
        players=[
            Guest(each.name, each.email or "", each.voice(game.timezone).language, each.computer)
            for each in [*players[1:], players[0]]
        ],
        title=_next_title(game.title),
        league_id=game.league_id,
    )


def _next_title(title: str) -> str:
    numbered = re.fullmatch(r"(.*) \(([0-9]{1,3})\)", title)
    stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (title, 2)
    suffix = f" ({number})"
    return stem[: LONGEST_TITLE - len(suffix)] + suffix
