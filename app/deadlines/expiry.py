"""Reading until when something lasts that may last long: "1 jaar", "in 6 months", "never"."""

import re
from calendar import monthrange
from datetime import date, datetime
from zoneinfo import ZoneInfo

from app.deadlines.from_now import IN
from app.deadlines.reader import read_end
from app.deadlines.words import NUMBERS, any_of, normalise

_NEVER = ("-", "nooit", "geen", "never", "none")
_MONTHS_OR_YEARS = re.compile(
    rf"(?:(?:{IN}|for|voor) )?(?P<count>[1-9][0-9]?|a|{any_of(NUMBERS)}) ?"
    r"(?:maand(?:en)?|months?|(?P<years>jaar|jaren|years?))"
)


def read_expiry(text: str, zone: ZoneInfo, now: datetime) -> datetime | None:
    """Parse the end of a period that starts now, or None for no end. Raises `BadDeadline`."""
    if (plain := normalise(text)) in _NEVER or not text.strip():
        return None
    if length := _MONTHS_OR_YEARS.fullmatch(plain):
        typed, today = length["count"], now.astimezone(zone).date()
        count = int(typed) if typed.isdecimal() else NUMBERS.get(typed, 1)
        years, month = divmod(today.month - 1 + count * (12 if length["years"] else 1), 12)
        year, month = today.year + years, month + 1
        text = str(date(year, month, min(today.day, monthrange(year, month)[1])))
    return read_end(text, zone, now, now)
