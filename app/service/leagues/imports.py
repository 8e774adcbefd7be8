"""Importing games that were played elsewhere."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.service.leagues.access import locked_league
from app.service.leagues.booked_games import Books, PlayerResult, read_reason
from app.service.leagues.look_alikes import look_alikes
from app.service.leagues.recognition import Decision, Match, names_booked_short, recognise
from app.service.leagues.sent_games import SentGame, sent_games
from app.service.permissions import require_active, require_league_master
from app.service.refusals import Conflict, about_field
from app.service.site import Site
from app.spreadsheets import ResultRow
from app.spreadsheets.titles import title_key
from app.store.ids import id_from, new_id
from app.store.people import Person

EVERY_DOUBT = "*"


@dataclass(frozen=True)
class Choices:
    """What a game master says about an import, beside how its sheet is read."""

    names: Mapping[str, str] = field(default_factory=dict)
    """For a name in the sheet, who was meant."""
    decisions: Mapping[str, Decision] = field(default_factory=dict)
    """By a game's title, or under `EVERY_DOUBT`."""
    reason: str = ""
    """Why games are mended."""


class PlannedGame(NamedTuple):
    sent: SentGame
    places: list[PlayerResult]
    match: Match
    decision: Decision | None
    source_id: str
    """What it is booked under, if it is."""

    @property
    def title(self) -> str:
        return self.sent.title

    @property
    def is_added(self) -> bool:
        return self.decision == "another" or (self.match.verdict == "new" and not self.decision)

    @property
    def is_mend(self) -> bool:
        return self.decision == "mend"

    @property
    def is_undecided(self) -> bool:
        return self.match.verdict == "doubt" and not self.decision

    @property
    def is_passed_over(self) -> bool:
        return not (self.is_added or self.is_mend or self.is_undecided)

    @property
    def doubt(self) -> Phrase:
        """Say which booked game this one is like."""
        assert self.match.earlier
        earlier, title = self.match.earlier, self.title
        names = list(earlier.results)
        if earlier.latest.mend:
            return _("“{game}” is like a withdrawn game, of {names}.", game=title, names=names)
        is_moved = self.sent.first_row.uncounted_game == "" and earlier.title != title
        if earlier.is_imported and "mend" not in self.match.options and not is_moved:
            return _("“{game}” is like a game of an earlier season.", game=title)
        if title_key(earlier.title) != title_key(title):
            return _(
                "“{game}” may be booked already, as “{other}”.", game=title, other=earlier.title
            )
        if earlier.results.keys() == self.sent.results.keys():
            return _(
                "“{game}” is booked already for these players, with another result.", game=title
            )
        return _("“{game}” seems to be booked already, for {names}.", game=title, names=names)


class Plan(NamedTuple):
    """What an import would do, or has done."""

    games: list[PlannedGame]
    look_alikes: dict[str, str]
    """For a new name, who may have been meant."""
    fingerprint: str
    """The same for two plans that show the same games. Decisions do not change it."""

    @property
    def added(self) -> int:
        return sum(game.is_added for game in self.games)

    @property
    def mended(self) -> int:
        return sum(game.is_mend for game in self.games)

    @property
    def may_mend(self) -> bool:
        return any("mend" in game.match.options for game in self.games)

    @property
    def undecided(self) -> list[PlannedGame]:
        return [game for game in self.games if game.is_undecided]


class Undecided(Refusal):
    """Games may or may not be booked already, and nobody has said which."""

    def __init__(self, games: Sequence[PlannedGame]) -> None:
        super().__init__(games[0].sent.first_row.refusal(games[0].doubt).reason)
        self.games = games


class NotAsPreviewed(Conflict):
    """The sheet, the choices or the league have changed since the preview."""


def preview(
    site: Site,
    master: Person,
    league_id: str,
    rows: Sequence[ResultRow],
    choices: Choices | None = None,
) -> Plan:
    with site.database.read() as tx:
        league = require_active(require_league_master(tx, master, league_id))
        books = Books(tx, league, site.clock())
    return _plan(site, books, rows, choices or Choices(), "")


def import_results(
    site: Site,
    master: Person,
    league_id: str,
    rows: Sequence[ResultRow],
    choices: Choices | None = None,
    request: str = "",
    previewed: str | None = None,
) -> Plan:
    """Book the games, all or none. A name that the league does not know becomes a member.

    With `previewed`, it books only the plan with that fingerprint. The same `request` twice books
    once, and gives the same count of games.
    """
    choices = choices or Choices()
    with locked_league(site, master, league_id) as (tx, league):
        books = Books(tx, league, site.clock())
        plan = _plan(site, books, rows, choices, request or new_id())
        to_do = [g for g in plan.games if not g.is_passed_over and g.source_id not in books.games]
        if to_do and previewed not in (None, plan.fingerprint):
            raise NotAsPreviewed(
                _("Nothing is booked yet, because something has changed. Check this new preview.")
            )
        if plan.undecided:
            raise Undecided(plan.undecided)
        with about_field("reason"):
            reason = read_reason(choices.reason) if any(g.is_mend for g in to_do) else ""
        for game in to_do:
            books.add(game.source_id, game.title, game.places, league.season)
            # Two games may mend one: they were booked as one game.
            if game.is_mend and (earlier := game.match.earlier) and not earlier.mend:
                books.end(earlier, game.source_id, reason)
        books.save()
    return plan


def _plan(
    site: Site, books: Books, rows: Sequence[ResultRow], choices: Choices, request: str
) -> Plan:
    league, members, booked = books.league, list(books.members), books.games.values()
    sent = sent_games(rows, members, choices.names)
    short = {n: s for n, s in names_booked_short(sent, booked).items() if n not in books.members}
    if short:
        sent = sent_games(rows, members, short | dict(choices.names))
    decisions = {title_key(title): decision for title, decision in choices.decisions.items()}
    replacements = {game.successor.source_id for game in booked if game.successor}
    games = []
    for game, match in zip(
        sent, recognise(sent, booked, league.season, books.members), strict=True
    ):
        facts = (league.id, request, game.title, repr(game.results))
        source_id = id_from(site.links.digest("import", *facts))
        decision = _decision(game, match, decisions)
        if source_id in books.games:  # This very request has booked it before.
            decision = "mend" if source_id in replacements else "another"
        places = books.places(game.results, match.earlier if decision == "mend" else None)
        games.append(PlannedGame(game, places, match, decision, source_id))
    return Plan(games, _look_alikes(games, members), _fingerprint(books, games))


def _decision(
    game: SentGame, match: Match, decisions: Mapping[tuple[str, ...], Decision]
) -> Decision | None:
    decision = decisions.get(title_key(game.title))
    if decision is None and match.verdict == "doubt":
        decision = decisions.get((EVERY_DOUBT,))
    return decision if decision in match.options else None


def _look_alikes(games: Sequence[PlannedGame], members: Sequence[str]) -> dict[str, str]:
    """Suggest a name for each new one, but not that of someone at the same table."""
    opponents: dict[str, set[str]] = {}
    for game in (game for game in games if not game.is_passed_over):
        for name in (place.name for place in game.places if place.is_new):
            opponents.setdefault(name, set()).update(game.sent.results)
    found = {}
    for name, others in look_alikes(opponents, members).items():
        if meant := next((other for other in others if other not in opponents[name]), None):
            found[name] = meant
    return found


def _fingerprint(books: Books, games: Sequence[PlannedGame]) -> str:
    shown = [
        (
            game.title,
            books.places(game.sent.results),
            game.match.verdict,
            game.match.earlier and game.match.earlier.source_id,
        )
        for game in games
    ]
    return sha256(repr((books.league.season, shown)).encode()).hexdigest()[:32]
