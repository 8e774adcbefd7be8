"""People: players, game masters and the operator."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime, time
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.exc import IntegrityError

from app.engine.rules import Level
from app.language import Language
from app.store import tables as t
from app.store.database import Tx, upsert
from app.store.ids import new_id
from app.store.prepared import Prepared
from app.store.tables import people

OPERATOR_NAME = "Operator"
_OPERATOR_ID = "operator"
_OPERATORS_DEFAULTS = {
    "name": OPERATOR_NAME,
    **dict.fromkeys(("language", "timezone", "quiet_from", "quiet_until")),
    **dict.fromkeys(("holiday_from", "holiday_until", "holiday_level", "holiday_waits")),
    **dict.fromkeys(("wants_mail", "wants_invitations"), True),
}
_GET = Prepared(select(people).where(people.c.id == bindparam("id")))


class AddressTaken(Exception):
    """Someone else has that address. The transaction cannot go on after this."""


class Holiday(NamedTuple):
    start: datetime
    end: datetime
    level: Level
    waits: bool
    """Whether the computer stands in only once a table has waited all it can."""

    @property
    def key(self) -> str:
        """A text that changes when the holiday does."""
        return f"{self.start.timestamp():.0f} {self.end.timestamp():.0f} {self.level} {self.waits}"

    def is_version_of(self, key: str | None) -> bool:
        """Whether that key is of this holiday, perhaps before its end or its terms were changed."""
        return (key or "").partition(" ")[0] == self.key.partition(" ")[0]


@dataclass(slots=True)
class Person:
    id: str
    email: str | None
    name: str
    """Empty until someone types one. It is never made from the address, which is private."""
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
    calendar_key: str | None = field(repr=False)
    holiday_from: datetime | None
    holiday_until: datetime | None
    holiday_level: Level | None
    holiday_waits: bool | None

    def holiday(self, now: datetime) -> Holiday | None:
        """The holiday that is under way or to come."""
        start, end = self.holiday_from, self.holiday_until
        if start is None or end is None or end <= now:
            return None
        return Holiday(start, end, self.holiday_level or "easy", bool(self.holiday_waits))

    @property
    def is_operator_without_address(self) -> bool:
        """Whether this is an operator with no address, who may have a seat under one."""
        return self.is_operator and self.email is None


def get(tx: Tx, person_id: str) -> Person:
    return Person(*_GET.run(tx, {"id": person_id})[0])


def with_id(tx: Tx, person_id: str) -> Person | None:
    row = _GET.first(tx, {"id": person_id})
    return Person(*row) if row else None


def lock(tx: Tx, person_id: str) -> Person:
    """Read a person, and keep others from changing them until the transaction ends."""
    query = select(people).where(people.c.id == person_id).with_for_update(key_share=True)
    return Person(*tx.execute(query).one())


def find(tx: Tx, email: str) -> Person | None:
    row = tx.execute(select(people).where(people.c.email == email)).first()
    return Person(*row) if row else None


def find_or_add(tx: Tx, email: str, name: str = "") -> Person:
    _add_if_new(tx, id=new_id(), email=email, name=name, is_game_master=False, is_operator=False)
    return Person(*tx.execute(select(people).where(people.c.email == email)).one())


def operator(tx: Tx) -> Person:
    """Find or create the operator: whoever has the console. They need no address."""
    if row := tx.execute(select(people).where(people.c.is_operator)).first():
        return Person(*row)
    _add_if_new(tx, id=_OPERATOR_ID, name="", is_game_master=True, is_operator=True)
    with changing(tx, _OPERATOR_ID) as person:
        person.name, person.is_game_master, person.is_operator = OPERATOR_NAME, True, True
    return person


def hand_over_office(tx: Tx, operator_id: str, heir_id: str) -> None:
    """Merge the operator into another person. What the operator chose goes before the heir's."""
    with changing(tx, operator_id) as old, changing(tx, heir_id) as heir:
        old.is_operator = old.is_game_master = False
        heir.is_operator = heir.is_game_master = True
        for setting, default in _OPERATORS_DEFAULTS.items():
            if getattr(old, setting) != default:
                setattr(heir, setting, getattr(old, setting))
                setattr(old, setting, default)
    tx.execute(update(t.games).where(t.games.c.master_id == operator_id).values(master_id=heir_id))
    channel, whose = t.destinations.c.channel, t.destinations.c.person_id
    chosen = select(channel).where(whose == operator_id).correlate(None)
    tx.execute(delete(t.destinations).where(whose == heir_id, channel.in_(chosen)))
    for table in (t.rulings, t.remarks, t.game_texts, t.destinations):
        tx.execute(update(table).where(table.c.person_id == operator_id).values(person_id=heir_id))
    # A person has one of each of these. Of two seats or notes in one game, the heir's stay.
    at_tables = (table.c.game_id for table in (t.seats, t.notes, t.talk_read))
    for key in (*at_tables, t.league_masters.c.league_id, t.former_names.c.name):
        whose = key.table.c.person_id
        free = key.not_in(select(key).where(whose == heir_id).correlate(None))
        tx.execute(update(key.table).where(whose == operator_id, free).values(person_id=heir_id))
    tx.execute(delete(t.league_masters).where(t.league_masters.c.person_id == operator_id))


def named_game_masters(tx: Tx) -> list[Person]:
    """List the game masters, apart from the operator."""
    named = people.c.is_game_master & ~people.c.is_operator
    return [Person(*row) for row in tx.execute(select(people).where(named).order_by("email"))]


@contextmanager
def changing(tx: Tx, person_id: str) -> Iterator[Person]:
    """Lock a person, and store what the block changes in them."""
    person = lock(tx, person_id)
    before = asdict(person)
    yield person
    if changed := {name: value for name, value in asdict(person).items() if value != before[name]}:
        tx.execute(update(people).where(people.c.id == person_id).values(changed))


def change_address(tx: Tx, person_id: str, email: str) -> None:
    try:
        with changing(tx, person_id) as person:
            person.email, person.bounced_at = email, None
    except IntegrityError:
        raise AddressTaken from None


def _add_if_new(tx: Tx, **values: Any) -> None:
    tx.execute(upsert(tx, people).values(values).on_conflict_do_nothing())
