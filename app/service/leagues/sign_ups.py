"""Asking to join a league, and a game master's answer."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service import rates
from app.service.leagues.access import locked_league
from app.service.leagues.members import MOST_MEMBERS, too_many_members
from app.service.leagues.public_text import public_name
from app.service.notices import league_mails
from app.service.permissions import require_active, require_league, require_league_master
from app.service.refusals import Conflict, about_field
from app.service.site import Site
from app.service.typed import name_key
from app.store import league_members, leagues, outbox, people
from app.store.database import Tx
from app.store.league_members import JoinRequest, Member
from app.store.people import Person

_REQUESTS = rates.Rate("join request", 5, timedelta(hours=1))
# Further requests wait on the league's page, without a mail.
_MAILED = rates.Rate("join request mail", 10, timedelta(hours=1))


class Applicant(NamedTuple):
    request: JoinRequest
    member: Member | None
    """The member who they are or would become, with that member's results."""


def ask_to_join(site: Site, person: Person, league_id: str, typed_name: str) -> None:
    """Ask to join, or to play again. Being signed in confirms the address."""
    with site.database.write() as tx:
        league = require_league(tx, league_id, lock=True)
        members = league_members.of_league(tx, league_id)
        own = next((each for each in members if each.person_id == person.id), None)
        if own and own.is_playing:
            return
        if (own is None or own.has_left) and not league.is_open_to_join:
            raise _no_new_members()
        require_active(league)
        if people.lock(tx, person.id).email is None:
            raise Conflict(_("A member who plays needs an e-mail address."))
        with about_field("name"):
            name = own.name if own else public_name(typed_name)
            _member_meant(members, person.id, name)
        waiting = {each.person_id for each in league_members.requests(tx, league_id)}
        if person.id not in waiting:
            if len(waiting) >= MOST_MEMBERS:
                raise _no_new_members()
            rates.require(site, tx, _REQUESTS, person.id)
            _tell_masters(site, tx, league_id, person.id)
        league_members.save_request(tx, league_id, person.id, name, site.clock())
        with people.changing(tx, person.id) as changed:
            changed.name = changed.name or name
    site.mail_waiting.set()


def applicants(site: Site, master: Person, league_id: str) -> list[Applicant]:
    with site.database.read() as tx:
        require_league_master(tx, master, league_id)
        requests = league_members.requests(tx, league_id)
        members = league_members.of_league(tx, league_id) if requests else []
    own = {each.person_id: each for each in members}
    free = {name_key(each.name): each for each in members if each.person_id is None}
    return [
        Applicant(each, own.get(each.person_id) or free.get(name_key(each.name)))
        for each in requests
    ]


def answer(
    site: Site, master: Person, league_id: str, person_id: str, *, admit: bool, name: str = ""
) -> None:
    """Admit someone, under `name` if it is given, or decline. Either way they get a mail."""
    with locked_league(site, master, league_id) as (tx, _league):
        asked = {each.person_id: each for each in league_members.requests(tx, league_id)}
        members = league_members.of_league(tx, league_id)
        if person_id not in asked:
            if admit == any(each.person_id == person_id and each.is_playing for each in members):
                return  # A double tap.
            raise Conflict(_("That request has been answered or withdrawn meanwhile."))
        if admit:
            if all(each.person_id != person_id for each in members):
                name = public_name(name or asked[person_id].name)
            if member := _member_meant(members, person_id, name):
                back = replace(member, person_id=person_id, is_playing=True, has_left=False)
                league_members.save(tx, back)
            elif len(members) >= MOST_MEMBERS:
                raise too_many_members()
            else:
                league_members.add(tx, league_id, name, person_id, is_playing=True)
        league_members.remove_request(tx, league_id, person_id)
        notice = league_mails.join_answer.to(person_id, league_id=league_id, is_admitted=admit)
        outbox.queue(tx, [notice], site.clock())
    site.mail_waiting.set()


def _tell_masters(site: Site, tx: Tx, league_id: str, person_id: str) -> None:
    if rates.allows(site, tx, _MAILED, league_id):
        about = {"league_id": league_id, "applicant": person_id}
        masters = leagues.masters(tx, league_id)
        notices = [league_mails.join_request.to(each.id, **about) for each in masters]
        outbox.queue(tx, notices, site.clock())


def _member_meant(members: Sequence[Member], person_id: str, name: str) -> Member | None:
    """Find the person's member, or one of that name without an address. Refuses a name in use."""
    if own := next((each for each in members if each.person_id == person_id), None):
        return own
    namesake = next((each for each in members if name_key(each.name) == name_key(name)), None)
    if namesake and namesake.person_id:
        raise Refusal(
            _("A member is called {name} already. Add a surname or a letter.", name=namesake.name)
        )
    return namesake


def _no_new_members() -> Conflict:
    return Conflict(_("This league takes no new members just now."))
