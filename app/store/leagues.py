"""Leagues, their seasons and their game masters."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import delete, exists, insert, select, update

from app.engine.phrase import Phrase, _
from app.game_settings import GameSettings
from app.store.database import Tx, upsert
from app.store.ids import is_id
from app.store.people import Person
from app.store.tables import games, league_masters, league_members, league_seasons, leagues, people

TieBreak = Literal["wins", "head_to_head", "score_share"]


class Season(NamedTuple):
    number: int
    name: str
    """Empty if it goes by its number."""
    rounds: int
    ends_in_final: bool
    """Whether its latest round is a final."""
    tie_breaks: Sequence[TieBreak]
    best_of: int | None
    """How many of a member's games count, if not all."""
    closed_at: datetime | None = None
    member_ids: Sequence[str] = ()
    """Who was in its standings when it was closed."""
    request: str = ""
    """What keeps the request that closed it from closing another."""

    @property
    def title(self) -> str | Phrase:
        return self.name or _("Season {number}", number=str(self.number))


@dataclass(frozen=True)
class League:
    """A league, with the figures of its open season. Each field is a column of `leagues`."""

    id: str
    name: str
    points_name: str
    """Empty for the usual name in the reader's language."""
    points_table: Sequence[Sequence[float]]
    """Rows of points by rank. A row serves games with as many players as it has numbers."""
    defaults: Mapping[str, Any]
    rounds: int
    created_at: datetime
    season: int = 1
    season_name: str = ""
    ends_in_final: bool = False
    tie_breaks: Sequence[TieBreak] = ()
    takes_sign_ups: bool = True
    best_of: int | None = None
    archived_at: datetime | None = None

    @property
    def game_settings(self) -> GameSettings:
        """The settings of its next games."""
        return GameSettings(**GameSettings(**self.defaults).for_next_game())

    @property
    def is_open_to_join(self) -> bool:
        return self.takes_sign_ups and not self.archived_at

    @property
    def open_season(self) -> Season:
        ranking = (self.ends_in_final, self.tie_breaks, self.best_of)
        return Season(self.season, self.season_name, self.rounds, *ranking)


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


def of_person(tx: Tx, person_id: str, *, also_left: bool = False) -> list[League]:
    """The leagues that the person runs or is a member of, newest first."""
    run = select(league_masters.c.league_id).where(league_masters.c.person_id == person_id)
    members = league_members.c
    joined = select(members.league_id).where(members.person_id == person_id)
    joined = joined if also_left else joined.where(~members.has_left)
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


def closed_seasons(tx: Tx, league_id: str) -> list[Season]:
    """List a league's closed seasons, oldest first."""
    query = select(*(league_seasons.c[name] for name in Season._fields))
    query = query.where(league_seasons.c.league_id == league_id).order_by("number")
    return [Season(*row) for row in tx.execute(query)]


def add_closed_season(tx: Tx, league_id: str, season: Season) -> None:
    tx.execute(insert(league_seasons), {"league_id": league_id, **season._asdict()})
