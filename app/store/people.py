"""People: players, game masters and the operator."""

from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.exc import IntegrityError

from app.language import Language
from app.store.database import Tx, upsert
from app.store.ids import new_id
from app.store.tables import games, league_masters, people, seats

_OPERATOR_ID = "operator"
_GET = select(people).where(people.c.id == bindparam("id"))


class AddressTaken(Exception):
    """The transaction cannot go on after this."""


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    email: str | None
    name: str
    language: Language | None
    """The person's own choice, which goes before what a game master chose for them."""
    timezone: str | None
    is_game_master: bool
    is_operator: bool
    quiet_from: time | None
    quiet_until: time | None
    wants_mail: bool
    """About games. What they ask for, such as a sign-in link, is sent regardless."""
    wants_invitations: bool
    bounced_at: datetime | None
    ntfy_url: str | None = field(repr=False)
    calendar_key: str | None = field(repr=False)


def get(tx: Tx, person_id: str) -> Person:
    return Person(*tx.execute(_GET, {"id": person_id}).one())


def with_id(tx: Tx, person_id: str) -> Person | None:
    row = tx.execute(_GET, {"id": person_id}).first()
    return Person(*row) if row else None


def lock(tx: Tx, person_id: str) -> Person:
    """The person as they are now, and as they stay until the transaction ends."""
    query = select(people).where(people.c.id == person_id).with_for_update(key_share=True)
    return Person(*tx.execute(query).one())


def find(tx: Tx, email: str) -> Person | None:
    row = tx.execute(select(people).where(people.c.email == email)).first()
    return Person(*row) if row else None


def find_or_add(tx: Tx, email: str, name: str) -> Person:
    _add_if_new(tx, id=new_id(), email=email, name=name, is_game_master=False, is_operator=False)
    return Person(*tx.execute(select(people).where(people.c.email == email)).one())


def operator(tx: Tx) -> Person:
    """Whoever has the console. They need no address."""
    if row := tx.execute(select(people).where(people.c.is_operator)).first():
        return Person(*row)
    _add_if_new(tx, id=_OPERATOR_ID, name="", is_game_master=True, is_operator=True)
    change(tx, _OPERATOR_ID, name="Operator", is_game_master=True, is_operator=True)
    return get(tx, _OPERATOR_ID)


def hand_over_office(tx: Tx, operator_id: str, heir_id: str) -> None:
    """The operator turns out to be someone who plays here already."""
    change(tx, operator_id, is_operator=False, is_game_master=False)
    change(tx, heir_id, is_operator=True, is_game_master=True)
    tx.execute(update(games).where(games.c.master_id == operator_id).values(master_id=heir_id))
    practised = select(games.c.id).where(games.c.is_practice)
    own_seats = (seats.c.person_id == operator_id) & seats.c.game_id.in_(practised)
    tx.execute(update(seats).where(own_seats).values(person_id=heir_id))
    run = select(league_masters.c.league_id).where(league_masters.c.person_id == operator_id)
    for league_id in tx.scalars(run).all():
        values = {"league_id": league_id, "person_id": heir_id}
        tx.execute(upsert(tx, league_masters).on_conflict_do_nothing(), values)
    tx.execute(delete(league_masters).where(league_masters.c.person_id == operator_id))


def named_game_masters(tx: Tx) -> list[Person]:
    """Apart from the operator."""
    named = people.c.is_game_master & ~people.c.is_operator
    return [Person(*row) for row in tx.execute(select(people).where(named).order_by("email"))]


def change(tx: Tx, person_id: str, **values: Any) -> None:
    tx.execute(update(people).where(people.c.id == person_id).values(values))


def change_address(tx: Tx, person_id: str, email: str) -> None:
    try:
        change(tx, person_id, email=email, bounced_at=None)
    except IntegrityError:
        raise AddressTaken from None


def _add_if_new(tx: Tx, **values: Any) -> None:
    tx.execute(upsert(tx, people).values(values).on_conflict_do_nothing())
