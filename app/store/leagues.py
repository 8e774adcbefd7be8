"""Leagues, their game masters and members, and the lines that their standings add up."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import delete, exists, insert, select, update

from app.game_settings import GameSettings
from app.store.database import Tx, upsert
from app.store.ids import is_id, new_id
from app.store.people import Person
from app.store.tables import games, league_lines, league_masters, league_members, leagues, people


@dataclass(frozen=True)
class League:
    id: str
    name: str
    points_name: str
    """Empty for the usual name in the reader's language."""
    points_table: Sequence[Sequence[float]]
    """Rows of points by rank. A row serves games with as many players as it has numbers."""
    defaults: Mapping[str, Any]
    rounds: int
    created_at: datetime

    @property
    def game_settings(self) -> GameSettings:
        """The settings of its next games."""
        return GameSettings(**GameSettings(**self.defaults).for_next_game())


@dataclass
class Member:
    id: str
    name: str
    person_id: str | None
    is_playing: bool
    """Whether the next round seats them."""
    email: str | None = field(default=None, repr=False)


class PointsLine(NamedTuple):
    member_id: str
    source: Literal["game", "import", "correction"]
    source_id: str
    """The game's id, or what else makes it count once."""
    title: str
    """For a correction, its reason."""
    at: datetime
    points: float
    score: float | None = None
    rank: int | None = None


def add(tx: Tx, league: League) -> bool:
    """Store a new league. Returns False if a league has that id already."""
    statement = upsert(tx, leagues).on_conflict_do_nothing().returning(leagues.c.id)
    return tx.execute(statement, asdict(league)).first() is not None


def find(tx: Tx, league_id: str, *, lock: bool = False) -> League | None:
    """Fetch a league. With `lock`, others who change it wait until the transaction ends."""
    if not is_id(league_id):
        return None
    query = select(leagues).where(leagues.c.id == league_id)
    row = tx.execute(query.with_for_update(key_share=True) if lock else query).first()
    return League(*row) if row else None


def save(tx: Tx, league: League) -> None:
    """Store a league that was found with `lock`, and changed."""
    tx.execute(update(leagues).where(leagues.c.id == league.id).values(asdict(league)))


def of_person(tx: Tx, person_id: str) -> list[League]:
    """The leagues that the person runs or is a member of, newest first."""
    run = select(league_masters.c.league_id).where(league_masters.c.person_id == person_id)
    joined = select(league_members.c.league_id).where(league_members.c.person_id == person_id)
    query = select(leagues).where(leagues.c.id.in_(run.union(joined)))
    return [League(*row) for row in tx.execute(query.order_by(leagues.c.created_at.desc()))]


def masters(tx: Tx, league_id: str) -> list[Person]:
    query = select(people).join(league_masters).where(league_masters.c.league_id == league_id)
    return [Person(*row) for row in tx.execute(query.order_by(people.c.name))]


def is_master(tx: Tx, league_id: str, person_id: str) -> bool:
    named = (league_masters.c.league_id == league_id) & (league_masters.c.person_id == person_id)
    return bool(tx.scalar(select(exists().where(named))))


def add_master(tx: Tx, league_id: str, person_id: str) -> None:
    values = {"league_id": league_id, "person_id": person_id}
    tx.execute(upsert(tx, league_masters).on_conflict_do_nothing(), values)


def remove_master(tx: Tx, league_id: str, person_id: str, heir_id: str) -> None:
    """Remove a game master, and give the league's games that they started to the heir."""
    theirs = (games.c.league_id == league_id) & (games.c.master_id == person_id)
    tx.execute(update(games).where(theirs).values(master_id=heir_id))
    named = (league_masters.c.league_id == league_id) & (league_masters.c.person_id == person_id)
    tx.execute(delete(league_masters).where(named))


def members(tx: Tx, league_id: str) -> list[Member]:
    own = league_members.c
    query = select(own.id, own.name, own.person_id, own.is_playing, people.c.email)
    query = query.select_from(league_members.outerjoin(people)).where(own.league_id == league_id)
    return sorted((Member(*row) for row in tx.execute(query)), key=lambda m: m.name.casefold())


def add_member(
    tx: Tx, league_id: str, name: str, person_id: str | None, is_playing: bool
) -> Member:
    member = Member(new_id(), name, person_id, is_playing)
    values = {"name": name, "person_id": person_id, "is_playing": is_playing}
    tx.execute(insert(league_members), {"id": member.id, "league_id": league_id, **values})
    return member


def save_member(tx: Tx, member: Member) -> None:
    values = {"name": member.name, "person_id": member.person_id, "is_playing": member.is_playing}
    tx.execute(update(league_members).where(league_members.c.id == member.id).values(values))


def remove_member(tx: Tx, member_id: str, heir_id: str) -> None:
    theirs = league_lines.c.member_id == member_id
    tx.execute(update(league_lines).where(theirs).values(member_id=heir_id))
    tx.execute(delete(league_members).where(league_members.c.id == member_id))


def lines(tx: Tx, league_id: str) -> list[PointsLine]:
    """A league's booked points, oldest first."""
    query = select(*(league_lines.c[name] for name in PointsLine._fields))
    query = query.where(league_lines.c.league_id == league_id).order_by(league_lines.c.id)
    return [PointsLine(*row) for row in tx.execute(query)]


def is_booked(tx: Tx, league_id: str, source_id: str) -> bool:
    named = (league_lines.c.league_id == league_id) & (league_lines.c.source_id == source_id)
    return bool(tx.scalar(select(exists().where(named))))


def book(tx: Tx, league_id: str, new: Sequence[PointsLine]) -> None:
    """Book points. A line that is there already is left as it is."""
    if new:
        rows = [{"league_id": league_id, **line._asdict()} for line in new]
        tx.execute(upsert(tx, league_lines).on_conflict_do_nothing(), rows)
