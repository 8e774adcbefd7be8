"""A league's members, and the people who have asked to become one."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from app.store.database import Tx, upsert
from app.store.ids import new_id
from app.store.tables import league_lines, league_members, league_requests, people


@dataclass
class Member:
    id: str
    name: str
    person_id: str | None
    is_playing: bool
    """Whether rounds seat them."""
    skips_round: bool = False
    """Whether they sit out the next round, and play again after it."""
    has_left: bool = False
    former_people: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Whom it stood for before its address was changed, each with the time of that change."""
    # From their person, if they have one.
    email: str | None = field(default=None, repr=False)
    wants_mail: bool | None = None
    is_invitable: bool | None = None

    def leave(self) -> None:
        self.has_left, self.is_playing, self.skips_round = True, False, False

    def pass_to(self, person_id: str | None, now: datetime) -> None:
        """Give it another person. The former one's seats go on earning for it."""
        if self.person_id not in (None, person_id):
            self.former_people = {**self.former_people, self.person_id: now.isoformat()}
        self.person_id = person_id


class JoinRequest(NamedTuple):
    person_id: str
    name: str
    at: datetime
    email: str


_COLUMNS = [each.name for each in fields(Member) if each.name in league_members.c]


def of_league(tx: Tx, league_id: str) -> list[Member]:
    of_person = (*people.c["email", "wants_mail"], people.c.wants_invitations.label("is_invitable"))
    query = select(*(league_members.c[name] for name in _COLUMNS), *of_person)
    query = query.select_from(league_members.outerjoin(people))
    rows = tx.execute(query.where(league_members.c.league_id == league_id))
    return sorted(
        (Member(**row._asdict()) for row in rows), key=lambda member: member.name.casefold()
    )


def add(tx: Tx, league_id: str, name: str, person_id: str | None, is_playing: bool) -> Member:
    member = Member(new_id(), name, person_id, is_playing)
    tx.execute(insert(league_members), {"league_id": league_id, **_row(member)})
    return member


def save(tx: Tx, member: Member) -> None:
    tx.execute(update(league_members).where(league_members.c.id == member.id).values(_row(member)))


def remove(tx: Tx, member_id: str, heir_id: str) -> None:
    theirs = league_lines.c.member_id == member_id
    tx.execute(update(league_lines).where(theirs).values(member_id=heir_id))
    tx.execute(delete(league_members).where(league_members.c.id == member_id))


def end_skipping(tx: Tx, league_id: str) -> None:
    skipping = (league_members.c.league_id == league_id) & league_members.c.skips_round
    tx.execute(update(league_members).where(skipping).values(skips_round=False))


def by_person(members: Sequence[Member], game_made_at: datetime) -> dict[str, Member]:
    """Map the people who may sit in a game that was made then to their members."""
    former = {
        person_id: member
        for member in members
        for person_id, until in member.former_people.items()
        if game_made_at <= datetime.fromisoformat(until)
    }
    return former | {member.person_id: member for member in members if member.person_id}


def requests(tx: Tx, league_id: str) -> list[JoinRequest]:
    """List the requests to join that wait for an answer, oldest first."""
    query = select(*league_requests.c["person_id", "name", "at"], people.c.email).join(people)
    query = query.where(league_requests.c.league_id == league_id)
    return [
        JoinRequest(**row._asdict())
        for row in tx.execute(query.order_by("at", league_requests.c.name))
    ]


def save_request(tx: Tx, league_id: str, person_id: str, name: str, now: datetime) -> None:
    statement = upsert(tx, league_requests).on_conflict_do_update(
        index_elements=["league_id", "person_id"], set_={"name": name}
    )
    tx.execute(statement, {"league_id": league_id, "person_id": person_id, "name": name, "at": now})


def remove_request(tx: Tx, league_id: str, person_id: str) -> None:
    own = league_requests.c
    tx.execute(
        delete(league_requests).where(own.league_id == league_id, own.person_id == person_id)
    )


def _row(member: Member) -> dict[str, object]:
    return {name: value for name, value in asdict(member).items() if name in _COLUMNS}
