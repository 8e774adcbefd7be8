"""A list of members, as it is pasted from a mail or a spreadsheet."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.service.leagues.public_text import public_name
from app.service.starting.new_games import Guest
from app.service.typed import read_address
from app.spreadsheets.columns import Column
from app.spreadsheets.people import read_people
from app.spreadsheets.questions import Role
from app.spreadsheets.recipients import Listed


class TypedMember(NamedTuple):
    line: int
    guest: Guest
    is_name_made_up: bool
    """Whether the name comes from the address, for want of another."""
    left_out: tuple[str, ...]
    """The cells that were not used, and that the list's columns do not account for."""


class TypedList(NamedTuple):
    members: list[TypedMember]
    columns: list[Column]
    problem: Phrase | None
    """The first line that cannot be read."""


def read_members(text: str) -> list[Guest]:
    typed = read_list(text, {})
    if typed.problem:
        raise Refusal(typed.problem)
    return [member.guest for member in typed.members]


def read_list(text: str, roles: Mapping[str, Role]) -> TypedList:
    """Read a pasted list. Its columns are known even if a line is wrong."""
    people, columns = read_people(text, roles)
    members = []
    for person in people:
        try:
            members.append(_member(person))
        except Refusal as refusal:
            why = _("Line {number}: {why}", number=person.line, why=refusal.reason)
            return TypedList([], columns, why)
    return TypedList(members, columns, None if members else _("A name is needed."))


def _member(person: Listed) -> TypedMember:
    if person.is_unclear:
        raise Refusal(_("Give each member a line, like: Name <name@example.org>"))
    address = read_address(person.address) if person.address else ""
    name = person.name or _name_from(address)
    if address and not name:
        raise Refusal(_("Put a name before {address}.", address=address))
    guest = Guest(public_name(name), address)
    return TypedMember(person.line, guest, not person.name, person.left_out)


def _name_from(address: str) -> str:
    """Make “An Peeters” of an.peeters84@example.org."""
    words = re.findall(r"[a-z]+", re.split("[+@]", address)[0])
    return " ".join(words).title()[:40]
