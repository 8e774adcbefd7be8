"""Naming game masters, and a person's choice of language."""

from app.engine.phrase import _
from app.language import Language
from app.service.refusals import NotAllowed
from app.service.site import Site
from app.service.typed import read_address
from app.store import people
from app.store.ids import is_id
from app.store.people import Person


def named_game_masters(site: Site, operator: Person) -> list[Person]:
    _require_operator(operator)
    with site.database.read() as tx:
        return people.named_game_masters(tx)


def name_game_master(site: Site, operator: Person, typed_address: str) -> Person:
    _require_operator(operator)
    email = read_address(typed_address)
    with site.database.write() as tx:
        person_id = people.find_or_add(tx, email).id
        with people.changing(tx, person_id) as person:
            person.is_game_master = True
    return person


def remove_game_master(site: Site, operator: Person, person_id: str) -> None:
    """Take away the right to start games. The person still runs the games that they have."""
    _require_operator(operator)
    with site.database.write() as tx:
        if is_id(person_id) and people.with_id(tx, person_id):  # The operator's id is no such id.
            with people.changing(tx, person_id) as person:
                person.is_game_master = False


def as_stored(site: Site, person_id: str) -> Person:
    with site.database.read() as tx:
        return people.get(tx, person_id)


def choose_language(site: Site, person_id: str, language: Language) -> None:
    with site.database.write() as tx, people.changing(tx, person_id) as person:
        person.language = language


def _require_operator(person: Person) -> None:
    if not person.is_operator:
        raise NotAllowed(_("Only the operator names game masters."))
