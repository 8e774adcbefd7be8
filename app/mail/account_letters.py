"""The mails about a person's own access."""

from app.language import Voice
from app.mail.letter import Letter, Writer
from app.service.accounts import new_address, sign_in
from app.service.site import Site
from app.store.outbox import Kind, Notice
from app.store.people import Person


def _sign_in_letter(site: Site, notice: Notice, person: Person) -> Letter:
    email, link = sign_in.link_to_mail(site, person.id, notice.facts.get("then", "/"))
    return Letter("", email, _voice(notice, person), {"link": link, "link_life": sign_in.LINK_LIFE})


def _new_address_letter(site: Site, notice: Notice, person: Person) -> Letter | None:
    """It may reach a stranger, so it holds nothing that the person wrote."""
    invitation = new_address.invite(site, person.id)
    if invitation is None:
        return None
    values = {"link": invitation.link, "link_life": sign_in.LINK_LIFE}
    return Letter("", invitation.email, _voice(notice, person), values)


def _address_changed_letter(_site: Site, notice: Notice, person: Person) -> Letter:
    return Letter("", notice.facts["old"], _voice(notice, person), {})


def _voice(notice: Notice, person: Person) -> Voice:
    return Voice(person.language or notice.facts["language"])


WRITERS: dict[Kind, Writer] = {
    Kind.SIGN_IN: _sign_in_letter,
    Kind.NEW_ADDRESS: _new_address_letter,
    Kind.ADDRESS_CHANGED: _address_changed_letter,
}
