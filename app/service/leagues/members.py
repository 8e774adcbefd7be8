"""A league's members."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.leagues.access import locked_league
from app.service.leagues.public_text import public_name
from app.service.permissions import require_league_master
from app.service.refusals import BadFields, FieldProblems, NotFound
from app.service.site import Site
from app.service.starting.new_games import Guest
from app.service.typed import name_key, read_address, read_name
from app.store import (
    games,
    league_games,
    league_lines,
    league_members,
    leagues,
    people,
    personal_data,
)
from app.store.database import Tx
from app.store.games import ENDED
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
                league_members.save(
                    tx,
                    replace(
                        members[key], person_id=person_id, is_playing=not members[key].has_left
                    ),
                )
            else:
                league_members.add(tx, league_id, guest.name, person_id, bool(person_id))


def change_member(
    site: Site,
    master: Person,
    league_id: str,
    member_id: str,
    *,
    name: str | None = None,
    email: str | None = None,
    is_playing: bool | None = None,
    skips_round: bool | None = None,
) -> Member:
    """Change the details that are given, and return the member. Raises `BadFields`."""
    with locked_league(site, master, league_id) as (tx, _league):
        members, problems = league_members.of_league(tx, league_id), FieldProblems()
        member = member_among(members, member_id)
        others = [other for other in members if other != member]
        plays = member.is_playing if is_playing is None else is_playing
        if skips_round and is_playing is None and not plays:
            raise BadFields({"skips_round": _("This member plays in no round.")})
        skips_round = member.skips_round if skips_round is None else skips_round
        name = member.name if name is None else name
        email = (member.email or "") if email is None else email
        with problems.checking("name"):
            name = name if name == member.name else public_name(name)
            if any(name_key(other.name) == name_key(name) for other in others):
                raise _name_is_taken(name)
        with problems.checking("email"):
            email = _address_if_any(email)
            if any(other.email == email for other in others):
                raise _address_is_taken(email)
            if plays and not email:
                raise Refusal(_("A member who plays needs an e-mail address."))
        problems.raise_any()
        person_id = _person_id(tx, name, email)
        if member.person_id and name != member.name:
            personal_data.remember_names(tx, member.person_id)
        member.pass_to(person_id, site.clock())
        member.name, member.is_playing, member.skips_round = name, plays, plays and skips_round
        member.has_left &= not plays
        league_members.save(tx, member)
    return replace(member, email=email or None)


def remove_member(site: Site, master: Person, league_id: str, member_id: str, heir_id: str) -> None:
    """Remove a member, or merge them into an heir: the same player under another name.

    Without an heir, one who has results or a seat keeps them, and is marked as having left.
    """
    with locked_league(site, master, league_id) as (tx, _league):
        members = league_members.of_league(tx, league_id)
        member, parts = member_among(members, member_id), _parts_taken(tx, league_id, members)
        if heir_id:
            heir = member_among(members, heir_id)
            if heir is member or parts[member.id] & parts[heir.id]:
                raise Refusal(_("{names} played in the same game.", names=[member.name, heir.name]))
            _merge(tx, member, heir, site.clock())
        elif parts[member.id]:
            member.leave()
            league_members.save(tx, member)
        else:
            league_members.remove(tx, member.id, member.id)


def _parts_taken(tx: Tx, league_id: str, members: Sequence[Member]) -> dict[str, set[str]]:
    """Collect for each member the ids of their bookings, and of their games that have not ended."""
    parts: dict[str, set[str]] = {member.id: set() for member in members}
    for line in league_lines.of_league(tx, league_id):
        parts[line.member_id].add(line.source_id)
    seats = league_games.seats_of(tx, league_id)
    for game in (each for each in games.of_league(tx, league_id) if each.status not in ENDED):
        known = league_members.by_person(members, game.created_at)
        for seat in seats[game.id]:
            if seat.person_id in known:
                parts[known[seat.person_id].id].add(game.id)
    return parts


def _merge(tx: Tx, member: Member, heir: Member, now: datetime) -> None:
    """Give the heir the member's points and seats, and their address if the heir has none."""
    merged = heir
    if heir.person_id:
        member.pass_to(None, now)
    elif member.person_id:
        personal_data.remember_names(tx, member.person_id)
        merged = replace(member, id=heir.id, name=heir.name)
    merged.former_people = {**heir.former_people, **member.former_people}
    league_members.remove(tx, member.id, heir.id)
    league_members.save(tx, merged)


def sync_member_names(site: Site, person_id: str) -> None:
    """Show a person's own name in each of their leagues where nobody else has it."""
    with site.database.read() as tx:
        theirs = leagues.of_person(tx, person_id, also_left=True)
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
