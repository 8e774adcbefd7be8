"""Reading the name of a time zone."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from app.deadlines.refusals import BadDeadline
from app.engine.phrase import _

# Files that some systems keep among the zones, and that name no place.
_NOT_ZONES = {"localtime", "posixrules", "Factory"}


def read_zone(text: str) -> ZoneInfo:
    """The zone with this IANA name, in any case and spacing. Raises `BadDeadline`."""
    name = _names().get(_key(text))
    if name is None:
        raise BadDeadline(_("That is not a known time zone. Write it like Europe/Brussels."))
    return ZoneInfo(name)


@cache
def _names() -> dict[str, str]:
    return {_key(name): name for name in available_timezones() - _NOT_ZONES}


def _key(name: str) -> str:
    return "".join(name.lower().replace("_", " ").split())
