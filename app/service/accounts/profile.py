"""A person's name, language and time zone."""

from typing import TypedDict

from app.deadlines import read_zone
from app.language import Language
from app.service.leagues.members import sync_member_names
from app.service.refusals import FieldProblems
from app.service.site import Site
from app.service.typed import name_key, read_name
from app.store import games, news, people, personal_data, rulings, seats
from app.store.database import Tx
from app.store.news import NewsItem, NewsKind


class TypedDetails(TypedDict, total=False):
    name: str
    language: Language | None
    timezone: str | None


def save_details(site: Site, person_id: str, typed: TypedDetails) -> int:
    """Save what is given, or raise `BadFields`. Returns at how many tables the name is taken."""
    problems, name, timezone = FieldProblems(), None, None
    with site.database.read() as tx:
        has_name = bool(people.get(tx, person_id).name)
    if "name" in typed and (has_name or typed["name"].strip()):
        with problems.checking("name"):
            name = read_name(typed["name"])
    if typed_zone := (typed.get("timezone") or "").strip():
        with problems.checking("timezone"):
            timezone = read_zone(typed_zone).key
    problems.raise_any()
    with site.database.write() as tx:
        games.lock_those_of(tx, person_id)
        with people.changing(tx, person_id) as person:
            person.language = typed.get("language", person.language)
            person.timezone = timezone if "timezone" in typed else person.timezone
        # The names that game masters gave stay until the person chooses another.
        if name is None or name == person.name:
            return 0
        taken = rename(tx, person_id, name)
        under_way = personal_data.games_under_way(tx, person_id)
        news.add(tx, [NewsItem(each, NewsKind.UPDATE) for each in under_way], site.clock())
    sync_member_names(site, person_id)
    return taken


def rename(tx: Tx, person_id: str, name: str) -> int:
    """Rename a person and their seats. Returns at how many tables the name is another player's."""
    personal_data.remember_names(tx, person_id)
    with people.changing(tx, person_id) as person:
        person.name = name
    rulings.rename_former(tx, person_id, name)
    names = seats.lock_tables_of(tx, person_id)
    taken = {
        each.game_id
        for each in names
        if each.person_id != person_id and name_key(each.name) == name_key(name)
    }
    seats.rename(tx, person_id, name, sorted({each.game_id for each in names} - taken))
    return len(taken)
