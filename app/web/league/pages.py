"""What a league's public pages share."""

from typing import Any

from fastapi import Response

from app.rendering.league_posts import short_title
from app.rendering.standings import figures, ranking_rules
from app.rendering.table_values import points_name
from app.service.leagues.standings import SeasonView
from app.web.common.pages import page
from app.web.common.visits import Visit


def league_page(visit: Visit, seen: SeasonView, name: str, **values: Any) -> Response:
    defaults = seen.league.game_settings
    voice = visit.voice(defaults.language, defaults.timezone)
    return page(visit, f"league/{name}", voice=voice, **season_values(seen) | values)


def season_values(seen: SeasonView) -> dict[str, Any]:
    """What the macros in `templates/league/` need to show standings and games."""
    return {
        "seen": seen,
        "league": seen.league,
        "home": f"/leagues/{seen.league.id}",
        "points_name": points_name(seen.league),
        "figures": figures,
        "ranking_rules": ranking_rules(seen.season),
        "short_title": short_title,
    }
