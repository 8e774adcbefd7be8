"""A league's ended games and corrections, put together from its lines, games and mends."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from app.store.games import ENDED, Game
from app.store.league_games import LeagueSeat
from app.store.league_lines import Mend, PointsLine


class Place(NamedTuple):
    member_id: str | None
    """None for the computer, which earns nothing."""
    name: str
    points: float
    score: float | None
    rank: int | None
    has_resigned: bool = False


class EarlierVersion(NamedTuple):
    mend: Mend
    title: str
    places: list[Place]


@dataclass(frozen=True)
class Booking:
    """One game, played here or elsewhere, or one correction."""

    id: str
    season: int
    source: Literal["game", "import", "correction"]
    title: str
    """For a correction, its reason."""
    at: datetime
    places: list[Place]
    """Empty for a game that was cancelled or withdrawn."""
    round: int | None = None
    earlier: list[EarlierVersion] = field(default_factory=list)
    """What an imported game was before each of its mends."""

    @property
    def is_played(self) -> bool:
        return self.source != "correction" and bool(self.places)

    @property
    def is_draw(self) -> bool:
        """Whether a game without scores ended with all its players level."""
        level = [place for place in self.places if place.rank == 1 and place.score is None]
        return len(level) == len(self.places) > 1

    @cached_property
    def members(self) -> dict[str, Place]:
        return {place.member_id: place for place in self.places if place.member_id}

    @property
    def ranking(self) -> list[Place]:
        return sorted(self.places, key=lambda place: place.rank or 0)


def bookings_of(
    lines: Sequence[PointsLine],
    mends: Mapping[str, Mend],
    games: Sequence[Game],
    seats: Mapping[str, Sequence[LeagueSeat]],
    names: Mapping[str, str],
) -> list[Booking]:
    """List the bookings, oldest first. A mended game keeps the place of its first version."""
    booked = {each.id: each for each in _from_lines(lines, names)}
    for game in games:
        if game.status in ENDED:
            booked[game.id] = _with_computers(booked.get(game.id), game, seats[game.id])
    replacements = {mend.new_source_id for mend in mends.values()}
    firsts = (each for each in booked.values() if each.id not in replacements)
    return sorted((_as_mended(each, booked, mends) for each in firsts), key=lambda each: each.at)


def _from_lines(lines: Sequence[PointsLine], names: Mapping[str, str]) -> Iterator[Booking]:
    for source_id, run in groupby(lines, key=lambda line: line.source_id):
        own = list(run)
        places = [
            Place(e.member_id, names[e.member_id], e.points, e.score, e.rank, e.has_resigned)
            for e in own
        ]
        yield Booking(source_id, own[0].season, own[0].source, own[0].title, own[0].at, places)


def _with_computers(booked: Booking | None, game: Game, seats: Sequence[LeagueSeat]) -> Booking:
    ended_at = game.finished_at or game.created_at
    booked = booked or Booking(game.id, game.league_season or 1, "game", game.title, ended_at, [])
    has_scores = all(place.score is not None for place in booked.places)
    computers = [
        Place(None, seat.name, 0, seat.score if has_scores else None, seat.rank)
        for seat in seats
        if seat.computer and seat.rank
    ]
    return replace(booked, places=booked.places + computers, round=game.league_round)


def _as_mended(
    booking: Booking, booked: Mapping[str, Booking], mends: Mapping[str, Mend]
) -> Booking:
    while mend := mends.get(booking.id):
        earlier = [*booking.earlier, EarlierVersion(mend, booking.title, booking.ranking)]
        if mend.new_source_id is None:
            return replace(booking, places=[], earlier=earlier)
        booking = replace(booked[mend.new_source_id], at=booking.at, earlier=earlier)
    return booking
