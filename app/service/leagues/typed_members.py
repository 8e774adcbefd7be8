"""A list of members, as it is pasted from a mail or a spreadsheet."""

import re

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.starting.new_games import Guest
from app.service.typed import one_line, read_address, read_name

_LONGEST_LINE = 5000
_ADDRESS = re.compile(r'(<[^<>]*>|\([^()\s]+@[^()\s]+\)|(?<![^\s,;])[^\s<>,;"]+@[^\s<>,;"]+)')
_BULLET = re.compile(r"^([-*•]|[0-9]+[.)]) ")


def read_members(text: str) -> list[Guest]:
    guests: list[Guest] = []
    for number, line in enumerate(text.splitlines(), start=1):
        try:
            guests += _line(_BULLET.sub("", one_line(line, _LONGEST_LINE)))
        except Refusal as refusal:
            raise Refusal(_("Line {number}: {why}", number=number, why=refusal.reason)) from None
    if not guests:
        raise Refusal(_("A name is needed."))
    return guests


def _line(line: str) -> list[Guest]:
    parts = _ADDRESS.split(line)
    *names, rest = (re.sub(r'^[\s,;"]+|[\s,;:"]+$| -\s*$', "", part) for part in parts[::2])
    addresses = [read_address(part.strip("()")) for part in parts[1::2]]
    if rest and names == [""]:  # The address stands first.
        names, rest = [rest], ""
    if rest and (addresses or re.search(r"[,;<>]|.@", rest)):
        raise Refusal(_("Give each member a line, like: Name <name@example.org>"))
    if rest:
        return [Guest(read_name(rest))]
    for name, address in zip(names, addresses, strict=True):
        if name.lower() in ("", address):  # Names are public, and addresses are not.
            raise Refusal(_("Put a name before {address}.", address=address))
    return list(map(Guest, map(read_name, names), addresses))
