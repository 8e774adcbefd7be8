"""A league's public pages: a season, and a member's record."""

from fastapi import APIRouter, Response

from app.games import GAMES
from app.rendering.chart import Chart, score_chart
from app.rendering.standings import crowning
from app.service.leagues import careers
from app.service.leagues.own_membership import membership
from app.service.leagues.sign_ups import applicants
from app.service.leagues.standings import SeasonView, season
from app.web.common.visits import TheVisit, Visit
from app.web.league.pages import league_page

_MOST_CHARTED = 20
_LATEST_BOOKINGS = 30

router = APIRouter(prefix="/leagues/{league_id}")


@router.get("")
def public_page(
    visit: TheVisit, league_id: str, done: str = "", everything: bool = False
) -> Response:
    seen = season(visit.site, league_id, visit.person)
    return _season_page(visit, seen.latest if seen.league.archived_at else seen, done, everything)


@router.get("/seasons/{number}")
def one_season(
    visit: TheVisit, league_id: str, number: int, done: str = "", everything: bool = False
) -> Response:
    return _season_page(
        visit, season(visit.site, league_id, visit.person, number), done, everything
    )


@router.get("/players/{member_id}")
def member_record(
    visit: TheVisit, league_id: str, member_id: str, everything: bool = False
) -> Response:
    seen = season(visit.site, league_id, visit.person)
    career = careers.career(seen, member_id)
    return league_page(
        visit,
        seen,
        "career",
        career=career,
        bookings=career.games[::-1][: None if everything else _LATEST_BOOKINGS],
        first_rating=careers.FIRST_RATING,
        is_settled=len(career.games) >= careers.GAMES_TO_SETTLE,
    )


def _season_page(visit: Visit, seen: SeasonView, done: str, everything: bool) -> Response:
    site, league = visit.site, seen.league
    champions = [row.name for row in seen.champions] if seen.season.closed_at else []
    return league_page(
        visit,
        seen,
        "season",
        rules=GAMES.get(league.game_settings.game),
        chart=_chart(seen),
        verdict=crowning(champions) if champions else None,
        running=seen.running,
        bookings=seen.bookings[::-1][: None if everything else _LATEST_BOOKINGS],
        own=membership(site, visit.person, league.id),
        applicants=applicants(site, visit.signed_in(), league.id) if seen.is_master else [],
        done=done if seen.is_master else "",
    )


def _chart(seen: SeasonView) -> Chart | None:
    rows = [row for row in seen.standings if row.games][:_MOST_CHARTED]
    series = {row.name: seen.running_totals(row.member_id) for row in rows}
    return score_chart(series) if series else None
