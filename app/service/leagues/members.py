"""A league's members."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.leagues.access import locked_league
from app.service.permissions import require_league_master
from app.service.refusals import FieldProblems, NotFound
from app.service.site import Site
from app.service.starting.new_games import Guest
from app.service.typed import name_key, read_address, read_name
from app.store import league_lines, league_members, leagues, people, personal_data
from app.store.database import Tx
from app.store.league_members import Member
from app.store.people import Person

MOST_MEMBERS = 500


def members_of(site: Site, master: Person, league_id: str) -> list[Member]:
    """List a league's members with their addresses, for one of its game masters."""
    with site.database.read() as tx:
        require_league_master(tx, master, league_id)
        return league_members.of_league(tx, league_id)


def enrol(site: Site, master: Person, league_id: str, guests: Sequence[Guest]) -> None:
    """Add members, all or none. One without an address is in the standings, and in no round.

    Someone who is a member already stays as they are, but for an address that they lacked.
    """
    with locked_league(site, master, league_id) as (tx, _league):
        members = {
            name_key(member.name): member for member in league_members.of_league(tx, league_id)
        }
        addresses = {key: member.email or "" for key, member in members.items()}
        changed: dict[str, Guest] = {}
        for guest in guests:
            name, email = read_name(guest.name), _address_if_any(guest.email)
            known = addresses.get(key := name_key(name))
            if known is not None and email in ("", known):
                continue
            if known:
                raise _name_is_taken(name)
            if email and email in addresses.values():
                raise _address_is_taken(email)
            addresses[key], changed[key] = email, Guest(name, email)
            if len(addresses) > MOST_MEMBERS:
                raise too_many_members()
        # In order of address, so that two lists with the same new people cannot deadlock.
        for key, guest in sorted(changed.items(), key=lambda pair: pair[1].email):
            person_id = _person_id(tx, guest.name, guest.email)
            if key in members:
                league_members.save(tx, replace(members[key], person_id=person_id, is_playing=True))
            else:
                league_members.add(tx, league_id, guest.name, person_id, bool(person_id))


def change_member(
    site: Site, master: Person, league_id: str, member_id: str, guest: Guest, plays: bool
) -> None:
    """Change a member's name, address and whether they play. Raises `BadFields`."""
    with locked_league(site, master, league_id) as (tx, _league):
        members, problems = league_members.of_league(tx, league_id), FieldProblems()
        member = member_among(members, member_id)
        others = [other for other in members if other != member]
        with problems.checking("name"):
            name = read_name(guest.name)
            if any(name_key(other.name) == name_key(name) for other in others):
                raise _name_is_taken(name)
        with problems.checking("email"):
            email = _address_if_any(guest.email)
            if any(other.email == email for other in others):
                raise _address_is_taken(email)
            if plays and not email:
                raise Refusal(_("A member who plays needs an e-mail address."))
        problems.raise_any()
        person_id = _person_id(tx, name, email)
        if member.person_id and name != member.name:
            personal_data.remember_names(tx, member.person_id)
        league_members.save(tx, Member(member.id, name, person_id, plays))


def remove_member(site: Site, master: Person, league_id: str, member_id: str, heir_id: str) -> None:
    """Remove a member. One with points needs an heir: the same player under another name."""
    with locked_league(site, master, league_id) as (tx, _league):
        members, lines = (
            league_members.of_league(tx, league_id),
            league_lines.counting(tx, league_id),
        )
        member = member_among(members, member_id)
        booked = {line.source_id for line in lines if line.member_id == member.id}
        if booked and not heir_id:
            raise Refusal(_("{name} has points. Choose who gets them.", name=member.name))
        heir = member_among(members, heir_id) if booked else member
        if any(line.member_id == heir.id and line.source_id in booked for line in lines):
            raise Refusal(_("{names} played in the same game.", names=[member.name, heir.name]))
        league_members.remove(tx, member.id, heir.id)


def sync_member_names(site: Site, person_id: str) -> None:
    """Show a person's own name in each of their leagues where nobody else has it."""
    with site.database.read() as tx:
        theirs = leagues.of_person(tx, person_id)
    # One lock at a time: whoever holds a league's may be waiting for this person's.
    for league in theirs:
        with site.database.write() as tx:
            leagues.find(tx, league.id, lock=True)
            name, members = people.get(tx, person_id).name, league_members.of_league(tx, league.id)
            taken = {name_key(each.name) for each in members if each.person_id != person_id}
            for member in members:
                if member.person_id == person_id and name_key(name) not in taken:
                    league_members.save(tx, replace(member, name=name))


def member_among(members: Sequence[Member], member_id: str) -> Member:
    if member := next((each for each in members if each.id == member_id), None):
        return member
    raise NotFound(_("There is no such member."))


def too_many_members() -> Refusal:
    return Refusal(_("A league has at most {most} members.", most=MOST_MEMBERS))


def _address_if_any(typed: str) -> str:
    return read_address(typed) if typed.strip() else ""


def _person_id(tx: Tx, name: str, email: str) -> str | None:
    return people.find_or_add(tx, email, name).id if email else None


def _name_is_taken(name: str) -> Refusal:
    return Refusal(_("Two players are called {name}.", name=name))


def _address_is_taken(email: str) -> Refusal:
    return Refusal(_("{address} is a member already, under another name.", address=email))
