"""Importing games that were played elsewhere."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.scores import points_for, ranks_of
from app.service.leagues.access import locked_league
from app.service.leagues.members import MOST_MEMBERS, too_many_members
from app.service.leagues.points import MOST_PLAYERS
from app.service.permissions import require_league_master
from app.service.site import Site
from app.service.typed import LONGEST_TITLE, name_key, one_line, read_name
from app.spreadsheets import ResultRow, at_row
from app.store import league_lines, league_members
from app.store.database import Tx
from app.store.ids import new_id
from app.store.league_lines import PointsLine
from app.store.leagues import League
from app.store.people import Person

Scores = dict[str, float]


class PlayerResult(NamedTuple):
    name: str
    """The player's name, spelt as the league has it if they are a member."""
    score: float
    rank: int
    points: float
    is_new: bool


class SpreadsheetGame(NamedTuple):
    title: str
    places: list[PlayerResult]
    is_booked: bool
    """Whether an earlier import booked it, so that this one skips it."""


def preview(
    site: Site, master: Person, league_id: str, rows: Sequence[ResultRow]
) -> list[SpreadsheetGame]:
    with site.database.read() as tx:
        return _games(tx, require_league_master(tx, master, league_id), rows)


def look_alikes(games: Sequence[SpreadsheetGame], members: Sequence[str]) -> dict[str, str]:
    """Map new names to the member who may be meant, or else to an earlier new name."""
    known, found = {name_key(name): name for name in members}, {}
    for name in dict.fromkeys(p.name for game in games for p in game.places if p.is_new):
        key = name_key(name)
        near = get_close_matches(key, known, n=1, cutoff=0.65) or [
            other for other in known if key.split()[0] == other or other.split()[0] == key
        ]
        if near:
            found[name] = known[near[0]]
        known[key] = name
    return found


def import_results(
    site: Site, master: Person, league_id: str, rows: Sequence[ResultRow]
) -> list[SpreadsheetGame]:
    """Book the games, all or none. A name that the league does not know becomes a member."""
    with locked_league(site, master, league_id) as (tx, league):
        imported, lines = _games(tx, league, rows), []
        members = {member.name: member for member in league_members.of_league(tx, league_id)}
        for game in (game for game in imported if not game.is_booked):
            source_id = new_id()
            for name, score, rank, points, _is_new in game.places:
                if name not in members:
                    members[name] = league_members.add(tx, league_id, name, None, is_playing=False)
                facts = (game.title, site.clock(), points, score, rank)
                lines.append(
                    PointsLine(members[name].id, league.season, "import", source_id, *facts)
                )
        league_lines.book(tx, league_id, lines)
    return imported


def _games(tx: Tx, league: League, typed: Sequence[ResultRow]) -> list[SpreadsheetGame]:
    members = league_members.of_league(tx, league.id)
    known = {name_key(member.name): member.name for member in members}
    names, by_game = dict(known), defaultdict(list)
    for row in map(_cleaned, typed):
        name = names.setdefault(name_key(row.player), row.player)
        by_game[name_key(row.game)].append(row._replace(player=name))
    if len(names) > MOST_MEMBERS:
        raise too_many_members()
    booked = _booked(
        league_lines.counting(tx, league.id), {member.id: member.name for member in members}
    )
    games = []
    for key, rows in by_game.items():
        scores = _scores(rows)
        is_booked = scores in booked.get(key, ())
        if not is_booked:
            _refuse_if_altered(rows[0], scores, booked.get(key, ()))
        ranks = ranks_of(list(scores.values()))
        earned = zip(scores.items(), ranks, points_for(ranks, league.points_table), strict=True)
        places = [
            PlayerResult(name, score, rank, points, name_key(name) not in known)
            for (name, score), rank, points in earned
        ]
        games.append(SpreadsheetGame(rows[0].game, sorted(places, key=lambda p: p.rank), is_booked))
    return games


def _booked(lines: Sequence[PointsLine], names: dict[str, str]) -> dict[str, list[Scores]]:
    """Group the scores of booked games by title. Every round may have a “Table 1”."""
    games: dict[str, dict[str, Scores]] = defaultdict(lambda: defaultdict(dict))
    for line in lines:
        if line.score is not None:
            games[name_key(line.title)][line.source_id][names[line.member_id]] = line.score
    return {title: list(namesakes.values()) for title, namesakes in games.items()}


def _refuse_if_altered(first: ResultRow, scores: Scores, namesakes: Sequence[Scores]) -> None:
    """Refuse a game that looks like an edit of a booked one, so that it does not count twice."""
    for earlier in namesakes:
        if earlier.keys() == scores.keys():
            why = _(
                "“{game}” is booked already for these players, with other scores. "
                "Book a correction, or give this game another name.",
                game=first.game,
            )
            raise at_row(first.number, why)
        alike = len(earlier.items() & scores.items())
        if alike > 1 or (alike and sorted(earlier.values()) == sorted(scores.values())):
            why = _(
                "“{game}” seems to be booked already, for {names}. "
                "Use those names, or give this game another name.",
                game=first.game,
                names=list(earlier),
            )
            raise at_row(first.number, why)


def _scores(rows: Sequence[ResultRow]) -> Scores:
    scores: Scores = {}
    for row in rows:
        if row.player in scores:
            raise at_row(
                row.number, _("{name} is in “{game}” twice.", name=row.player, game=row.game)
            )
        scores[row.player] = row.score
    if not 2 <= len(scores) <= MOST_PLAYERS:
        why = _(
            "A game has 2 to {most} players, and “{game}” has {count}.",
            most=MOST_PLAYERS,
            game=rows[0].game,
            count=len(scores),
        )
        raise at_row(rows[0].number, why)
    return scores


def _cleaned(row: ResultRow) -> ResultRow:
    try:
        return row._replace(game=one_line(row.game, LONGEST_TITLE), player=read_name(row.player))
    except Refusal as refusal:
        raise at_row(row.number, refusal.reason) from None
