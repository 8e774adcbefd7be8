"""Where a person, a game or a league wants posts sent, on any channel but mail."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, delete, exists, insert, select, update

from app.store.database import Tx
from app.store.prepared import Prepared, among
from app.store.tables import destinations, games, outbox, seats


class Owner(NamedTuple):
    """Whose destination it is: a person's, a game's, a league's, or a person's in one game."""

    person_id: str | None = None
    game_id: str | None = None
    league_id: str | None = None


@dataclass(frozen=True, slots=True)
class Destination:
    id: str
    channel: str
    person_id: str | None
    game_id: str | None
    address: str = field(repr=False)
    problem: str | None = None
    """Why posting to it has stopped."""
    league_id: str | None = None
    device: str | None = None
    """The hash of the token of the browser that it is."""
    link_key: str | None = field(default=None, repr=False)
    """Of the seat link with which it was made. It ends with that link."""
    created_at: datetime | None = None


_ITS_SEAT = (
    (seats.c.game_id == destinations.c.game_id)
    & (seats.c.person_id == destinations.c.person_id)
    & (seats.c.link_key == destinations.c.link_key)
)
# Asked at every use, so that no way of revoking a link or giving away a seat can forget it.
_HOLDS = destinations.c.link_key.is_(None) | exists().where(_ITS_SEAT)
_ALL = select(destinations).where(_HOLDS)
_WORKING = Prepared(
    _ALL.where(
        among(destinations.c.game_id, "game_ids")
        | among(destinations.c.league_id, "league_ids")
        | among(destinations.c.person_id, "person_ids"),
        destinations.c.problem.is_(None),
    )
)


def add(tx: Tx, destination: Destination) -> None:
    tx.execute(insert(destinations), asdict(destination))


def find(tx: Tx, destination_id: str | None) -> Destination | None:
    row = tx.execute(_ALL.where(destinations.c.id == destination_id)).first()
    return Destination(*row) if row else None


def of_owner(tx: Tx, owner: Owner) -> list[Destination]:
    return [Destination(*row) for row in tx.execute(select(destinations).where(_owned_by(owner)))]


def working(
    tx: Tx, game_ids: Sequence[str], league_ids: Sequence[str], person_ids: Sequence[str]
) -> list[Destination]:
    """The destinations of these games, leagues and people that have not stopped."""
    owners = {"game_ids": game_ids, "league_ids": league_ids, "person_ids": person_ids}
    return [Destination(*row) for row in _WORKING.run(tx, owners)]


def awaits_a_post(tx: Tx, destination_id: str) -> bool:
    waiting = (outbox.c.destination_id == destination_id) & outbox.c.due_at.is_not(None)
    return bool(tx.scalar(select(exists().where(waiting))))


def stop(tx: Tx, destination_id: str | None, problem: str) -> None:
    """Post no more to a destination, and forget its address."""
    its_row = destinations.c.id == destination_id
    tx.execute(update(destinations).where(its_row).values(address="", problem=problem))


def remove(tx: Tx, owner: Owner, channel: str) -> None:
    tx.execute(delete(destinations).where(_owned_by(owner), destinations.c.channel == channel))


def remove_one(tx: Tx, destination_id: str) -> None:
    tx.execute(delete(destinations).where(destinations.c.id == destination_id))


def on_device(tx: Tx, device: str) -> list[Destination]:
    """A browser's destinations, the newest last."""
    query = _ALL.where(destinations.c.device == device).order_by(destinations.c.created_at)
    return [Destination(*row) for row in tx.execute(query)]


def devices_of(tx: Tx, person_id: str) -> set[str]:
    """The browsers that are told of any of a person's turns."""
    theirs = (destinations.c.person_id == person_id) & destinations.c.problem.is_(None)
    query = select(destinations.c.device).where(theirs, _HOLDS)
    return set(filter(None, tx.scalars(query)))


def renew_device(tx: Tx, old: str, new: str, address: str) -> None:
    """Give all of a browser's destinations its new token and address."""
    renewed = update(destinations).values(device=new, address=address, problem=None)
    tx.execute(renewed.where(destinations.c.device == old))


def make_room(tx: Tx, owner: Owner, address: str, most: int) -> None:
    """Remove an owner's device with this address, and all but the newest `most` of the others."""
    theirs = _owned_by(owner) & destinations.c.device.is_not(None)
    others = select(destinations.c.id).where(theirs, destinations.c.address != address)
    kept = others.order_by(destinations.c.created_at.desc()).limit(most).correlate(None)
    tx.execute(delete(destinations).where(theirs, destinations.c.id.not_in(kept)))


def remove_devices(tx: Tx, person_id: str) -> None:
    theirs = (destinations.c.person_id == person_id) & destinations.c.device.is_not(None)
    tx.execute(delete(destinations).where(theirs))


def forget_ended(tx: Tx, finished_before: datetime) -> None:
    """Delete those made with a seat link that no longer works, or for a game that is long over."""
    its_game = games.c.id == destinations.c.game_id
    is_over = exists().where(its_game, games.c.finished_at < finished_before)
    is_by_link = destinations.c.link_key.is_not(None)
    tx.execute(delete(destinations).where(is_by_link, is_over | ~exists().where(_ITS_SEAT)))


def _owned_by(owner: Owner) -> ColumnElement[bool]:
    return and_(*(destinations.c[name] == value for name, value in owner._asdict().items()))
