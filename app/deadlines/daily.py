"""Reading a time that comes back every day, such as the start of quiet hours."""

import re
from datetime import time, timedelta

from app.deadlines.clock import time_of_day
from app.deadlines.grammar import Pieces, pieces_of
from app.deadlines.refusals import BadDeadline
from app.deadlines.words import normalise
from app.engine.phrase import _

# In a deadline these could be a date. Here they cannot.
_SHORT_FORMS = [
    (r"^(\d\d?)[.,; ]?(\d\d)\b", r"\1:\2"),
    (r"^(\d\d?)(?=$| in | at | '?s )", r"\1:00"),
]


def read_daily_time(text: str) -> time:
    """Parse a time of day. A bare hour is on the 24-hour clock. Raises `BadDeadline`."""
    pieces = _pieces(normalise(text))
    if "clock" not in pieces or pieces.keys() - {"clock", "part"}:
        raise BadDeadline(_("That time was not understood. Write it like 22:30."))
    since_midnight = time_of_day(pieces["clock"], pieces.get("part", {}))
    hours, minutes = divmod(since_midnight // timedelta(minutes=1), 60)
    return time(hours % 24, minutes)


def _pieces(text: str) -> Pieces:
    for short, written_out in _SHORT_FORMS:
        text = re.sub(short, written_out, text)
    try:
        return pieces_of(text)
    except BadDeadline:
        return {}
