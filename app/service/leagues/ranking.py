"""Working out a season's standings from its bookings."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from heapq import heappop, heappush
from itertools import groupby, pairwise
from math import fsum
from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.service.leagues.bookings import Booking, Place
from app.store.leagues import Season, TieBreak

TIE_BREAKS: dict[TieBreak, Phrase] = {
    "wins": _("Most wins"),
    "head_to_head": _("Results between them"),
    "score_share": _("Highest share of the scores"),
}


class StandingsRow(NamedTuple):
    rank: int
    name: str
    games: int
    points: float
    is_tied: bool
    member_id: str
    tie_breaks: Mapping[TieBreak, float]
    """The figures of those that the season uses. Only members who are level have a head-to-head."""
    final_rank: int | None


def standings_of(
    season: Season, names: Mapping[str, str], bookings: Sequence[Booking]
) -> list[StandingsRow]:
    """Rank these members: by a final if there was one, then by points, then by each tie-break."""
    own: dict[str, list[Booking]] = defaultdict(list)
    for booking in bookings:
        for member in booking.members:
            own[member].append(booking)
    totals = {member: total(member, own[member], season.best_of) for member in names}
    played = {member: [each for each in own[member] if each.is_played] for member in names}
    final = final_of(season, bookings)
    finalists = {member: place.rank for member, place in final.members.items()} if final else {}
    figures: dict[str, dict[TieBreak, float]] = {member: {} for member in names}

    groups = _split([list(names)], lambda member: 1 / (finalists.get(member) or float("inf")))
    groups = _split(groups, totals.__getitem__)
    for tie_break in season.tie_breaks:
        for level in map(set, groups):
            for member in level if len(level) > 1 or tie_break != "head_to_head" else ():
                if played[member]:
                    figures[member][tie_break] = _figure(tie_break, member, played[member], level)
        values = {member: figures[member].get(tie_break, 0) for member in names}
        groups = _split(groups, values.__getitem__)

    rows: list[StandingsRow] = []
    for group in groups:
        rank = len(rows) + 1
        rows += [
            StandingsRow(
                *(rank, names[each], len(played[each]), totals[each], len(group) > 1),
                *(each, figures[each], finalists.get(each)),
            )
            for each in group
        ]
    return rows


def total(member_id: str, own: Sequence[Booking], best_of: int | None) -> float:
    """Add up a member's best games, and all their corrections."""
    games = [each.members[member_id].points for each in own if each.is_played]
    corrections = [each.members[member_id].points for each in own if not each.is_played]
    return _added(sorted(games, reverse=True)[:best_of] + corrections)


def running_totals(member_id: str, own: Sequence[Booking], best_of: int | None) -> list[float]:
    """A member's total after each of their games. A correction counts with the one before."""
    best: list[float] = []
    totals, played, so_far = {}, 0, Fraction()
    for booking in own:
        points = booking.members[member_id].points
        so_far += Fraction(points)
        if booking.is_played:
            played += 1
            heappush(best, points)
            if best_of is not None and len(best) > best_of:
                so_far -= Fraction(heappop(best))
        totals[max(played, 1)] = _added([float(so_far)])
    return list(totals.values())


def _added(points: Iterable[float]) -> float:
    # Rounded, so that thirds that add up alike are a tie.
    return round(fsum(points), 6)


def final_of(season: Season, bookings: Sequence[Booking]) -> Booking | None:
    """Find the final that decides the top places: one that was played, as the latest round."""
    last = (each for each in bookings if each.round == season.rounds and each.is_played)
    return next(last, None) if season.ends_in_final else None


def outcome(own: Place, other: Place) -> int:
    """Return 1 if the first finished ahead of the other, -1 if behind, and 0 if level."""
    lead = (other.rank or 0) - (own.rank or 0)
    return (lead > 0) - (lead < 0)


def _figure(tie_break: TieBreak, member: str, played: Sequence[Booking], level: Set[str]) -> float:
    if tie_break == "wins":
        return sum(game.members[member].rank == 1 and not game.is_draw for game in played)
    if tie_break == "head_to_head":
        return sum(
            outcome(game.members[member], place)
            for game in played
            for other, place in game.members.items()
            if other in level
        )
    scored = [game for game in played if game.members[member].score is not None]
    shares = [_share(game.members[member], game.places) for game in scored]
    return round(fsum(shares) / max(len(shares), 1), 6)


def _share(own: Place, places: Sequence[Place]) -> float:
    """Work out a place's share of its game's scores. Where the lowest won, they are mirrored."""
    played = sorted((each.score or 0, each.rank or 0) for each in places if not each.has_resigned)
    rises = [lower[1] < higher[1] for lower, higher in pairwise(played) if lower[0] < higher[0]]
    is_mirrored = bool(rises) and all(rises)

    def counted(place: Place) -> float:
        score = place.score or 0
        if is_mirrored:
            score = played[0][0] + played[-1][0] - score
        return 0 if place.has_resigned else max(score, 0)

    whole = fsum(map(counted, places))
    return counted(own) / whole if whole else 1 / len(places)


def _split(groups: Iterable[list[str]], value: Callable[[str], float]) -> list[list[str]]:
    """Split each group into those with equal values, the highest first."""
    return [
        list(level)
        for group in groups
        for _value, level in groupby(sorted(group, key=value, reverse=True), key=value)
    ]
