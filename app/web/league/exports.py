"""A league's standings for use elsewhere."""

from fastapi import APIRouter, Response

from app.rendering.standings import csv_headers, league_language, standings_csv
from app.service.leagues.standings import season
from app.web.common.visits import TheVisit

router = APIRouter(prefix="/leagues/{league_id}")


@router.get("/standings.csv")
def download(visit: TheVisit, league_id: str) -> Response:
    standing = season(visit.site, league_id)
    body = standings_csv(standing, visit.voice(league_language(standing)).language)
    return Response(body, media_type="text/csv", headers=csv_headers(standing))
