"""The games in which the computer is to move."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import IntEnum

from sqlalchemy import bindparam, case, exists, func, select, union_all, update

from app.store.database import Tx
from app.store.entries import Author
from app.store.seats import IS_AWAITED
from app.store.tables import entries, games, seats

# Whoever has moved this lately, and this near the end of the log, is taken to be at the table.
_STAYS = timedelta(minutes=2)
_LAST_ENTRIES = 200
# Only the ends of a long queue are searched. Every turn comes in at one and reaches the other.
_AT_EACH_END = 50


class Lane(IntEnum):
    """A kind of turn. It is watched in a practice game, or if a person has just moved."""

    WATCHED_EASY = 0
    WATCHED_STRONG = 1
    EASY = 2
    STRONG = 3
    SLOW = 4


_level = func.coalesce(
    seats.c.computer, case((seats.c.stand_in, func.coalesce(seats.c.stand_in_level, "easy")))
)
_is_easy = exists().where(seats.c.game_id == games.c.id, IS_AWAITED, _level == "easy")
_is_watched = games.c.is_practice | exists().where(
    entries.c.game_id == games.c.id,
    entries.c.number > games.c.log_length - _LAST_ENTRIES,
    entries.c.author == Author.PLAYER,
    entries.c.at > bindparam("lately"),
)
_LANE = case(
    (games.c.id.in_(bindparam("slow", expanding=True)), Lane.SLOW.value),
    (_is_watched, case((_is_easy, Lane.WATCHED_EASY.value), else_=Lane.WATCHED_STRONG.value)),
    (_is_easy, Lane.EASY.value),
    else_=Lane.STRONG.value,
)
_queued = games.alias()
_queue = select(_queued.c.id).where(_queued.c.computer_due_at <= bindparam("now"))
_ends = union_all(
    *(
        select(_queue.order_by(order).limit(_AT_EACH_END).subquery())
        for order in (_queued.c.computer_due_at, _queued.c.computer_due_at.desc())
    )
)
_NEXT = (
    select(games.c.id, _LANE)
    .where(games.c.id.in_(_ends), games.c.computer_due_at <= bindparam("now"))
    .where(games.c.id.not_in(bindparam("busy", expanding=True)))
    .where(_LANE.in_(bindparam("lanes", expanding=True)))
    .order_by(games.c.computer_due_at)
    .limit(1)
    .with_for_update(key_share=True, skip_locked=True)
)
_PUT_OFF = update(games).where(games.c.id == bindparam("game_id"))


def lease(
    tx: Tx,
    now: datetime,
    until: datetime,
    lanes: Sequence[Lane],
    busy: Sequence[str],
    slow: Sequence[str],
) -> tuple[str, Lane] | None:
    """Claim the game that has waited longest in these lanes. It falls due again at `until`."""
    asked = {"now": now, "lately": now - _STAYS, "busy": busy, "slow": slow}
    row = tx.execute(_NEXT, asked | {"lanes": [lane.value for lane in lanes]}).first()
    if row is None:
        return None
    tx.execute(_PUT_OFF, {"game_id": row[0], "computer_due_at": until})
    return row[0], Lane(row[1])
