"""The mails about a person's own access."""

from app.language import Voice
from app.mail.letter import Letter, Writer
from app.service import sign_in
from app.service.site import Site
from app.store.outbox import Kind, Notice
from app.store.people import Person


def _sign_in_letter(site: Site, notice: Notice, person: Person) -> Letter:
    values = {"link": sign_in.new_link(site, person.id), "link_life": sign_in.LINK_LIFE}
    return Letter("", person.email, Voice(person.language or notice.facts["language"]), values)


WRITERS: dict[Kind, Writer] = {Kind.SIGN_IN: _sign_in_letter}
