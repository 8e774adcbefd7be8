"""A league's public page."""

from fastapi import APIRouter, Response

from app.games import GAMES
from app.rendering.chart import Chart, score_chart
from app.rendering.table_values import points_name
from app.service.leagues.standings import Season, season
from app.store.games import ENDED
from app.web.common.pages import page
from app.web.common.visits import TheVisit

_MOST_CHARTED = 20
_LATEST_BOOKINGS = 30

router = APIRouter(prefix="/leagues")


@router.get("/{league_id}")
def public_page(
    visit: TheVisit, league_id: str, done: str = "", everything: bool = False
) -> Response:
    seen = season(visit.site, league_id, visit.person)
    defaults = seen.league.game_settings
    return page(
        visit,
        "league/season",
        voice=visit.voice(defaults.language, defaults.timezone),
        season=seen,
        league=seen.league,
        rules=GAMES.get(defaults.game),
        points_name=points_name(seen.league),
        chart=_chart(seen),
        running=[(game, names) for game, names in seen.games if game.status not in ENDED],
        bookings=seen.bookings[::-1][: None if everything else _LATEST_BOOKINGS],
        done=done if seen.is_master else "",
    )


def _chart(seen: Season) -> Chart | None:
    names = [standing.name for standing in seen.standings if standing.games][:_MOST_CHARTED]
    return score_chart({name: seen.running_totals(name) for name in names}) if names else None
