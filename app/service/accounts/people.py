"""Who may create games, and what a person chooses for themselves."""

import re

from app.engine.phrase import _
from app.language import Language
from app.service.refusals import NotAllowed
from app.service.site import Site
from app.service.typed import LONGEST_NAME, read_address
from app.store import leagues, people
from app.store.database import Tx
from app.store.games import Game
from app.store.ids import is_id
from app.store.people import Person


def find_or_add(tx: Tx, email: str) -> Person:
    """Someone new is named after their address."""
    return people.find_or_add(tx, email, email.partition("@")[0][:LONGEST_NAME])


def listed_game_masters(site: Site) -> list[str]:
    """What the setting holds: addresses, `@domain` or `*`."""
    return re.findall(r"[^\s,;]+", site.settings.game_masters.lower())


def is_listed_as_game_master(site: Site, email: str) -> bool:
    return not {"*", email, "@" + email.rpartition("@")[2]}.isdisjoint(listed_game_masters(site))


def is_game_master(site: Site, person: Person) -> bool:
    return person.is_game_master or bool(
        person.email and is_listed_as_game_master(site, person.email)
    )


def require_game_master(site: Site, person: Person) -> None:
    if not is_game_master(site, person):
        raise NotAllowed(_("Only a game master can create games. The operator can make you one."))


def named_game_masters(site: Site, operator: Person) -> list[Person]:
    _require_operator(operator)
    with site.database.read() as tx:
        return people.named_game_masters(tx)


def name_game_master(site: Site, operator: Person, typed_address: str) -> Person:
    _require_operator(operator)
    email = read_address(typed_address)
    with site.database.write() as tx:
        person = find_or_add(tx, email)
        people.change(tx, person.id, is_game_master=True)
    return person


def remove_game_master(site: Site, operator: Person, person_id: str) -> None:
    """They go on running the games that they have, which would else have nobody."""
    _require_operator(operator)
    if is_id(person_id):  # The operator's own id is not of that form.
        with site.database.write() as tx:
            people.change(tx, person_id, is_game_master=False)


def choose_language(site: Site, person_id: str, language: Language) -> None:
    with site.database.write() as tx:
        people.change(tx, person_id, language=language)


def _require_operator(person: Person) -> None:
    if not person.is_operator:
        raise NotAllowed(_("Only the operator names game masters."))


def runs(tx: Tx, person: Person, game: Game) -> bool:
    """Whether they may rule on it: its own game master may, and those of its league."""
    if game.is_practice:
        return False
    in_league = game.league_id is not None and leagues.is_master(tx, game.league_id, person.id)
    return in_league or game.master_id == person.id
