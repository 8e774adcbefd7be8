"""The games that a game master runs, with their seats and mail. No link key is read here."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Select, case, func, select

from app.engine.entries import REINSTATED, RESIGNED
from app.engine.rules import Level
from app.store.database import Tx
from app.store.games import COLUMNS, ENDED, Game, as_game
from app.store.outbox import NoticeState
from app.store.seats import IS_AWAITED, SeatState
from app.store.tables import entries, games, league_masters, outbox, people, seats

MailState = Literal["sent", "waiting", "held up", "failed"]


@dataclass(frozen=True, slots=True)
class DeskSeat:
    """A seat as its game master may see it."""

    seat: str
    name: str
    person_id: str | None
    email: str | None
    state: SeatState
    computer: Level | None
    stand_in: bool
    away_until: datetime | None
    missed: int
    is_used: bool
    is_awaited: bool
    turn_started_at: datetime | None
    turn_due: datetime | None
    is_untold: bool
    """Whether its clock waits for its mail."""
    has_resigned: bool
    is_unsubscribed: bool
    bounced_at: datetime | None
    mail: MailState | None
    """Of the last mail to the seat's present person."""
    mail_at: datetime | None
    mail_problem: str | None
    needs_attention: bool
    server_fails: bool = False
    """Whether its mail is held up by the server, and not by its address."""


_last_word = (
    select(entries.c.event)
    .where(entries.c.game_id == seats.c.game_id, entries.c.seat == seats.c.seat)
    .where(entries.c.event.in_((RESIGNED, REINSTATED)))
    .order_by(entries.c.number.desc())
    .limit(1)
    .correlate(seats)
    .scalar_subquery()
)
_has_resigned = func.coalesce(_last_word, "") == RESIGNED
_any_mail = outbox.alias()
_last_mail = (
    select(func.max(_any_mail.c.id))
    .where(_any_mail.c.game_id == seats.c.game_id, _any_mail.c.seat == seats.c.seat)
    .where(_any_mail.c.person_id == seats.c.person_id, _any_mail.c.state != NoticeState.DROPPED)
    .where(_any_mail.c.channel == "mail")
    .where(~_any_mail.c.is_private)
    .correlate(seats)
    .scalar_subquery()
)
_seats_with_mail = seats.outerjoin(outbox, outbox.c.id == _last_mail)
_mail_state = case(
    ((outbox.c.state == NoticeState.WAITING) & outbox.c.problem.is_not(None), "held up"),
    else_=outbox.c.state,
)
_needs_attention = (
    func.coalesce(_mail_state, "").in_(("failed", "held up"))
    | (seats.c.state == "declined")
    | (seats.c.missed > 0)
) & ~_has_resigned

_SEATS: Select[*tuple[Any, ...]] = (
    select(
        seats.c.game_id,
        seats.c.seat,
        seats.c.name,
        seats.c.person_id,
        people.c.email,
        seats.c.state,
        seats.c.computer,
        seats.c.stand_in,
        seats.c.away_until,
        seats.c.missed,
        seats.c.is_used,
        IS_AWAITED,
        seats.c.turn_started_at,
        seats.c.turn_due,
        seats.c.untold_since.is_not(None) & seats.c.told_at.is_(None),
        _has_resigned,
        people.c.wants_mail.is_(False),
        people.c.bounced_at,
        _mail_state,
        func.coalesce(outbox.c.settled_at, outbox.c.created_at),
        outbox.c.problem,
        _needs_attention,
    )
    .select_from(_seats_with_mail.outerjoin(people, people.c.id == seats.c.person_id))
    .order_by(seats.c.seat)
)


def run_by(tx: Tx, master_id: str, *, skip: int, most: int) -> list[Game]:
    """The unfinished games that someone runs: first what needs attention, then by due time."""
    their_leagues = select(league_masters.c.league_id).where(
        league_masters.c.person_id == master_id
    )
    is_theirs = (games.c.master_id == master_id) | games.c.league_id.in_(their_leagues)
    troubled_seat = (
        select(seats.c.seat)
        .select_from(_seats_with_mail)
        .where(seats.c.game_id == games.c.id, _needs_attention)
        .correlate(games)
        .exists()
    )
    first_due = select(func.min(seats.c.turn_due)).where(seats.c.game_id == games.c.id, IS_AWAITED)
    query = (
        select(*COLUMNS)
        .where(is_theirs, games.c.status.not_in(ENDED), ~games.c.is_practice)
        .order_by(
            ((games.c.status == "frozen") | troubled_seat).desc(),
            games.c.status == "paused",
            first_due.scalar_subquery().asc().nulls_last(),
            games.c.created_at,
            games.c.id,
        )
    )
    return [as_game(row) for row in tx.execute(query.offset(skip).limit(most))]


def seats_of(tx: Tx, game_ids: Sequence[str]) -> dict[str, list[DeskSeat]]:
    found = defaultdict(list)
    for row in tx.execute(_SEATS.where(seats.c.game_id.in_(game_ids))):
        found[row.game_id].append(DeskSeat(*row[1:]))
    return found
