"""Running a league."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Response

from app.api import league_shapes as shapes
from app.api.callers import MayRead, MayRun, TheSite
from app.api.league_shapes import LeagueState, league_now
from app.api.paging import After, ThePaging
from app.api.problems import FOR_A_LEAGUES_MASTERS, documented
from app.api.retries import RequestKey
from app.game_settings import GameSettings
from app.games import find_rules
from app.language import preferred_language
from app.rendering.standings import csv_headers, league_language, standings_csv
from app.service.leagues import (
    corrections,
    league_settings,
    proposals,
    rounds,
    seasons,
)
from app.service.leagues.league_settings import LeagueSettings
from app.service.leagues.rounds import RoundChoices
from app.service.leagues.standings import leagues_of, season

router = APIRouter(prefix="/api/v1/leagues", tags=["leagues"], responses=documented(401, 422, 503))


@router.get("")
def list_leagues(
    site: TheSite, caller: MayRead, paging: ThePaging, after: After = ""
) -> shapes.LeagueList:
    """The leagues that the caller runs or is a member of."""
    theirs = leagues_of(site, caller.id)
    found, following = paging.cut(theirs, lambda each: f"{each.created_at} {each.id}", after)
    listed = [
        shapes.ListedLeague(
            **vars(each), url=site.links.league(each.id), archived=each.archived_at is not None
        )
        for each in found
    ]
    return shapes.LeagueList(leagues=listed, next=following)


@router.post("", status_code=201, responses=documented(400, 403, 413))
def found(
    site: TheSite, caller: MayRun, new: shapes.NewLeague, response: Response, key: RequestKey = ""
) -> LeagueState:
    """Found a league. For game masters."""
    usual = LeagueSettings(new.name, defaults=GameSettings(language=caller.language or "en"))
    league_id = league_settings.found(site, caller, new.over(usual), key)
    response.headers["Location"] = f"/api/v1/leagues/{league_id}"
    return league_now(site, league_id, caller)


@router.get("/{league_id}", responses=documented(404))
def read(site: TheSite, caller: MayRead, league_id: str) -> LeagueState:
    """The standings, and what they are made of."""
    return league_now(site, league_id, caller)


@router.patch("/{league_id}", responses=FOR_A_LEAGUES_MASTERS)
def amend(site: TheSite, caller: MayRun, league_id: str, sent: shapes.Amendment) -> LeagueState:
    """Change a league. Points that are booked stay as they are."""
    league_settings.amend(site, caller, league_id, sent.over)
    return league_now(site, league_id, caller)


@router.put("/{league_id}/archive", responses=FOR_A_LEAGUES_MASTERS)
def archive(site: TheSite, caller: MayRun, league_id: str) -> LeagueState:
    """Keep the league readable, and stop all changes. All its games must have ended."""
    seasons.set_archived(site, caller, league_id, True)
    return league_now(site, league_id, caller)


@router.delete("/{league_id}/archive", responses=documented(403, 404))
def unarchive(site: TheSite, caller: MayRun, league_id: str) -> LeagueState:
    """Take the league out of the archive."""
    seasons.set_archived(site, caller, league_id, False)
    return league_now(site, league_id, caller)


@router.post("/{league_id}/corrections", responses=FOR_A_LEAGUES_MASTERS)
def correct(
    site: TheSite, caller: MayRun, league_id: str, sent: shapes.Correction, key: RequestKey = ""
) -> LeagueState:
    """Give or take points, in a new line. No old one changes."""
    corrections.correct(site, caller, league_id, sent.member, sent.points, sent.reason, key)
    return league_now(site, league_id, caller)


@router.post(
    "/{league_id}/rounds", status_code=201, responses=FOR_A_LEAGUES_MASTERS | documented(429)
)
def start_round(
    site: TheSite,
    caller: MayRun,
    league_id: str,
    sent: shapes.NewRound | None = None,
    key: RequestKey = "",
) -> LeagueState:
    """Split the members over tables, and start all of their games or none."""
    sent, coming = sent or shapes.NewRound(), proposals.next_round(site, caller, league_id)
    choices = RoundChoices(
        sent.seating,
        None if sent.tables is None else [list(map(coming.member_called, t)) for t in sent.tables],
        sent.settings and sent.settings.over(coming.seen.league.game_settings),
        rules_text=sent.rules_text or "",
    )
    rounds.start_round(site, caller, league_id, sent.deadline or "", sent.number, key, choices)
    return league_now(site, league_id, caller)


@router.get("/{league_id}/rounds/next", responses=documented(403, 404, 409))
def propose_round(
    site: TheSite,
    caller: MayRun,
    league_id: str,
    seating: proposals.SeatingKind = "meeting",
    game: Annotated[str, Query(description="The league's own if left out.")] = "",
) -> shapes.Proposal:
    """The tables that the next round would have."""
    coming = proposals.next_round(site, caller, league_id)
    league, members = coming.seen.league, coming.members
    tables = coming.propose(seating, find_rules(game or league.game_settings.game))
    return shapes.Proposal(
        number=league.rounds + 1,
        tables=[[members[each].name for each in table] for table in tables],
        timed_out=[members[e].name for table in tables for e in table if e in coming.timed_out],
    )


@router.post("/{league_id}/seasons", status_code=201, responses=FOR_A_LEAGUES_MASTERS)
def close_season(
    site: TheSite,
    caller: MayRun,
    league_id: str,
    sent: shapes.Closing | None = None,
    key: RequestKey = "",
) -> LeagueState:
    """Close the open season, mail its members, and open the next. All its games must have ended."""
    sent = sent or shapes.Closing()
    seasons.close_season(site, caller, league_id, sent.name, sent.next_name, sent.number, key)
    return league_now(site, league_id, caller)


@router.get("/{league_id}/seasons/{number}", responses=documented(404))
def read_season(site: TheSite, caller: MayRead, league_id: str, number: int) -> shapes.SeasonState:
    """One season's standings, and what they are made of."""
    return shapes.season_state(site, season(site, league_id, caller, number))


@router.get(
    "/{league_id}/standings.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {"schema": {"type": "string"}}}}, **documented(404)},
)
def spreadsheet(
    site: TheSite, _caller: MayRead, league_id: str, accept_language: Annotated[str, Header()] = ""
) -> Response:
    """The standings for Excel, in the language of `Accept-Language` or else the league's."""
    standing = season(site, league_id)
    body = standings_csv(standing, preferred_language(accept_language) or league_language(standing))
    return Response(body, media_type="text/csv", headers=csv_headers(standing))
