"""Who may create games, rule on a game and change a league."""

import re

from app.engine.phrase import _
from app.service.refusals import Conflict, NotAllowed, NotFound
from app.service.site import Site
from app.store import leagues
from app.store.database import Tx
from app.store.games import Game
from app.store.leagues import League
from app.store.people import Person


def listed_game_masters(site: Site) -> list[str]:
    """What `TURNPOST_GAME_MASTERS` lists: addresses, `@domain` or `*`."""
    return re.findall(r"[^\s,;]+", site.settings.game_masters.lower())


def is_listed_as_game_master(site: Site, email: str) -> bool:
    return not {"*", email, "@" + email.rpartition("@")[2]}.isdisjoint(listed_game_masters(site))


def is_game_master(site: Site, person: Person) -> bool:
    return person.is_game_master or bool(
        person.email and is_listed_as_game_master(site, person.email)
    )


def require_game_master(site: Site, person: Person) -> None:
    if not is_game_master(site, person):
        raise NotAllowed(_("Only a game master can create games. The operator can make you one."))


def require_league(tx: Tx, league_id: str, *, lock: bool = False) -> League:
    league = leagues.find(tx, league_id, lock=lock)
    if league is None:
        raise NotFound(_("There is no such league."))
    return league


def require_league_master(tx: Tx, master: Person, league_id: str, *, lock: bool = False) -> League:
    league = require_league(tx, league_id, lock=lock)
    if not leagues.is_master(tx, league_id, master.id):
        raise NotAllowed(_("Only this league’s game masters can do that."))
    return league


def require_active(league: League) -> League:
    if league.archived_at:
        raise Conflict(_("This league is archived, so nothing in it can be changed."))
    return league


def is_master_of(tx: Tx, person: Person, game: Game) -> bool:
    """Whether the person is the game's own game master, or one of its league."""
    in_league = game.league_id is not None and leagues.is_master(tx, game.league_id, person.id)
    return not game.is_practice and (in_league or game.master_id == person.id)


def require_master_of(tx: Tx, person: Person, game: Game) -> None:
    if not is_master_of(tx, person, game):
        raise NotAllowed(_("Only this game’s game master can do that."))
