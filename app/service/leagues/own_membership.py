"""What people can see and change about their own place in a league."""

from typing import NamedTuple

from app.engine.phrase import _
from app.service.permissions import require_league
from app.service.refusals import Conflict
from app.service.site import Site
from app.store import league_members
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
    with site.database.write() as tx:
        league, member, _has_asked = _membership(tx, person, league_id, lock=True)
        if number not in (None, league.rounds + 1):
            raise Conflict(
                _("Round {number} has started already, so nothing was changed.", number=number)
            )
        if member is None or not member.is_playing:
            raise Conflict(_("You are not playing in this league’s rounds."))
        member.skips_round = skips
        league_members.save(tx, member)


def leave(site: Site, person: Person, league_id: str) -> None:
    """Leave a league. Games under way go on, and results stay."""
    with site.database.write() as tx:
        if member := _membership(tx, person, league_id, lock=True).member:
            member.leave()
            league_members.save(tx, member)
        league_members.remove_request(tx, league_id, person.id)


def withdraw_request(site: Site, person: Person, league_id: str) -> None:
    with site.database.write() as tx:
        require_league(tx, league_id, lock=True)
        league_members.remove_request(tx, league_id, person.id)


def _membership(tx: Tx, person: Person | None, league_id: str, *, lock: bool = False) -> Membership:
    league = require_league(tx, league_id, lock=lock)
    if person is None:
        return Membership(league)
    members = league_members.of_league(tx, league_id)
    requests = league_members.requests(tx, league_id)
    member = next((each for each in members if each.person_id == person.id), None)
    return Membership(league, member, any(each.person_id == person.id for each in requests))
