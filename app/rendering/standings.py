"""A league's standings to take elsewhere: as a forum post, and as a spreadsheet."""

import re
from urllib.parse import quote

from app.engine.phrase import _, ngettext
from app.language import Language, Voice
from app.rendering.markup import ForumPost, heading, link, paragraph, post
from app.rendering.table_values import points_name
from app.service.leagues.standings import Season
from app.service.site import Site
from app.spreadsheets import write_csv


def league_language(season: Season) -> Language:
    language: Language = season.league.defaults["language"]
    return language


def standings_post(site: Site, season: Season) -> ForumPost:
    league, say = season.league, Voice(league_language(season)).say
    lines = [
        ngettext(
            "{rank}. {name}: {points} after {n} game",
            "{rank}. {name}: {points} after {n} games",
            standing.games,
            rank=standing.rank,
            name=standing.name,
            points=round(standing.points, 2),
        )
        for standing in season.standings
    ]
    return post(
        heading(league.name),
        paragraph(say(_("The standings ({points_name}):", points_name=points_name(league)))),
        paragraph(*map(say, lines)),
        link(say(_("Follow the league")), f"{site.links.base_url}/leagues/{league.id}"),
    )


def standings_csv(season: Season, language: Language) -> bytes:
    headings = [_("Rank"), _("Player"), _("Games played"), points_name(season.league)]
    rows = [(each.rank, each.name, each.games, each.points) for each in season.standings]
    return write_csv([list(map(Voice(language).say, headings)), *rows], language)


def csv_headers(season: Season) -> dict[str, str]:
    name = re.sub(r"[\W_]+", "-", season.league.name).strip("-") or "standings"
    disposition = f"attachment; filename=standings.csv; filename*=UTF-8''{quote(name)}.csv"
    return {"Content-Disposition": disposition}
