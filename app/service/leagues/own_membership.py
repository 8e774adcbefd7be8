"""What people can see and change about their own place in a league."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from app.engine.phrase import _
from app.service.permissions import no_such_league
from app.service.refusals import Conflict
from app.service.site import Site
from app.store import league_members, leagues
from app.store.database import Tx
from app.store.league_members import Member
from app.store.leagues import League
from app.store.people import Person


class Membership(NamedTuple):
    league: League
    member: Member | None = None
    has_asked: bool = False

    @property
    def is_member(self) -> bool:
        return self.member is not None and not self.member.has_left


def membership(site: Site, person: Person | None, league_id: str) -> Membership:
    with site.database.read() as tx:
        return _membership(tx, person, league_id)


def skip_round(
    site: Site, person: Person, league_id: str, skips: bool, number: int | None = None
) -> None:
    """Sit out the next round, or take that back. With `number`, it must be that round."""
    with _changing(site, person, league_id) as (league, member, _has_asked):
        if number not in (None, league.rounds + 1):
            raise Conflict(
                _("Round {number} has started already, so nothing was changed.", number=number)
            )
        if member is None or not member.is_playing:
            raise Conflict(_("You are not playing in this league’s rounds."))
        member.skips_round = skips


def leave(site: Site, person: Person, league_id: str) -> None:
    """Leave a league. Games under way go on, and results stay."""
    with _changing(site, person, league_id) as (_league, member, _has_asked):
        if member:
            member.leave()
    withdraw_request(site, person, league_id)


def withdraw_request(site: Site, person: Person, league_id: str) -> None:
    with site.database.write() as tx:
        _membership(tx, person, league_id, lock=True)
        league_members.remove_request(tx, league_id, person.id)


@contextmanager
def _changing(site: Site, person: Person, league_id: str) -> Iterator[Membership]:
    with site.database.write() as tx:
        own = _membership(tx, person, league_id, lock=True)
        yield own
        if own.member:
            league_members.save(tx, own.member)


def _membership(tx: Tx, person: Person | None, league_id: str, *, lock: bool = False) -> Membership:
    league = leagues.find(tx, league_id, lock=lock)
    if league is None:
        raise no_such_league()
    if person is None:
        return Membership(league)
    members, requests = (
        league_members.of_league(tx, league_id),
        league_members.requests(tx, league_id),
    )
    member = next((each for each in members if each.person_id == person.id), None)
    return Membership(league, member, any(each.person_id == person.id for each in requests))
