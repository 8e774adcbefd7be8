"""Converting a time on the wall clock to a moment, across changes of the clocks."""

from datetime import UTC, datetime, time, tzinfo

from app.deadlines.refusals import BadDeadline, day_at
from app.engine.phrase import _


def wall_time(moment: datetime, zone: tzinfo) -> datetime:
    """The naive time that the clocks of `zone` show at `moment`."""
    return moment.astimezone(zone).replace(tzinfo=None)


def moment_of(wall: datetime, zone: tzinfo) -> datetime:
    """The one moment, in UTC, at which the clocks of `zone` show the naive time `wall`."""
    first, second = (wall.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    moment = first.astimezone(UTC)
    # A day ends exactly once, even where the clocks change at midnight.
    if first.utcoffset() == second.utcoffset() or wall.time() == time.min:
        return moment
    when = day_at(wall.date(), wall.time())
    if moment > second.astimezone(UTC):
        raise BadDeadline(
            _("The clocks skip {when}, as they go forward. Choose another time.", when=when)
        )
    raise BadDeadline(
        _(
            "{when} comes twice, as the clocks go back. "
            "Choose another time, or type {first} or {second}.",
            when=when,
            first=first.isoformat(timespec="minutes"),
            second=second.isoformat(timespec="minutes"),
        )
    )
