"""A member's games over all seasons, their record against each other member, and their rating."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from app.engine.phrase import _
from app.service.leagues.bookings import Booking
from app.service.leagues.ranking import StandingsRow, outcome
from app.service.leagues.standings import SeasonView
from app.service.refusals import NotFound

FIRST_RATING = 1000
GAMES_TO_SETTLE = 5


class Rivalry(NamedTuple):
    member_id: str
    name: str
    ahead: int
    level: int
    behind: int


class Career(NamedTuple):
    member_id: str
    name: str
    games: list[Booking]
    seasons: list[tuple[SeasonView, StandingsRow]]
    """The seasons that they took part in, the latest first."""
    rivalries: list[Rivalry]
    rating: int | None
    rating_rank: int
    rated_members: int


def career(seen: SeasonView, member_id: str) -> Career:
    if member_id not in seen.members:
        raise NotFound(_("There is no such member."))
    games = [each for each in seen.all_bookings if each.is_played and member_id in each.members]
    outcomes: dict[str, Counter[int]] = defaultdict(Counter)
    for game in games:
        for other, place in game.members.items():
            if other != member_id:
                outcomes[other][outcome(game.members[member_id], place)] += 1
    rivalries = [
        Rivalry(other, member.name, outcomes[other][1], outcomes[other][0], outcomes[other][-1])
        for other, member in seen.members.items()
        if other in outcomes
    ]
    seasons = [
        (each, row)
        for each in (seen, *reversed(seen.closed))
        for row in each.standings
        if row.member_id == member_id and (row.games or row.points)
    ]
    rated = ratings(seen.all_bookings)
    own = rated.get(member_id)
    rank = 1 + sum(other > own for other in rated.values()) if own is not None else 0
    name = seen.members[member_id].name
    return Career(member_id, name, games, seasons, rivalries, own, rank, len(rated))


def ratings(bookings: Sequence[Booking]) -> dict[str, int]:
    """Rate the members by their ranks against each other, game by game."""
    model = PlackettLuce()
    skills: dict[str, PlackettLuceRating] = defaultdict(model.rating)
    for game in (each for each in bookings if len(each.members) > 1):
        ranks = [float(place.rank or 0) for place in game.members.values()]
        after = model.rate([[skills[member]] for member in game.members], ranks=ranks)
        skills |= {member: team[0] for member, team in zip(game.members, after, strict=True)}
    return {member: round(skill.mu / model.mu * FIRST_RATING) for member, skill in skills.items()}
