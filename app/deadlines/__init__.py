"""Reading typed deadlines, turn limits and time zones. What is not certain is refused."""

from app.deadlines.durations import read_duration, read_reserve
from app.deadlines.reader import read_deadline, read_end, read_start
from app.deadlines.refusals import BadDeadline
from app.deadlines.zones import read_zone

__all__ = [
    "BadDeadline",
    "read_deadline",
    "read_duration",
    "read_end",
    "read_reserve",
    "read_start",
    "read_zone",
]
