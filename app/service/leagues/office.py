"""Founding a league, and what its game masters keep up to date."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.games import GAMES, find_rules
from app.language import Language
from app.service import plans
from app.service.leagues.points import PointsTable, check_points, check_table
from app.service.people import is_game_master, require_game_master
from app.service.refusals import FieldProblems, NotAllowed, NotFound
from app.service.site import Site
from app.service.typed import LONGEST_TITLE, name_key, one_line, read_address, read_name
from app.store import leagues, people
from app.store.database import Tx
from app.store.ids import id_from, new_id
from app.store.leagues import League, Line, Member
from app.store.people import Person

MOST_MEMBERS = 500
LONGEST_POINTS_NAME = 20
LONGEST_REASON = 300


@dataclass(frozen=True)
class Defaults:
    """For the games of a league's rounds."""

    game: str = next(iter(GAMES))
    language: Language = "en"
    timezone: str = plans.DEFAULT_TIMEZONE
    turn_limit_seconds: float = plans.DEFAULT_TURN_LIMIT.total_seconds()
    round_limit: int | None = None
    missed_limit: int = plans.DEFAULT_MISSED_LIMIT
    options: Mapping[str, Any] = field(default_factory=dict)

    def wish(self, players: Sequence[plans.Guest]) -> plans.Wish:
        return plans.Wish(
            game=self.game,
            players=players,
            language=self.language,
            timezone=self.timezone,
            turn_limit=timedelta(seconds=self.turn_limit_seconds),
            round_limit=self.round_limit,
            missed_limit=self.missed_limit,
            options=self.options,
        )


@dataclass(frozen=True)
class Charter:
    name: str
    points_name: str = ""
    points_table: PointsTable = ()
    defaults: Defaults = field(default_factory=Defaults)


def found(site: Site, master: Person, charter: Charter, request: str = "") -> str:
    """Returns the league's id. The same `request` twice makes one league."""
    require_game_master(site, master)
    league_id = id_from(site.links.digest("league", master.id, request)) if request else new_id()
    league = League(id=league_id, rounds=0, created_at=site.clock(), **_checked(site, charter))
    with site.database.write() as tx:
        if leagues.add(tx, league):
            leagues.add_master(tx, league_id, master.id)
    return league_id


def amend(site: Site, master: Person, league_id: str, charter: Charter) -> None:
    """Points that are booked stay as they are."""
    with running(site, master, league_id) as (tx, _league):
        leagues.change(tx, league_id, **_checked(site, charter))


def enrol(site: Site, master: Person, league_id: str, guests: Sequence[plans.Guest]) -> None:
    """All or none. A member without an address is in the standings, and in no round."""
    with running(site, master, league_id) as (tx, _league):
        for guest in guests:
            members = leagues.members(tx, league_id)
            same = [each for each in members if name_key(each.name) == name_key(guest.name)]
            if not same and len(members) >= MOST_MEMBERS:
                raise too_many_members()
            member = same[0] if same else leagues.add_member(tx, league_id, "", None, False)
            if member.email and guest.email and member.email != read_address(guest.email):
                raise Refusal(_("Two players are called {name}.", name=member.name))
            _describe(tx, members, member, guest.name, guest.email or member.email or "", True)


def change_member(
    site: Site, master: Person, league_id: str, member_id: str, guest: plans.Guest, plays: bool
) -> None:
    with running(site, master, league_id) as (tx, _league):
        members = leagues.members(tx, league_id)
        _describe(tx, members, _member(members, member_id), guest.name, guest.email, plays)


def appoint(site: Site, master: Person, league_id: str, typed_address: str) -> None:
    """Who runs a league can start its games, so they must be a game master of the site."""
    with running(site, master, league_id) as (tx, _league):
        email = read_address(typed_address)
        person = people.find_or_add(tx, email, email.partition("@")[0])
        if not is_game_master(site, person):
            raise Refusal(_("{address} is no game master here. Ask the operator.", address=email))
        leagues.add_master(tx, league_id, person.id)


def dismiss(site: Site, master: Person, league_id: str, person_id: str) -> None:
    with running(site, master, league_id) as (tx, _league):
        others = [each for each in leagues.masters(tx, league_id) if each.id != person_id]
        if not others:
            raise Refusal(_("A league needs at least one game master."))
        if person_id.isalnum():
            leagues.remove_master(tx, league_id, person_id)


def correct(
    site: Site,
    master: Person,
    league_id: str,
    member_name: str,
    points: float,
    typed_reason: str,
    request: str = "",
) -> None:
    """A new line; no old one changes. The same `request` twice books once."""
    with running(site, master, league_id) as (tx, _league):
        problems = FieldProblems()
        members = {name_key(each.name): each for each in leagues.members(tx, league_id)}
        with problems.checking("member"):
            if name_key(member_name) not in members:
                raise Refusal(_("There is no such member."))
        with problems.checking("points"):
            check_points(points)
        with problems.checking("reason"):
            if not (reason := one_line(typed_reason, LONGEST_REASON)):
                raise Refusal(_("Give a reason: everyone can read it in the log."))
        problems.raise_any()
        source_id = site.links.tag("correction", request) if request else new_id()
        line = Line(
            members[name_key(member_name)].id, "correction", source_id, reason, site.clock(), points
        )
        leagues.book(tx, league_id, [line])


@contextmanager
def running(site: Site, master: Person, league_id: str) -> Iterator[tuple[Tx, League]]:
    """A transaction on a league that this person runs. A refusal undoes all of it."""
    with site.database.write() as tx:
        yield tx, require_league_master(tx, master, league_id, lock=True)


def require_league_master(tx: Tx, master: Person, league_id: str, *, lock: bool = False) -> League:
    league = leagues.find(tx, league_id, lock=lock)
    if league is None:
        raise no_such_league()
    if not leagues.is_master(tx, league_id, master.id):
        raise NotAllowed(_("Only this league’s game masters can do that."))
    return league


def no_such_league() -> NotFound:
    return NotFound(_("There is no such league."))


def too_many_members() -> Refusal:
    return Refusal(_("A league has at most {most} members.", most=MOST_MEMBERS))


def _checked(site: Site, charter: Charter) -> dict[str, Any]:
    problems = FieldProblems()
    with problems.checking("name"):
        if not (name := one_line(charter.name, LONGEST_TITLE)):
            raise Refusal(_("A name is needed."))
    with problems.checking("points_name"):
        points_name = one_line(charter.points_name, LONGEST_POINTS_NAME)
    with problems.checking("points_table"):
        check_table(charter.points_table)
    players = 0
    with problems.checking("game"):
        players = find_rules(charter.defaults.game).player_counts[0]
    trial = charter.defaults.wish([plans.Guest(computer="easy")] * players)
    plan = plans.check(trial, site.clock(), problems)
    return {
        "name": name,
        "points_name": points_name,
        "points_table": [list(row) for row in charter.points_table],
        "defaults": vars(charter.defaults) | {"timezone": plan.zone.key, "options": plan.options},
    }


def _member(members: Sequence[Member], member_id: str) -> Member:
    if member := next((each for each in members if each.id == member_id), None):
        return member
    raise NotFound(_("There is no such member."))


def _describe(
    tx: Tx, members: Sequence[Member], member: Member, name: str, email: str, plays: bool
) -> None:
    others = [other for other in members if other.id != member.id]
    name, email = read_name(name), read_address(email) if email.strip() else ""
    if any(name_key(other.name) == name_key(name) for other in others):
        raise Refusal(_("Two players are called {name}.", name=name))
    if any(other.email == email for other in others):
        raise Refusal(_("{address} is a member already, under another name.", address=email))
    person_id = people.find_or_add(tx, email, name).id if email else None
    leagues.change_member(
        tx, member.id, name=name, person_id=person_id, is_playing=plays and bool(email)
    )
