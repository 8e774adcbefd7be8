"""Who may change a league."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.engine.phrase import _
from app.service.refusals import NotAllowed, NotFound
from app.service.site import Site
from app.store import leagues
from app.store.database import Tx
from app.store.leagues import League
from app.store.people import Person


@contextmanager
def running(site: Site, master: Person, league_id: str) -> Iterator[tuple[Tx, League]]:
    """A transaction on a league that this person runs. A refusal undoes all of it."""
    with site.database.write() as tx:
        yield tx, require_league_master(tx, master, league_id, lock=True)


def league_run_by(site: Site, master: Person, league_id: str) -> League:
    with site.database.read() as tx:
        return require_league_master(tx, master, league_id)


def leagues_run_by(site: Site, master: Person) -> list[League]:
    with site.database.read() as tx:
        theirs = leagues.of_person(tx, master.id)
        return [league for league in theirs if leagues.is_master(tx, league.id, master.id)]


def require_league_master(tx: Tx, master: Person, league_id: str, *, lock: bool = False) -> League:
    league = leagues.find(tx, league_id, lock=lock)
    if league is None:
        raise no_such_league()
    if not leagues.is_master(tx, league_id, master.id):
        raise NotAllowed(_("Only this league’s game masters can do that."))
    return league


def no_such_league() -> NotFound:
    return NotFound(_("There is no such league."))
