"""A league's game masters."""

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.notices import league_mails, mail_choices
from app.service.permissions import is_game_master, require_league_master
from app.service.site import Site
from app.service.typed import read_address
from app.store import games, leagues, outbox, people
from app.store.people import Person


def masters_of(site: Site, master: Person, league_id: str) -> list[Person]:
    with site.database.read() as tx:
        require_league_master(tx, master, league_id)
        return leagues.masters(tx, league_id)


def appoint(site: Site, master: Person, league_id: str, typed_address: str) -> None:
    """Add a game master to a league. They can start games, so must be one of the site's too."""
    with site.database.write() as tx:
        require_league_master(tx, master, league_id, lock=True)
        email = read_address(typed_address)
        person = people.find_or_add(tx, email)
        if not is_game_master(site, person):
            raise Refusal(_("{address} is no game master here. Ask the operator.", address=email))
        if leagues.is_master(tx, league_id, person.id):
            return
        mail_choices.require_allowance(site, tx, master, 1)
        leagues.add_master(tx, league_id, person.id)
        notice = league_mails.new_league_master.to(person.id, league_id=league_id, by=master.id)
        outbox.queue(tx, [notice], site.clock())
    site.mail_waiting.set()


def dismiss(site: Site, master: Person, league_id: str, person_id: str) -> None:
    """Remove a game master. The league's games that they started pass to one who stays."""
    with site.database.write() as tx:
        # Games before their league: a game's last move locks them in that order too.
        games.lock_those_in(tx, require_league_master(tx, master, league_id).id)
        require_league_master(tx, master, league_id, lock=True)
        ids = [each.id for each in leagues.masters(tx, league_id)]
        if ids == [person_id]:
            raise Refusal(_("A league needs at least one game master."))
        if person_id in ids:
            ids.remove(person_id)
            leagues.remove_master(
                tx, league_id, person_id, master.id if master.id in ids else ids[0]
            )
