"""Whether a person wants mail about games, and invitations."""

import hmac
from datetime import timedelta

from app.engine.phrase import _
from app.service import rates
from app.service.refusals import BadFields, NotFound, TooOften
from app.service.site import Site
from app.store import people
from app.store.database import Tx
from app.store.people import Person

_INVITATIONS = rates.Rate("invitation", 2000, timedelta(days=1))
# The list of game masters may say "anyone".
_INVITATIONS_IF_ONLY_LISTED = _INVITATIONS._replace(most=200)


def person_of(site: Site, token: str) -> Person:
    """Find whom an unsubscribe link is for. It opens nothing but these two choices."""
    person_id, _dot, tag = token.partition(".")
    with site.database.read() as tx:
        person = people.with_id(tx, person_id) if token.isascii() and token.isprintable() else None
    if person is None or not hmac.compare_digest(tag, site.links.address_tag(person)):
        raise NotFound(_("This link is incomplete or no longer works. Try your newest mail."))
    return person


def choose(site: Site, person_id: str, *, mail: bool | None, invitations: bool | None) -> None:
    """Save a person's choices. One that is None stays as it is."""
    with site.database.write() as tx, people.changing(tx, person_id) as person:
        if mail is not None:
            person.wants_mail = mail
        if invitations is not None:
            person.wants_invitations = invitations


def require_invitable(site: Site, tx: Tx, master: Person, email: str, field: str) -> None:
    """Count one invitation or seat, and refuse it if there are too many or it is unwanted."""
    if not email:
        return
    rate = _rate_of(master)
    if not rates.allows(site, tx, rate, master.id):
        raise TooOften(_("You can seat at most {most} players a day.", most=rate.most))
    person = people.find(tx, email)
    if person and not person.wants_invitations and person.id != master.id:
        reason = _("{address} has asked not to be invited. An open seat will do.", address=email)
        raise BadFields({field: reason})


def require_allowance(site: Site, tx: Tx, master: Person, mails: int) -> None:
    """Count a game master's own mails as that many invitations."""
    rate = _rate_of(master)
    if not rates.allows(site, tx, rate, master.id, mails):
        raise TooOften(_("You can seat or write to at most {most} people a day.", most=rate.most))


def allows_season_mails(site: Site, tx: Tx, master: Person, mails: int) -> bool:
    """Count the mails about a closed season. They have an allowance of their own."""
    return rates.allows(site, tx, _rate_of(master)._replace(name="season mail"), master.id, mails)


def _rate_of(master: Person) -> rates.Rate:
    return _INVITATIONS if master.is_game_master else _INVITATIONS_IF_ONLY_LISTED
