"""Who may create games, and what a person chooses for themselves."""

import re

from app.engine.phrase import _
from app.language import Language
from app.service.refusals import NotAllowed
from app.service.site import Site
from app.service.typed import LONGEST_NAME
from app.store import people
from app.store.database import Tx
from app.store.people import Person


def find_or_add(tx: Tx, email: str) -> Person:
    """Someone new is named after their address."""
    return people.find_or_add(tx, email, email.partition("@")[0][:LONGEST_NAME])


def is_listed_as_game_master(site: Site, email: str) -> bool:
    listed = re.split(r"[\s,;]+", site.settings.game_masters.lower())
    return not {"*", email, "@" + email.rpartition("@")[2]}.isdisjoint(listed)


def is_game_master(site: Site, person: Person) -> bool:
    return person.is_game_master or bool(
        person.email and is_listed_as_game_master(site, person.email)
    )


def require_game_master(site: Site, person: Person) -> None:
    if not is_game_master(site, person):
        raise NotAllowed(_("Only a game master can create games. The operator can make you one."))


def choose_language(site: Site, person_id: str, language: Language) -> None:
    with site.database.write() as tx:
        people.change(tx, person_id, language=language)
