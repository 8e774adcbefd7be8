"""Holding a pasted list of members against the league, before anyone is added."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Literal, NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.service.leagues.look_alikes import look_alikes
from app.service.leagues.members import MOST_MEMBERS, too_many_members
from app.service.leagues.public_text import public_name
from app.service.leagues.typed_members import TypedMember
from app.service.starting.new_games import Guest
from app.service.typed import name_key
from app.store.league_members import Member

Outcome = Literal["new", "gets_address", "member", "left", "repeated", "refused"]


class PlannedMember(NamedTuple):
    typed: TypedMember
    guest: Guest
    """With the name that the league will show."""
    outcome: Outcome
    problem: Phrase | None = None
    look_alike: str = ""

    @property
    def key(self) -> str:
        return list_key(self.typed)


class ListPlan(NamedTuple):
    members: list[PlannedMember]

    @property
    def guests(self) -> list[Guest]:
        """Those to enrol."""
        return [each.guest for each in self.members if each.outcome in ("new", "gets_address")]

    @property
    def has_problems(self) -> bool:
        return any(each.problem for each in self.members)

    @property
    def fingerprint(self) -> str:
        """The same for two plans that do the same to the same lines, whatever names are given."""
        shown = [(each.typed.guest, each.outcome) for each in self.members]
        return sha256(repr(shown).encode()).hexdigest()[:32]


def list_key(typed: TypedMember) -> str:
    """What a line of the list is known by when it is given another name."""
    return f"{typed.guest.name} {typed.guest.email}"


def plan_list(
    typed: Sequence[TypedMember], members: Sequence[Member], names: Mapping[str, str]
) -> ListPlan:
    """Work out what each line would do. `names` gives lines another name, by their `list_key`."""
    roll = _Roll(members)
    planned = [roll.enter(each, names.get(list_key(each), "")) for each in typed]
    if len(roll.addresses) > MOST_MEMBERS:
        raise too_many_members()
    new = [each.guest.name for each in planned if each.outcome == "new"]
    alike = look_alikes(new, (member.name for member in members))
    return ListPlan([roll.with_look_alike(each, alike) for each in planned])


class _Roll:
    """The members' names and addresses, with those of the lines so far."""

    def __init__(self, members: Sequence[Member]) -> None:
        self._members = {name_key(member.name): member for member in members}
        self._names = {member.email: member.name for member in members if member.email}
        self.addresses = {key: member.email or "" for key, member in self._members.items()}

    def enter(self, typed: TypedMember, other_name: str) -> PlannedMember:
        email = typed.guest.email
        try:
            name = public_name(other_name) if other_name.strip() else typed.guest.name
        except Refusal as refusal:
            return PlannedMember(typed, typed.guest, "refused", refusal.reason)
        name = self._names.get(email, name)
        member, known = self._members.get(key := name_key(name)), self.addresses.get(key)
        guest = Guest(member.name if member else name, email)
        if known and email not in ("", known):
            why = _("Another address has the name {name}. Give this one another.", name=name)
            return PlannedMember(typed, guest, "refused", why)
        if member and member.has_left:
            return PlannedMember(typed, guest, "left")
        if known is not None and email in ("", known):
            return self._seen_before(typed, guest, member)
        self.addresses[key] = email
        if email:
            self._names[email] = guest.name
        return PlannedMember(typed, guest, "new" if known is None else "gets_address")

    def _seen_before(
        self, typed: TypedMember, guest: Guest, member: Member | None
    ) -> PlannedMember:
        if member or typed.is_name_made_up or name_key(guest.name) == name_key(typed.guest.name):
            return PlannedMember(typed, guest, "member" if member else "repeated")
        if not guest.email:  # It was given the name of an earlier line.
            return PlannedMember(typed, guest, "repeated")
        why = _("{name} has this address too. Each member needs their own.", name=guest.name)
        return PlannedMember(typed, typed.guest, "refused", why)

    def with_look_alike(
        self, planned: PlannedMember, alike: Mapping[str, Sequence[str]]
    ) -> PlannedMember:
        """Add who may have been meant. Two addresses are two people."""
        for other in alike.get(planned.guest.name, ()) if planned.outcome == "new" else ():
            if not (planned.guest.email and self.addresses[name_key(other)]):
                return planned._replace(look_alike=other)
        return planned
