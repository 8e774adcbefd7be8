"""Games that were played elsewhere."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.service.leagues.office import (
    MOST_MEMBERS,
    require_league_master,
    running,
    too_many_members,
)
from app.service.leagues.points import MOST_PLAYERS, points_for, ranks_of
from app.service.site import Site
from app.service.typed import LONGEST_TITLE, name_key, one_line, read_name
from app.spreadsheets import ResultRow
from app.store import leagues
from app.store.database import Tx
from app.store.ids import new_id
from app.store.leagues import League, Line
from app.store.people import Person


class Placed(NamedTuple):
    name: str
    """As the league knows it, if it does."""
    score: float
    rank: int
    points: float
    is_new: bool


class ImportedGame(NamedTuple):
    title: str
    places: list[Placed]
    is_booked: bool
    """By an earlier import, so that this one passes it over."""


def preview(
    site: Site, master: Person, league_id: str, rows: Sequence[ResultRow]
) -> list[ImportedGame]:
    with site.database.read() as tx:
        return _games(tx, require_league_master(tx, master, league_id), rows)


def import_results(
    site: Site, master: Person, league_id: str, rows: Sequence[ResultRow]
) -> list[ImportedGame]:
    """All of it, or nothing. A name that the league does not know becomes a member."""
    with running(site, master, league_id) as (tx, league):
        imported, lines = _games(tx, league, rows), []
        members = {member.name: member for member in leagues.members(tx, league_id)}
        for game in (game for game in imported if not game.is_booked):
            source_id = new_id()
            for name, score, rank, points, _is_new in game.places:
                if name not in members:
                    members[name] = leagues.add_member(tx, league_id, name, None, is_playing=False)
                facts = (game.title, site.clock(), points, score, rank)
                lines.append(Line(members[name].id, "import", source_id, *facts))
        leagues.book(tx, league_id, lines)
    return imported


def _games(tx: Tx, league: League, typed: Sequence[ResultRow]) -> list[ImportedGame]:
    members = leagues.members(tx, league.id)
    known = {name_key(member.name): member.name for member in members}
    names, by_game = dict(known), defaultdict(list)
    for row in map(_cleaned, typed):
        name = names.setdefault(name_key(row.player), row.player)
        by_game[name_key(row.game)].append(row._replace(player=name))
    if len(names) > MOST_MEMBERS:
        raise too_many_members()
    booked = _booked(leagues.lines(tx, league.id), {member.id: member.name for member in members})
    games = []
    for key, rows in by_game.items():
        scores = _scores(rows)
        earlier = booked.get((key, frozenset(scores)))
        if earlier not in (None, scores):
            why = _(
                "“{game}” is booked already for these players, with other scores. "
                "Book a correction, or give this game another name.",
                game=rows[0].game,
            )
            raise _at(rows[0], why)
        ranks = ranks_of(list(scores.values()))
        earned = zip(scores.items(), ranks, points_for(ranks, league.points_table), strict=True)
        places = [
            Placed(name, score, rank, points, name_key(name) not in known)
            for (name, score), rank, points in earned
        ]
        games.append(
            ImportedGame(rows[0].game, sorted(places, key=lambda p: p.rank), bool(earlier))
        )
    return games


def _booked(
    lines: Sequence[Line], names: dict[str, str]
) -> dict[tuple[str, frozenset[str]], dict[str, float]]:
    """Scores by name, for each game. A game is known by its title and its players."""
    scores: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for line in lines:
        if line.score is not None:
            scores[line.source_id, name_key(line.title)][names[line.member_id]] = line.score
    return {(title, frozenset(each)): each for (_id, title), each in scores.items()}


def _scores(rows: Sequence[ResultRow]) -> dict[str, float]:
    scores: dict[str, float] = {}
    for row in rows:
        if row.player in scores:
            raise _at(row, _("{name} is in “{game}” twice.", name=row.player, game=row.game))
        scores[row.player] = row.score
    if not 2 <= len(scores) <= MOST_PLAYERS:
        why = _(
            "A game has 2 to {most} players, and “{game}” has {count}.",
            most=MOST_PLAYERS,
            game=rows[0].game,
            count=len(scores),
        )
        raise _at(rows[0], why)
    return scores


def _cleaned(row: ResultRow) -> ResultRow:
    try:
        return row._replace(game=one_line(row.game, LONGEST_TITLE), player=read_name(row.player))
    except Refusal as refusal:
        raise _at(row, refusal.reason) from None


def _at(row: ResultRow, why: Phrase) -> Refusal:
    return Refusal(_("Row {row}: {why}", row=row.number, why=why))
