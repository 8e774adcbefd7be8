"""Reading typed deadlines, turn limits and time zones. What is not certain is refused."""

from app.deadlines.durations import read_duration
from app.deadlines.reader import read_deadline
from app.deadlines.refusals import BadDeadline
from app.deadlines.zones import read_zone

__all__ = ["BadDeadline", "read_deadline", "read_duration", "read_zone"]
