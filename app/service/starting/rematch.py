"""The same game again, with the seats rotated."""

import re

from app.games.refereed import Refereed
from app.service.matches import find_game
from app.service.permissions import require_master_of
from app.service.refusals import not_now
from app.service.site import Site
from app.service.starting.new_games import Guest, NewGame
from app.service.table.looking import look
from app.service.typed import LONGEST_TITLE
from app.service.visitors import SPECTATOR
from app.store import seats
from app.store.games import ENDED, Game
from app.store.people import Person


def rematch_of(site: Site, master: Person, game_id: str) -> NewGame:
    """Propose a game like one that has ended: the first seat goes last, and no deadline is set."""
    with site.database.read() as tx:
        game, players = find_game(tx, game_id).game, list(seats.of_game(tx, game_id).values())
        require_master_of(tx, master, game)
    if game.status not in ENDED:
        raise not_now(game)
    return NewGame(
        **game.for_next_game(),
        players=[
            Guest(
                each.name,
                each.email or "",
                each.voice(game.timezone).language,
                each.computer,
                each.state == "open",
            )
            for each in [*players[1:], players[0]]
        ],
        title=_next_title(game.title),
        league_id=game.league_id,
        rules_text=_rules_text(site, game),
    )


def _rules_text(site: Site, game: Game) -> str:
    if game.game != Refereed.name:
        return ""
    return look(site, game.id, SPECTATOR).seat_view.view.rules_text or ""


def _next_title(title: str) -> str:
    numbered = re.fullmatch(r"(.*) \(([0-9]{1,3})\)", title)
    stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (title, 2)
    suffix = f" ({number})"
    return stem[: LONGEST_TITLE - len(suffix)] + suffix
