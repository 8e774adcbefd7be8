"""A season's standings as JSON, for the API and for anyone."""

from datetime import datetime

from pydantic import BaseModel, Field

from app.language import Voice
from app.rendering.standings import league_language
from app.service.leagues.standings import SeasonView
from app.service.site import Site
from app.store.leagues import TieBreak


class Standing(BaseModel):
    rank: int
    member_id: str
    name: str
    games: int
    points: float
    tied: bool
    tie_breaks: dict[TieBreak, float] = Field(description="The figures that the season uses.")
    final_rank: int | None = Field(description="The member's rank in the final.")


class SeasonStandings(BaseModel):
    number: int
    name: str
    url: str = Field(description="Its public page.")
    rounds: int
    tie_breaks: list[TieBreak]
    best_of: int | None
    closed_at: datetime | None
    champions: list[str] = Field(description="Empty until the season is closed.")
    standings: list[Standing] = Field(description="Best first.")


def season_standings(site: Site, seen: SeasonView) -> SeasonStandings:
    season = seen.season
    return SeasonStandings(
        **season._asdict() | {"name": Voice(league_language(seen)).say(season.title)},
        url=f"{site.links.league(seen.league.id)}/seasons/{season.number}",
        champions=[row.name for row in seen.champions] if season.closed_at else [],
        standings=[Standing(**row._asdict(), tied=row.is_tied) for row in seen.standings],
    )
