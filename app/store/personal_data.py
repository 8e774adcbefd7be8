"""All that is stored about one person: to hand to them, and to erase."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Select,
    Text,
    case,
    cast,
    delete,
    select,
    union,
    update,
)

from app.store import leagues
from app.store import tables as t
from app.store.credentials import TokenKind
from app.store.database import Tx, upsert
from app.store.games import lock_where
from app.store.ids import new_id
from app.store.news import NewsKind
from app.store.people import Person

Scrub = Callable[[str], str]

_SECRET = ("link_key", "plan", "passes")
_NAMES = (
    (t.people.c.name, t.people.c.id),
    (t.people.c.email, t.people.c.id),
    (t.seats.c.name, t.seats.c.person_id),
    (t.league_members.c.name, t.league_members.c.person_id),
    (t.league_requests.c.name, t.league_requests.c.person_id),
    (t.rulings.c.former_name, t.rulings.c.former_id),
    (t.former_names.c.name, t.former_names.c.person_id),
)


class Handover(NamedTuple):
    """A game or a league that needs another game master when its own is erased."""

    kind: str
    """`games` or `leagues`, as in the address of its page."""
    id: str
    title: str
    language: str
    heir: Person | None = None
    """None for the operator."""


def of_person(tx: Tx, person_id: str) -> dict[str, list[dict[str, Any]]]:
    """Collect a person's data for download, except keys, and moves, which could reveal cards."""
    seats, members, lines = t.seats.c, t.league_members.c, t.league_lines.c
    # In a running game, an entry's number would count the hidden moves before it.
    number = case((t.games.c.finished_at.is_not(None), t.rulings.c.number)).label("number")
    queries: dict[str, Select[*tuple[Any, ...]]] = {
        "person": select(*(c for c in t.people.c if c.name != "calendar_key")).where(
            t.people.c.id == person_id
        ),
        "known_as": select(t.former_names.c.name).where(t.former_names.c.person_id == person_id),
        "seats": select(t.games.c.title, *(c for c in seats if c.name not in _SECRET))
        .join(t.games)
        .where(seats.person_id == person_id),
        "games_run": select(*t.games.c["id", "title", "created_at"]).where(
            t.games.c.master_id == person_id
        ),
        "rulings": select(t.rulings.c.game_id, number, t.rulings.c.reason)
        .join(t.games, t.games.c.id == t.rulings.c.game_id)
        .where(t.rulings.c.person_id == person_id),
        "talk": select(*t.remarks.c["game_id", "at", "text"]).where(
            t.remarks.c.person_id == person_id
        ),
        "game_texts": select(*t.game_texts.c["game_id", "text"]).where(
            t.game_texts.c.person_id == person_id
        ),
        "talk_read": select(*t.talk_read.c["game_id", "remark_id"]).where(
            t.talk_read.c.person_id == person_id
        ),
        "notes": select(*t.notes.c["game_id", "text"]).where(t.notes.c.person_id == person_id),
        "harmless_texts": select(*t.harmless_texts.c["tag", "at"]).where(
            t.harmless_texts.c.person_id == person_id
        ),
        "leagues": select(*members["league_id", "name"], *lines["title", "at", "score", "points"])
        .select_from(t.league_members.outerjoin(t.league_lines))
        .where(members.person_id == person_id),
        "league_requests": select(*t.league_requests.c["league_id", "name", "at"]).where(
            t.league_requests.c.person_id == person_id
        ),
        "league_messages": select(*t.league_messages.c["league_id", "at", "subject", "text"]).where(
            t.league_messages.c.person_id == person_id
        ),
        "destinations": select(
            *t.destinations.c["channel", "address", "game_id", "created_at"]
        ).where(t.destinations.c.person_id == person_id),
        "api_tokens": select(
            *t.credentials.c["name", "access", "created_at", "used_at", "expires_at"]
        ).where(t.credentials.c.person_id == person_id, t.credentials.c.kind == TokenKind.API),
        "notices": select(*t.outbox.c["kind", "game_id", "created_at", "state"]).where(
            t.outbox.c.person_id == person_id
        ),
    }
    found = {name: [row._asdict() for row in tx.execute(query)] for name, query in queries.items()}
    for destination in found["destinations"]:
        destination["address"] = destination["address"].partition("#")[0]  # Keys follow the #.
    return found


def games_under_way(tx: Tx, person_id: str) -> list[str]:
    theirs = select(t.seats.c.game_id).join(t.games).where(t.seats.c.person_id == person_id)
    return list(tx.scalars(theirs.where(t.games.c.finished_at.is_(None))))


def names_of(tx: Tx, person_id: str | None) -> set[str]:
    """Collect every name and address that the person has or had. With None, everyone's."""
    found = (select(name).where((whose == person_id) | (not person_id)) for name, whose in _NAMES)
    return set(filter(None, tx.scalars(union(*found))))


def remember_names(tx: Tx, person_id: str) -> None:
    """Keep a person's names and address before one changes, so that erasure still finds them."""
    rows = [{"person_id": person_id, "name": name} for name in names_of(tx, person_id)]
    if rows:
        tx.execute(upsert(tx, t.former_names).on_conflict_do_nothing(), rows)


def leagues_of(tx: Tx, person_id: str) -> list[str]:
    """List the leagues that the person runs, is or was a member of, or has asked to join."""
    members, tables = t.league_members.c, (t.league_members, t.league_masters, t.league_requests)
    was = cast(members.former_people, Text).contains(f'"{person_id}"', autoescape=True)
    found = (select(table.c.league_id).where(table.c.person_id == person_id) for table in tables)
    return sorted(tx.scalars(union(*found, select(members.league_id).where(was))))


def lock_games(tx: Tx, person_id: str, league_ids: list[str]) -> None:
    """Lock the person's games and those of these leagues, all in one go."""
    theirs = t.games.c.id.in_(_games_of(tx, person_id))
    lock_where(tx, theirs | t.games.c.league_id.in_(league_ids))


def erase(tx: Tx, person_id: str, mark: str, scrub: Scrub) -> None:
    """Erase a person. Seats and points stay, named `mark`; `scrub` cleans others' text."""
    for game_id in _games_of(tx, person_id):
        _scrub(tx, t.games.c.title, t.games.c.id == game_id, scrub)
        _scrub(tx, t.remarks.c.text, t.remarks.c.game_id == game_id, scrub)
        _scrub(tx, t.rulings.c.reason, t.rulings.c.game_id == game_id, scrub)
        _scrub(tx, t.game_texts.c.text, t.game_texts.c.game_id == game_id, scrub, salt=None)
        mailed = (t.outbox.c.game_id == game_id) & (t.outbox.c.channel == "mail")
        _scrub(tx, t.outbox.c.problem, mailed, scrub)
        # What a sent mail was to say can name them, as the answer to another's reply does.
        tx.execute(update(t.outbox).where(mailed, t.outbox.c.due_at.is_(None)).values(facts={}))
    joined, messages = leagues_of(tx, person_id), t.league_messages.c["subject", "text"]
    for text in (
        t.league_lines.c.title,
        t.league_mends.c.reason,
        t.league_seasons.c.name,
        *messages,
    ):
        _scrub(tx, text, text.table.c.league_id.in_(joined), scrub)
    _scrub(tx, t.leagues.c.season_name, t.leagues.c.id.in_(joined), scrub)
    at_tables = (t.remarks, t.game_texts, t.talk_read, t.notes, t.destinations)
    in_leagues = (t.league_masters, t.league_requests, t.league_messages)
    of_mail = (t.outbox, t.harmless_texts)
    for table in (
        t.credentials,
        t.address_changes,
        t.former_names,
        *of_mail,
        *at_tables,
        *in_leagues,
    ):
        tx.execute(delete(table).where(table.c.person_id == person_id))
    # These rows stay, since anyone's stream may resume from one.
    theirs = t.news.c.person_id == person_id
    tx.execute(update(t.news).where(theirs).values(person_id=None, kind=NewsKind.UPDATE))
    tx.execute(
        update(t.seats)
        .where(t.seats.c.person_id == person_id)
        .values(name=mark, person_id=None, link_key=new_id(), plan=None, passes=False)
    )
    tx.execute(
        update(t.league_members)
        .where(t.league_members.c.person_id == person_id)
        .values(name=mark, person_id=None, is_playing=False, skips_round=False, has_left=True)
    )
    tx.execute(
        update(t.rulings)
        .where(t.rulings.c.former_id == person_id)
        .values(former_name=mark, former_id=None)
    )
    # The row stays, since the games that they ran refer to it.
    blank = {column.name: None for column in t.people.c if column.nullable} | {
        "calendar_key": new_id()
    }
    tx.execute(
        update(t.people)
        .where(t.people.c.id == person_id)
        .values(**blank, name=mark, is_game_master=False, is_operator=False)
    )


def handovers(tx: Tx, person_id: str) -> list[Handover]:
    """List the leagues and the other running games that a person runs, with their heirs."""
    found = []
    for league in leagues.of_person(tx, person_id):
        masters = {master.id: master for master in leagues.masters(tx, league.id)}
        if masters.pop(person_id, None):
            heir, language = next(iter(masters.values()), None), league.game_settings.language
            found.append(Handover("leagues", league.id, league.name, language, heir))
    games = t.games.c
    running = games.finished_at.is_(None) & ~games.is_practice & games.league_id.is_(None)
    query = select(*games["id", "title", "language"]).where(games.master_id == person_id, running)
    return found + [Handover("games", *row) for row in tx.execute(query.order_by("created_at"))]


def hand_over(tx: Tx, handover: Handover, erased_id: str, heir_id: str) -> None:
    if handover.kind == "leagues":
        leagues.remove_master(tx, handover.id, erased_id, heir_id)
        leagues.add_master(tx, handover.id, heir_id)
    else:
        tx.execute(update(t.games).where(t.games.c.id == handover.id).values(master_id=heir_id))


def _games_of(tx: Tx, person_id: str) -> list[str]:
    """List the games in which the person had any part."""
    places = (
        (t.seats.c.game_id, t.seats.c.person_id),
        (t.rulings.c.game_id, t.rulings.c.former_id),
        (t.rulings.c.game_id, t.rulings.c.person_id),
        (t.remarks.c.game_id, t.remarks.c.person_id),
        (t.game_texts.c.game_id, t.game_texts.c.person_id),
        (t.games.c.id, t.games.c.master_id),
    )
    return list(
        tx.scalars(union(*(select(game).where(whose == person_id) for game, whose in places)))
    )


def _scrub(
    tx: Tx, column: Column[str], where: ColumnElement[bool], scrub: Scrub, **also: None
) -> None:
    """Clean a column's texts, and set the columns in `also` in each row that this changes."""
    for text in tx.scalars(select(column).where(where, column.is_not(None)).distinct()).all():
        if (clean := scrub(text)) != text:
            changed = update(column.table).where(where, column == text)
            tx.execute(changed.values({column.name: clean, **also}))
