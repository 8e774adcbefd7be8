"""Queries over a whole database that has just been restored, and that nobody else is using."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, select, union, update

from app.store import tables as t
from app.store.credentials import IS_LIVE, TokenKind
from app.store.database import Tx
from app.store.games import COLUMNS, ENDED, Game, as_game
from app.store.ids import new_id

_IS_UNFINISHED = t.games.c.status.not_in(ENDED)


class Contents(NamedTuple):
    games: int
    unfinished_games: int
    people: int
    api_tokens: int
    sessions: int


def contents(tx: Tx, now: datetime) -> Contents:
    def count(column: ColumnElement[str], *conditions: ColumnElement[bool]) -> int:
        return tx.execute(select(func.count(column)).where(*conditions), {"now": now}).scalar_one()

    kind = t.credentials.c.kind
    return Contents(
        count(t.games.c.id),
        count(t.games.c.id, _IS_UNFINISHED),
        count(t.people.c.email),
        count(kind, kind == TokenKind.API, IS_LIVE),
        count(kind, kind == TokenKind.SESSION, IS_LIVE),
    )


def last_sign_of_life(tx: Tx) -> datetime | None:
    columns = (t.installation.c.beat_at, t.entries.c.at, t.games.c.created_at)
    return max(filter(None, (tx.scalar(select(func.max(each))) for each in columns)), default=None)


def unfinished_games(tx: Tx) -> list[Game]:
    query = select(*COLUMNS).where(_IS_UNFINISHED).order_by(t.games.c.created_at)
    return [as_game(row) for row in tx.execute(query)]


def save_waits(tx: Tx, game: Game) -> None:
    names = ("due_at", "referee_since", "referee_remind_at")
    values = {name: getattr(game, name) for name in names}
    tx.execute(update(t.games).where(t.games.c.id == game.id).values(values))


def masters(tx: Tx) -> set[str]:
    """The people who run an unfinished game, or a league that is not archived."""
    of_games = select(t.games.c.master_id).where(_IS_UNFINISHED, ~t.games.c.is_practice)
    of_leagues = select(t.league_masters.c.person_id).join(t.leagues)
    return set(tx.scalars(union(of_games, of_leagues.where(t.leagues.c.archived_at.is_(None)))))


def holders(tx: Tx, kind: TokenKind, now: datetime) -> set[str]:
    query = select(t.credentials.c.person_id).where(t.credentials.c.kind == kind, IS_LIVE)
    return set(tx.scalars(query, {"now": now}))


def revoke_everything(tx: Tx) -> None:
    """End every token, session, seat link, reply address, calendar address and device."""
    tx.execute(delete(t.credentials))
    tx.execute(delete(t.destinations).where(t.destinations.c.device.is_not(None)))
    for key in (t.seats.c.link_key, t.people.c.calendar_key):
        names = {column: f"its_{column.name}" for column in key.table.primary_key}
        its_row = (column == bindparam(name) for column, name in names.items())
        found = tx.execute(select(*(column.label(name) for column, name in names.items())))
        if rows := [{**row, key.name: new_id()} for row in found.mappings()]:
            tx.execute(update(key.table).where(*its_row), rows)
