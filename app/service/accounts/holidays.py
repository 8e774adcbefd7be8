"""One holiday for all of a person's games."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.deadlines import BadDeadline, read_end, read_start
from app.engine.phrase import _, joined
from app.engine.refusals import Refusal
from app.engine.rules import Level
from app.game_settings import DEFAULT_TIMEZONE
from app.service import rates
from app.service.matches import find_game
from app.service.refusals import Busy, FieldProblems, Frozen
from app.service.reserves import reserve_left
from app.service.site import Site
from app.service.visitors import Visitor
from app.service.writer.queue import bring_up_to_date
from app.store import games, people, personal_data, seats
from app.store.games import Game
from app.store.people import Holiday, Person

LONGEST = timedelta(days=366)
_RATE = rates.Rate("holiday", 20, timedelta(hours=1))


class TableOnHoliday(NamedTuple):
    game: Game
    reserve: timedelta
    is_back: bool
    """Whether the person has returned to it before the holiday's end."""


def zone_of(person: Person) -> ZoneInfo:
    return ZoneInfo(person.timezone or DEFAULT_TIMEZONE)


def read(
    site: Site, person: Person, typed_from: str, typed_until: str, level: Level, *, waits: bool
) -> Holiday:
    """Read a holiday's dates. Raises `BadFields`, for the fields `from` and `until`."""
    problems, zone = FieldProblems(), zone_of(person)
    start = end = now = site.clock()
    with problems.checking("from"):
        start = _read_start(typed_from, zone, now)
        if (present := person.holiday(now)) and present.start <= now < start:
            raise Refusal(
                _(
                    "You can have one holiday at a time, and you are away until {end}. Give the "
                    "next one when you are back.",
                    end=present.end,
                )
            )
    with problems.checking("until"):
        if not typed_until.strip():
            raise Refusal(_("Give the last day of your holiday."))
        end = read_end(typed_until, zone, now, start)
        if end <= start:
            raise Refusal(_("That is {end}, which is before the holiday starts.", end=end))
        if end - start > LONGEST:
            raise Refusal(_("That is {end}, and a holiday lasts at most a year.", end=end))
    problems.raise_any()
    return Holiday(start, end, level, waits)


def choose(site: Site, person_id: str, holiday: Holiday | None) -> None:
    """Set, change or, with None, end a person's holiday, and have their games follow."""
    with site.database.write() as tx:
        now = site.clock()
        games.lock_those_of(tx, person_id)
        with people.changing(tx, person_id) as person:
            old = person.holiday(now)
            if old and holiday and max(old.start, holiday.start) <= now:
                holiday = holiday._replace(start=old.start)  # So that sending it twice is once.
            if holiday == old:
                return
            if holiday:
                rates.require(site, tx, _RATE, person_id)
            start, end, person.holiday_level, person.holiday_waits = holiday or (None,) * 4
            person.holiday_from, person.holiday_until = start, end
        # Should this process stop here, the scheduler does the rest.
        running = games.wake_those_of(tx, person_id, now)
    for game_id in running:
        with suppress(Frozen, Busy):
            bring_up_to_date(site, game_id)


def tables_of(site: Site, person: Person) -> list[TableOnHoliday]:
    """The running games that a holiday applies to."""
    found, now = [], site.clock()
    holiday = person.holiday(now)
    with site.database.read() as tx:
        for game_id in personal_data.games_under_way(tx, person.id):
            game = find_game(tx, game_id).game
            own = Visitor(person).seat_among(seats.of_game(tx, game_id))
            if own and game.started_at and not game.is_practice:
                is_back = bool(
                    holiday and holiday.is_version_of(own.holiday_seen) and not own.is_away
                )
                found.append(TableOnHoliday(game, reserve_left(game, own, now), is_back))
    return sorted(found, key=lambda each: each.game.created_at)


def _read_start(typed: str, zone: ZoneInfo, now: datetime) -> datetime:
    try:
        return read_start(typed, zone, now)
    except BadDeadline as bad:
        hint = _("Give one day here, or leave it empty to start now.")
        raise Refusal(joined(bad.reason, hint)) from None
