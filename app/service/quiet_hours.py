"""A player's quiet hours, and counting time without them."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.deadlines.daily import read_daily_time
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.refusals import FieldProblems, about_field
from app.service.site import Site
from app.store import outbox, people
from app.store.people import Person
from app.store.seats import Player

LONGEST = timedelta(hours=12)


class QuietHours(NamedTuple):
    """A daily stretch from `start` to `end` on the wall clock. None for both means never."""

    start: time | None
    end: time | None
    zone: str

    @classmethod
    def of(cls, person: Person | None, game_zone: str) -> "QuietHours":
        if person is None:
            return cls(None, None, game_zone)
        return cls(person.quiet_from, person.quiet_until, person.timezone or game_zone)

    @classmethod
    def of_turn(cls, player: Player, game_zone: str) -> "QuietHours":
        """The hours that a seat's clock keeps to. New ones could else stop it for ever."""
        if player.quiet_hours is None:
            return cls.of(player.person, game_zone)
        zone, *hours = player.quiet_hours.split()
        start, end = map(time.fromisoformat, hours) if hours else (None, None)
        return cls(start, end, zone)

    def as_text(self) -> str:
        return self.zone if self.start is None else f"{self.zone} {self.start} {self.end}"

    def after(self, moment: datetime, length: timedelta) -> datetime:
        """The moment by which that much time outside the quiet hours has passed."""
        for start, end in self._spans(moment):
            if moment + length <= start:
                break
            length -= max(start - moment, timedelta())
            moment = end
        return moment + length

    def between(self, first: datetime, last: datetime) -> timedelta:
        counted = max(last - first, timedelta())
        for start, end in self._spans(first):
            if start >= last:
                break
            counted -= min(end, last) - max(start, first)
        return max(counted, timedelta())

    def end_if_quiet(self, moment: datetime) -> datetime | None:
        start, end = next(self._spans(moment), (None, None))
        return end if start and start <= moment else None

    def _spans(self, moment: datetime) -> Iterator[tuple[datetime, datetime]]:
        """The quiet stretches that end after the moment, in UTC, where hours are all equal."""
        if self.start is None or self.end is None:
            return
        zone = ZoneInfo(self.zone)
        for days in count(-1):
            day = moment.astimezone(zone).date() + timedelta(days=days)
            start = datetime.combine(day, self.start, zone).astimezone(UTC)
            end = datetime.combine(day + timedelta(days=self.end < self.start), self.end, zone)
            if end.astimezone(UTC) > max(moment, start):
                yield start, end.astimezone(UTC)


class NotYet(Exception):
    def __init__(self, until: datetime) -> None:
        self.until = until


def hold_back(person: Person, player: Player | None, game_zone: str, now: datetime) -> None:
    """Raises `NotYet` if the person is not to be disturbed now, unless their clock is running."""
    until = QuietHours.of(person, game_zone).end_if_quiet(now)
    if until and player and player.turn_due and not (player.is_untold or player.handed_in_at):
        stands_until = QuietHours.of_turn(player, game_zone).end_if_quiet(now)
        until = stands_until and min(until, stands_until)
    if until:
        raise NotYet(until)


def choose_typed(site: Site, person_id: str, typed: Mapping[str, str]) -> None:
    """Set quiet hours from two typed fields: the start, then the end. Raises `BadFields`."""
    problems, times = FieldProblems(), []
    for name, text in typed.items():
        with problems.checking(name):
            times.append(read_daily_time(text) if text.strip() else None)
    problems.raise_any()
    start, end = typed
    with about_field(end if typed[start].strip() else start):
        choose(site, person_id, *times)


def choose(site: Site, person_id: str, start: time | None, end: time | None) -> None:
    """Set a person's quiet hours, from their next turn on. None for both removes them."""
    if (start is None) != (end is None) or (start is not None and start == end):
        raise Refusal(_("Quiet hours need a beginning and a different end."))
    if start is not None and end is not None:
        day = site.clock().date()
        length = (datetime.combine(day, end) - datetime.combine(day, start)) % timedelta(days=1)
        if length > LONGEST:
            raise Refusal(
                _("Quiet hours last at most {most}, not {length}.", most=LONGEST, length=length)
            )
    with site.database.write() as tx, people.changing(tx, person_id) as person:
        person.quiet_from, person.quiet_until = start, end
        # What the old hours hold back is looked at anew; not at once, lest it be on its way.
        outbox.bring_forward(tx, person_id, site.clock() + timedelta(minutes=1))
