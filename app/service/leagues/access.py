"""Reading and changing a league as one of its game masters."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.service.permissions import require_active, require_league_master
from app.service.site import Site
from app.store import leagues
from app.store.database import Tx
from app.store.leagues import League
from app.store.people import Person


@contextmanager
def locked_league(site: Site, master: Person, league_id: str) -> Iterator[tuple[Tx, League]]:
    """Lock a league that this person runs, unless it is archived. A refusal rolls all back."""
    with site.database.write() as tx:
        yield tx, require_active(require_league_master(tx, master, league_id, lock=True))


def league_run_by(site: Site, master: Person, league_id: str) -> League:
    with site.database.read() as tx:
        return require_league_master(tx, master, league_id)


def leagues_run_by(site: Site, master: Person) -> list[League]:
    """List the leagues that this person runs, but for archived ones."""
    with site.database.read() as tx:
        theirs = [each for each in leagues.of_person(tx, master.id) if not each.archived_at]
        return [league for league in theirs if leagues.is_master(tx, league.id, master.id)]
