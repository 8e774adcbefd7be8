"""Proving who one is without a password: mailed links, sessions and API tokens."""

import re
from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address

from app.engine.phrase import _
from app.language import Language
from app.service import rates
from app.service.notices import account_mails
from app.service.notices.account_mails import LINK_LIFE
from app.service.permissions import is_listed_as_game_master
from app.service.refusals import NotSignedIn, TooOften
from app.service.site import Site
from app.service.typed import read_address
from app.store import api_tokens, credentials, destinations, outbox, people
from app.store.api_tokens import ApiToken
from app.store.credentials import TokenKind
from app.store.database import Tx
from app.store.people import Person

SESSION_LIFE = timedelta(days=30)

_LONGEST_PATH = 200
_PER_ADDRESS = rates.Rate("sign-in address", 5, timedelta(hours=1))
_PER_CLIENT = rates.Rate("sign-in client", 30, timedelta(hours=1))
# An open seat or league sends mail to any address, however many clients ask.
_PER_GAME = rates.Rate("sign-in game", 60, timedelta(hours=1))


def own_path(path: str, otherwise: str = "/") -> str:
    """Return the path if it stays on this site and fits in a mail and a cookie."""
    fits = len(path) <= _LONGEST_PATH and re.fullmatch(r"(/[\w.?=&%-]+)+", path, re.ASCII)
    return path if fits else otherwise


def ask_for_link(
    site: Site,
    typed_address: str,
    language: Language,
    client: str,
    *,
    then: str = "/",
    admit_to: str | None = None,
    league_name: str = "",
) -> None:
    """Mail a link if the address is known here. The caller cannot tell whether it is.

    The link leads on to the path `then`. With `admit_to`, a game that has an open seat or a league
    that takes new members, an unknown address becomes known. `league_name` goes in the mail.
    """
    email = read_address(typed_address)
    with site.database.write() as tx:
        if not (
            rates.allows(site, tx, _PER_CLIENT, network_of(client))
            and rates.allows(site, tx, _PER_ADDRESS, email)
            and (admit_to is None or rates.allows(site, tx, _PER_GAME, admit_to))
        ):
            raise too_many_links()
        welcome = admit_to or is_listed_as_game_master(site, email)
        person = people.find_or_add(tx, email) if welcome else people.find(tx, email)
        if person:
            facts = {"then": own_path(then)} | ({"league_name": league_name} if league_name else {})
            notice = account_mails.sign_in.to(person.id, language=language, **facts)
            outbox.queue(tx, [notice], site.clock())
    site.mail_waiting.set()


def new_link(site: Site, person_id: str) -> str:
    with site.database.write() as tx:
        token = credentials.issue(tx, TokenKind.SIGN_IN, person_id, site.clock() + LINK_LIFE)
    return site.links.sign_in(token)


def operator_link(site: Site) -> str:
    with site.database.write() as tx:
        operator = people.operator(tx)
    return new_link(site, operator.id)


def operator_has_session(site: Site) -> bool:
    with site.database.write() as tx:
        return credentials.holds_any(tx, TokenKind.SESSION, people.operator(tx).id)


def start_session(site: Site, link_token: str) -> str:
    """Use up a sign-in link, and return a session's token."""
    with site.database.write() as tx:
        person = use_up(site, tx, TokenKind.SIGN_IN, link_token)
        if person is None:
            raise link_is_spent()
        with people.changing(tx, person.id) as person:
            person.bounced_at = None  # The link has arrived, so the address works.
        return issue_session(site, tx, person.id)


def use_up(site: Site, tx: Tx, kind: TokenKind, token: str) -> Person | None:
    """Spend a one-time token, and lock and return its holder. Of two callers, one gets None."""
    person = credentials.holder(tx, kind, token, site.clock())
    if person is None:
        return None
    person = people.lock(tx, person.id)
    return person if credentials.revoke(tx, token) else None


def issue_session(site: Site, tx: Tx, person_id: str) -> str:
    return credentials.issue(tx, TokenKind.SESSION, person_id, site.clock() + SESSION_LIFE)


def end_session(site: Site, token: str) -> None:
    with site.database.write() as tx:
        credentials.revoke(tx, token)


def revoke_tokens(site: Site, person_id: str) -> None:
    with site.database.write() as tx:
        credentials.revoke_all(tx, person_id, *TokenKind)
        destinations.remove_devices(tx, person_id)


def new_api_token(site: Site, typed_address: str, *, game_master: bool = False) -> str:
    """Issue an API token without limits for the person with that address, created if new."""
    with site.database.write() as tx:
        with people.changing(tx, people.find_or_add(tx, read_address(typed_address)).id) as person:
            person.is_game_master |= game_master
        secret = credentials.new_secret()
        token = ApiToken(credentials.hash_of(secret), None, "run", created_at=site.clock())
        api_tokens.add(tx, person.id, token)
    return secret


def holder(site: Site, kind: TokenKind, token: str) -> Person | None:
    with site.database.read() as tx:
        return credentials.holder(tx, kind, token, site.clock())


def too_many_links() -> TooOften:
    return TooOften(_("Too many links were asked for. Try again in an hour."))


def link_is_spent() -> NotSignedIn:
    return NotSignedIn(_("That sign-in link has been used or has expired. Ask for a new one."))


def network_of(client: str) -> str:
    """Return what a rate limit counts a client by: its address, or for IPv6 its /64 network."""
    with suppress(ValueError):
        if (address := IPv6Address(client)).ipv4_mapped is None:
            return str(int(address) >> 64)
    return client
