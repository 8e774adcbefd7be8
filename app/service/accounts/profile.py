"""A person's name, language and time zone."""

from app.deadlines import read_zone
from app.language import Language
from app.service.leagues.members import sync_member_names
from app.service.refusals import FieldProblems
from app.service.site import Site
from app.service.typed import name_key, read_name
from app.store import games, people, personal_data, rulings, seats
from app.store.database import Tx


def save_details(
    site: Site, person_id: str, typed_name: str, language: Language | None, typed_zone: str
) -> int:
    """Save the details, or raise `BadFields`. Returns at how many tables the name is taken."""
    problems = FieldProblems()
    with site.database.read() as tx:
        stays_nameless = not (typed_name.strip() or people.get(tx, person_id).name)
    with problems.checking("name"):
        name = "" if stays_nameless else read_name(typed_name)
    with problems.checking("timezone"):
        timezone = read_zone(typed_zone).key if typed_zone.strip() else None
    problems.raise_any()
    with site.database.write() as tx:
        games.lock_those_of(tx, person_id)
        with people.changing(tx, person_id) as person:
            person.language, person.timezone = language, timezone
        # The names that game masters gave stay until the person chooses another.
        if name == person.name:
            return 0
        taken = rename(tx, person_id, name)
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
