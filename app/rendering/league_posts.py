"""Ready posts about a league for a forum, in the league's language."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from app.engine.phrase import Phrase, _, ngettext
from app.games import GAMES
from app.language import Voice
from app.rendering.markup import ForumPost, bullets, heading, link, paragraph, post
from app.rendering.standings import crowning, figures, ranking_rules
from app.rendering.table_values import points_name
from app.service.leagues.bookings import Booking, Place
from app.service.leagues.ranking import StandingsRow
from app.service.leagues.standings import SeasonView
from app.service.refusals import NotFound
from app.service.result_lines import forum_line
from app.service.site import Site
from app.service.terms import changed_options, time_terms
from app.store.games import Game


class LeaguePosts:
    def __init__(self, site: Site, seen: SeasonView) -> None:
        settings = seen.league.game_settings
        self._seen, self._links = seen, site.links
        self._say = Voice(settings.language, ZoneInfo(settings.timezone)).say
        self._follow = link(self._say(_("Follow the league")), site.links.league(seen.league.id))

    def standings(self) -> ForumPost:
        return post(self._heading(), self._table(self._seen), self._follow)

    def announcement(self, number: int) -> ForumPost:
        """The post that says who plays where in that round."""
        games, say = self._games_in(number), self._say
        first, rules = games[0], GAMES.get(games[0].game)
        tables = (
            post(
                link(self._short(game.title), self._links.game(game.id)),
                paragraph(" → ".join(seat.name for seat in self._seen.order_of_play(game))),
            )
            for game in games
        )
        return post(
            self._heading(self._round_title(number)),
            paragraph(say(_("We play {game}.", game=rules.title if rules else first.game))),
            bullets([say(term) for term in (*time_terms(first), *changed_options(first))]),
            *tables,
            self._follow,
        )

    def summary(self, number: int) -> ForumPost | None:
        """The post with that round's results and the standings after it. None without a result."""
        seen, games = self._seen, self._games_in(number)
        booked = {each.id: each for each in seen.bookings if each.round == number}
        if not booked:
            return None
        if number < seen.season.rounds:
            last = max(map(seen.all_bookings.index, booked.values()))
            season = seen.season._replace(ends_in_final=False)
            seen = replace(seen, season=season, all_bookings=seen.all_bookings[: last + 1])
        return post(
            self._heading(self._round_title(number)),
            *(self._result(game, booked.get(game.id)) for game in games),
            self._table(seen),
            self._follow,
        )

    def podium(self) -> ForumPost | None:
        """The post that crowns the champion. None until the season is closed."""
        seen, say = self._seen, self._say
        if not (seen.season.closed_at and seen.champions):
            return None
        address = f"{self._links.league(seen.league.id)}/seasons/{seen.season.number}"
        return post(
            self._heading(),
            paragraph(say(crowning([row.name for row in seen.champions]))),
            self._table(seen),
            link(say(_("See the podium")), address),
        )

    def _heading(self, *more: Phrase) -> ForumPost:
        seen = self._seen
        season = [seen.season.title] if seen.has_seasons else []
        return heading(" · ".join(map(self._say, (seen.league.name, *season, *more))))

    def _round_title(self, number: int) -> Phrase:
        season = self._seen.season
        is_final = season.ends_in_final and number == season.rounds
        return _("Final") if is_final else _("League round {number}", number=number)

    def _games_in(self, number: int) -> list[Game]:
        games = [game for game, _names in self._seen.games if game.league_round == number]
        if not games:
            raise NotFound(_("There is no such round."))
        # So that table 10 comes after table 9.
        return sorted(games, key=lambda game: (len(game.title), game.title))

    def _short(self, title: str) -> str:
        return short_title(title, self._seen.league.name)

    def _result(self, game: Game, booking: Booking | None) -> ForumPost:
        lines = [_("The game was cancelled.") if booking else _("The game is being played.")]
        if booking and booking.places:
            lines = [self._place(place) for place in booking.ranking]
        title = link(self._short(game.title), self._links.game(game.id))
        return post(title, paragraph(*map(self._say, lines)))

    def _place(self, place: Place) -> Phrase:
        name = _("{name} (resigned)", name=place.name) if place.has_resigned else place.name
        points = place.points if place.member_id else None
        return forum_line(place.rank, name, place.score, points, points_name(self._seen.league))

    def _table(self, seen: SeasonView) -> ForumPost:
        if not seen.has_results:
            names = [row.name for row in seen.standings]
            return paragraph(self._say(_("There are no results yet.")), self._say(names))
        title = _("The standings ({points_name}):", points_name=points_name(seen.league))
        return post(
            paragraph(self._say(title)),
            paragraph(*map(self._row, seen.standings)),
            paragraph(*map(self._say, ranking_rules(seen.season))),
        )

    def _row(self, row: StandingsRow) -> str:
        line = ngettext(
            "{rank}. {name}: {points} after {n} game",
            "{rank}. {name}: {points} after {n} games",
            row.games,
            rank=row.rank,
            name=row.name,
            points=round(row.points, 2),
        )
        return " · ".join(map(self._say, (line, *figures(row))))


def short_title(title: str, league_name: str) -> str:
    """Take the league's name off a game's title, for a place that names the league already."""
    rest = title.removeprefix(f"{league_name}: ")
    return title if rest == title else rest[:1].upper() + rest[1:]
