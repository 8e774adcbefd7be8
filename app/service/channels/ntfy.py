"""A person's choice of an ntfy topic for their turn notices."""

from datetime import timedelta
from urllib.parse import urlsplit

from app.language import Language
from app.service import rates
from app.service.channels.destinations import read_ntfy
from app.service.channels.post_trouble import Standing, standing_of
from app.service.site import Site
from app.store import outbox, people, posts
from app.store.outbox import Kind, Notice
from app.store.people import Person

_CHANGES = rates.Rate("ntfy", 10, timedelta(hours=1))


def connect(site: Site, person_id: str, typed: str, language: Language) -> None:
    """A first notice proves that it works."""
    destination = read_ntfy(site.settings, typed)
    greeting = Notice(Kind.PUSH, person_id, facts={"language": language})
    with site.database.write() as tx:
        rates.require(site, tx, _CHANGES, person_id)
        people.change(tx, person_id, ntfy_url=destination.url)
        posts.drop_troubled(tx, greeting, site.clock())
        outbox.queue(tx, [greeting], site.clock())
    site.posts_waiting.set()


def disconnect(site: Site, person_id: str) -> None:
    with site.database.write() as tx:
        people.change(tx, person_id, ntfy_url=None)
        posts.drop_troubled(tx, Notice(Kind.PUSH, person_id), site.clock())


def url_of(site: Site, person_id: str) -> str | None:
    with site.database.read() as tx:
        return people.get(tx, person_id).ntfy_url


def stop(site: Site, person_id: str, url: str) -> bool:
    """False if the person has chosen another topic meanwhile. The failed notice tells why."""
    with site.database.write() as tx:
        if is_current := people.lock(tx, person_id).ntfy_url == url:
            people.change(tx, person_id, ntfy_url=None)
    return is_current


def standing(site: Site, person: Person) -> Standing:
    host = urlsplit(person.ntfy_url).netloc if person.ntfy_url else None
    with site.database.read() as tx:
        return standing_of(tx, Notice(Kind.PUSH, person.id), host)
