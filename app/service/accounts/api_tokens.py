"""Making, checking and revoking API tokens."""

import secrets
from collections.abc import Collection, Mapping
from concurrent.futures import Future
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from app.deadlines.expiry import read_expiry
from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.service import rates
from app.service.accounts.holidays import zone_of
from app.service.batches import result_of
from app.service.refusals import BadFields, Conflict, FieldProblems, NotAllowed, NotSignedIn
from app.service.retries import REMEMBERED
from app.service.site import Site
from app.service.typed import name_key, read_name
from app.service.visitors import Visitor
from app.store import api_tokens, people, requests
from app.store.api_tokens import Access, ApiToken
from app.store.credentials import hash_of
from app.store.database import DatabaseAway
from app.store.people import Person

MOST_TOKENS = 20
ACCESS_NAMES: Mapping[Access, Phrase] = {
    "read": _("Read only"),
    "play": _("Play"),
    "run": _("Play and run games"),
}

_LEVELS = list(ACCESS_NAMES)
_RATE = rates.Rate("api token", 30, timedelta(hours=1))
_FORM_LIFE = REMEMBERED / 2
_SHOWN_AGAIN = timedelta(minutes=5)
_USE_NOTED_EVERY = timedelta(hours=1)


class Holder(NamedTuple):
    person: Person
    token: ApiToken

    @property
    def visitor(self) -> Visitor:
        """The holder at a table. A program that cannot play does not start their clock."""
        return Visitor(self.person, is_present=self.token.access != "read")


def new_form_id(site: Site) -> str:
    return f"{site.clock().date()} {secrets.token_hex(16)}"


def make(
    site: Site, person: Person, typed_name: str, access: str, typed_until: str, form_id: str = ""
) -> tuple[str, ApiToken]:
    """Make a token, and return its secret too. Raises `BadFields` or another `Refusal`.

    The same form twice makes one token, and for a few minutes gives the same secret again.
    """
    now = site.clock()
    if form_id < str((now - _FORM_LIFE).date()):
        # Its use may have been forgotten, and it would bring a revoked token back.
        form_id = new_form_id(site)
    asked = (person.id, form_id, typed_name, access, typed_until)
    secret = site.links.digest("api token", *asked).hex()[:48]
    with site.database.write() as tx:
        people.lock(tx, person.id)
        held = api_tokens.of_person(tx, person.id, now)
        if not requests.is_first(tx, site.links.tag("token form", *asked), now):
            for each in held:
                is_fresh = each.created_at and now - each.created_at < _SHOWN_AGAIN
                if each.hash == hash_of(secret) and is_fresh:
                    return secret, each
            raise Conflict(_("That form has made its token, which cannot be shown again."))
        problems, until = FieldProblems(), None
        with problems.checking("name"):
            name = read_name(typed_name)
            if any(name_key(each.name or "") == name_key(name) for each in held):
                raise Refusal(_("You have a token called {name} already.", name=name))
        with problems.checking("until"):
            until = read_expiry(typed_until, zone_of(person), now)
        problems.raise_any()
        if (level := next((each for each in _LEVELS if each == access), None)) is None:
            raise BadFields({"access": _("Choose what the token may do.")})
        if len(held) >= MOST_TOKENS:
            raise Conflict(_("You can have {most} tokens. Revoke one first.", most=MOST_TOKENS))
        rates.require(site, tx, _RATE, person.id)
        token = ApiToken(hash_of(secret), name, level, until, now)
        api_tokens.add(tx, person.id, token)
    return secret, token


def tokens_of(site: Site, person_id: str) -> list[ApiToken]:
    with site.database.read() as tx:
        return api_tokens.of_person(tx, person_id, site.clock())


def revoke(site: Site, person_id: str, token_hash: str) -> None:
    """Revoke one of the person's own tokens, if it is still there."""
    with site.database.write() as tx:
        if any(
            each.hash == token_hash for each in api_tokens.of_person(tx, person_id, site.clock())
        ):
            api_tokens.remove(tx, token_hash)


def holder(site: Site, secret: str, needed: Access) -> Holder:
    """Find whose token this is. Raises `NotSignedIn`, or `NotAllowed` if it may do too little."""
    found = result_of(start_check(site, secret, needed))
    if is_use_news(site, found):
        note_use(site, found)
    return found


def is_use_news(site: Site, found: Holder) -> bool:
    return found.token.used_at is None or site.clock() - found.token.used_at >= _USE_NOTED_EVERY


def note_use(site: Site, found: Holder) -> None:
    # Reading goes on while the database takes no writes.
    with suppress(DatabaseAway), site.database.write(waits_for_locks=False) as tx:
        api_tokens.note_use(tx, found.token.hash, site.clock())


def start_check(site: Site, secret: str, needed: Access) -> Future[Holder]:
    """Queue a token for `holder`'s check. All that wait share a query, and none is cached."""
    return site.queue_for(_check_all).submit((hash_of(secret), needed))


def _check_all(site: Site, asked: list[tuple[str, Access]]) -> list[Holder | Refusal]:
    hashes = {token_hash for token_hash, _needed in asked}
    with site.database.read() as tx:
        found = api_tokens.with_holders(tx, hashes, site.clock())
    return [_checked(found.get(token_hash), needed) for token_hash, needed in asked]


def _checked(found: tuple[ApiToken, Person] | None, needed: Access) -> Holder | Refusal:
    if found is None:
        return NotSignedIn(_("That token is unknown, has expired or has been revoked."))
    token, person = found
    if _LEVELS.index(token.access) < _LEVELS.index(needed):
        return NotAllowed(
            _(
                "This token is limited to “{has}”, and that takes “{needs}”. Make another token "
                "under My details.",
                has=ACCESS_NAMES[token.access],
                needs=ACCESS_NAMES[needed],
            )
        )
    return Holder(person, token)


def ended_among(site: Site, secrets: Collection[str]) -> set[str]:
    """Find the tokens that have expired or been revoked."""
    with site.database.read() as tx:
        return api_tokens.ended_among(tx, secrets, site.clock())
