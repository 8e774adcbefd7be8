"""A league's standings for use elsewhere: forum posts, a frame, JSON and a spreadsheet."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.language import Voice
from app.rendering.league_posts import LeaguePosts
from app.rendering.public_standings import season_standings
from app.rendering.standings import csv_headers, league_language, standings_csv
from app.service.leagues.standings import season
from app.web.common.pages import page
from app.web.common.visits import TheVisit, Visit
from app.web.league.pages import league_page, season_values

router = APIRouter(prefix="/leagues/{league_id}")

SeasonNumber = Annotated[int | None, Query(alias="season")]
_FRAME_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'"


@router.get("/posts")
def posts(
    visit: TheVisit,
    league_id: str,
    number: SeasonNumber = None,
    round_number: Annotated[int | None, Query(alias="round")] = None,
) -> Response:
    seen = season(visit.site, league_id, number=number)
    made, chosen = LeaguePosts(visit.site, seen), round_number or seen.season.rounds
    return league_page(
        visit,
        seen,
        "posts",
        language=league_language(seen),
        address=visit.site.links.league(league_id),
        round=chosen,
        podium=made.podium(),
        summary=made.summary(chosen) if chosen else None,
        announcement=made.announcement(chosen) if chosen else None,
        standings=made.standings(),
    )


@router.get("/embed")
def frame(visit: TheVisit, league_id: str, number: SeasonNumber = None) -> Response:
    """Show the standings alone. Any site may frame them, so they are the same for everyone."""
    seen = season(visit.site, league_id, number=number)
    seen = seen if number else seen.latest
    nobody, voice = Visit(visit.request, visit.site, session=""), Voice(league_language(seen))
    response = page(nobody, "league/embed", voice=voice, waiting=[], **season_values(seen))
    response.headers["Content-Security-Policy"] = _FRAME_POLICY
    return response


@router.get("/standings.json")
def as_json(visit: TheVisit, league_id: str, number: SeasonNumber = None) -> Response:
    body = season_standings(visit.site, season(visit.site, league_id, number=number))
    headers = {"Access-Control-Allow-Origin": "*"}
    return Response(body.model_dump_json(), media_type="application/json", headers=headers)


@router.get("/standings.csv")
def as_csv(visit: TheVisit, league_id: str, number: SeasonNumber = None) -> Response:
    seen = season(visit.site, league_id, number=number)
    body = standings_csv(seen, visit.voice(league_language(seen)).language)
    return Response(body, media_type="text/csv", headers=csv_headers(seen))
