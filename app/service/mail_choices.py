"""Whether a person wants mail about games, and invitations."""

import hmac

from app.engine.phrase import _
from app.service.refusals import BadFields, NotFound
from app.service.site import Site
from app.store import people
from app.store.database import Tx
from app.store.people import Person


def person_of(site: Site, token: str) -> Person:
    """Whom an unsubscribe link is for. It opens nothing but these two choices."""
    person_id, _dot, tag = token.partition(".")
    with site.database.read() as tx:
        person = people.with_id(tx, person_id) if token.isascii() and token.isprintable() else None
    if person is None or not hmac.compare_digest(tag, site.links.address_tag(person)):
        raise NotFound(_("This link is incomplete or no longer works. Try your newest mail."))
    return person


def choose(site: Site, person_id: str, *, mail: bool, invitations: bool) -> None:
    with site.database.write() as tx:
        people.change(tx, person_id, wants_mail=mail, wants_invitations=invitations)


def require_invitable(tx: Tx, master: Person, email: str, field: str) -> None:
    person = people.find(tx, email) if email else None
    if person and not person.wants_invitations and person.id != master.id:
        reason = _("{address} has asked not to be invited. An open seat will do.", address=email)
        raise BadFields({field: reason})
