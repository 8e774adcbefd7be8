"""Mending or withdrawing an imported game. Its lines stay, and count no longer."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.leagues.access import locked_league
from app.service.leagues.booked_games import BookedGame, Books, read_reason
from app.service.leagues.public_text import public_line
from app.service.leagues.sent_games import SentGame, is_ranked_by_score, sent_games
from app.service.permissions import require_league_master
from app.service.refusals import BadFields, Conflict, FieldProblems, NotFound, about_field
from app.service.site import Site
from app.service.typed import LONGEST_TITLE
from app.spreadsheets import ResultRow
from app.spreadsheets.places import check_ranking, check_scores
from app.store.ids import id_from
from app.store.people import Person


class MendedResult(NamedTuple):
    number: int
    """Its row in the form, by which a mistake is named."""
    name: str
    score: float | None
    place: int | None


def imported_game(site: Site, master: Person, league_id: str, source_id: str) -> BookedGame:
    with site.database.read() as tx:
        league = require_league_master(tx, master, league_id)
        return _imported(Books(tx, league, site.clock()), source_id)


def as_typed(game: BookedGame) -> list[MendedResult]:
    """List a game's results, with places only if the scores do not give them."""
    by_score = is_ranked_by_score(game.results)
    return [
        MendedResult(number, name, score, None if by_score else rank)
        for number, (name, (score, rank)) in enumerate(game.results.items(), start=1)
    ]


def mend(
    site: Site,
    master: Person,
    league_id: str,
    source_id: str,
    typed_title: str | None,
    results: Sequence[MendedResult],
    typed_reason: str,
) -> None:
    """Replace a game by another, in the same season. The same mend twice is made once."""
    with locked_league(site, master, league_id) as (tx, league):
        books, problems = Books(tx, league, site.clock()), FieldProblems()
        old = _imported(books, source_id)
        title = old.title
        with problems.checking("title"):
            title = title if typed_title is None else _title(typed_title)
        with problems.checking("results"):
            new = _game(title, results, list(books.members))
        with problems.checking("reason"):
            reason = read_reason(typed_reason)
        problems.raise_any()
        new_id = id_from(site.links.digest("mend", source_id, title, repr(new.results)))
        if old.mend and old.mend.new_source_id == new_id:
            return
        _require_counting(old)
        if (title, new.results) == (old.title, old.results):
            raise BadFields({"results": _("This is the result that is booked. Nothing changes.")})
        books.add(new_id, title, books.places(new.results, old), old.season)
        books.end(old, new_id, reason)
        books.save()


def withdraw(site: Site, master: Person, league_id: str, source_id: str, typed_reason: str) -> None:
    """Take a game out of the standings. Doing so again changes nothing."""
    with locked_league(site, master, league_id) as (tx, league):
        books = Books(tx, league, site.clock())
        game = _imported(books, source_id)
        with about_field("reason"):
            reason = read_reason(typed_reason)
        if not game.mend or game.mend.new_source_id:
            _require_counting(game)
            books.end(game, None, reason)


def _imported(books: Books, source_id: str) -> BookedGame:
    game = books.games.get(source_id)
    if game is None or not game.is_imported:
        raise NotFound(_("There is no such imported game."))
    return game


def _require_counting(game: BookedGame) -> None:
    if game.latest.mend:
        raise Conflict(_("This game has been withdrawn."))
    if game.mend:
        raise Conflict(_("This game has been mended in the meantime. Check it again."))


def _title(typed: str) -> str:
    if not (title := public_line(typed, LONGEST_TITLE)):
        raise Refusal(_("The game is missing."))
    return title


def _game(title: str, results: Sequence[MendedResult], members: Sequence[str]) -> SentGame:
    rows = [ResultRow(it.number, title, it.name, it.score, it.place) for it in results]
    if not rows:
        raise Refusal(_("There are no results in this."))
    (check_ranking if any(row.place for row in rows) else check_scores)(rows)
    return sent_games(rows, members, {})[0]
