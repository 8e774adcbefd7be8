"""What the league routes take and give."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.api.declared import GameDefaults, Sent, SentSettings, given
from app.api.paging import Page
from app.game_settings import GameSettings
from app.rendering.public_standings import SeasonStandings, Standing, season_standings
from app.service.leagues.league_settings import LeagueSettings
from app.service.leagues.members import MOST_MEMBERS
from app.service.leagues.proposals import SeatingKind
from app.service.leagues.standings import SeasonView, season
from app.service.site import Site
from app.store.games import Status
from app.store.leagues import TieBreak
from app.store.people import Person

Points = Annotated[float, Field(strict=True, allow_inf_nan=False)]


class SentDefaults(SentSettings):  # type: ignore[misc]
    """The settings of the games in the league's rounds. Their language is its posts' too."""

    game: str | None = None

    def over(self, earlier: GameSettings) -> GameSettings:
        game = earlier.game if self.game is None else self.game
        kept = earlier.options if game == earlier.game else {}  # Another game's mean nothing here.
        options = kept if self.options is None else self.options
        return replace(earlier, **given(self, GameSettings), game=game, options=options)


class Amendment(Sent):
    """A change to a league. What is left out stays as it is."""

    name: str = ""
    points_name: str = Field("", examples=["ZP"])
    points_table: list[list[Points]] = Field(
        [],
        description="Points by rank. A row serves games with as many players as it has numbers.",
        examples=[[[4, 3, 2, 1], [4, 2.5, 1]]],
        max_length=26,
    )
    defaults: SentDefaults = Field(default_factory=SentDefaults)
    season_name: str = Field("", description="Of the open season.")
    tie_breaks: list[TieBreak] = Field([], max_length=3, description="In the order of use.")
    best_of: int | None = Field(None, strict=True, description="How many games count, if not all.")
    takes_sign_ups: bool = Field(True, strict=True)

    def over(self, earlier: LeagueSettings) -> LeagueSettings:
        changed = self.model_dump(exclude_unset=True, exclude={"defaults"})
        return replace(earlier, **changed, defaults=self.defaults.over(earlier.defaults))


class NewLeague(Amendment):
    name: str


class Correction(Sent):
    member: str = Field(description="The member's name.")
    points: Points = Field(description="To add, or to take away if negative.")
    reason: str = Field(description="Everyone can read it.")


class NewRound(Sent):
    deadline: str | None = Field(None, description="Typed text or ISO 8601.")
    number: int | None = Field(
        None, ge=1, le=10_000, strict=True, description="409 unless this is the next round."
    )
    seating: SeatingKind = "meeting"
    tables: list[list[str]] | None = Field(
        None, max_length=MOST_MEMBERS, description="Members' names, each table in order of play."
    )
    settings: SentDefaults | None = Field(None, description="What differs from `defaults`.")
    rules_text: str | None = Field(None, description="The rules of a refereed game.")


class Proposal(BaseModel):
    number: int
    tables: list[list[str]] = Field(description="Members' names, each table in order of play.")
    timed_out: list[str] = Field(description="Those seated who let their last game time out.")


class Closing(Sent):
    name: str = Field("", description="Of the season that is closed.")
    next_name: str = ""
    number: int | None = Field(
        None, ge=1, le=10_000, strict=True, description="409 unless this is the open season."
    )


class LeagueGame(BaseModel):
    id: str
    url: str
    title: str
    status: Status
    round: int | None = Field(description="The league's round.")
    players: list[str]


class Line(BaseModel):
    source: Literal["game", "import", "correction"]
    source_id: str = Field(description="The same for all the lines of one game.")
    title: str = Field(description="For a correction, its reason.")
    at: datetime
    name: str
    score: float | None
    rank: int | None
    points: float


class LeagueState(BaseModel):
    id: str
    url: str = Field(description="The public page.")
    name: str
    points_name: str = Field(description="Empty for the usual name.")
    points_table: list[list[float]]
    defaults: GameDefaults
    tie_breaks: list[TieBreak]
    best_of: int | None
    takes_sign_ups: bool
    archived: bool
    season: int = Field(description="The open season's number. The fields below are about it.")
    season_name: str
    rounds: int = Field(description="How many have been started.")
    standings: list[Standing] = Field(description="Best first.")
    games: list[LeagueGame] = Field(description="Those played here.")
    lines: list[Line] = Field(description="All that the standings add up, oldest first.")
    seasons: list[SeasonStandings] = Field(description="The closed ones, oldest first.")


class SeasonState(SeasonStandings):
    games: list[LeagueGame]
    lines: list[Line]


class ListedLeague(BaseModel):
    id: str
    url: str = Field(description="The public page.")
    name: str
    archived: bool


class LeagueList(Page):
    leagues: list[ListedLeague] = Field(description="The oldest first.")


def league_now(site: Site, league_id: str, caller: Person) -> LeagueState:
    seen = season(site, league_id, caller)
    league = seen.league
    return LeagueState(
        **vars(league) | {"defaults": GameDefaults.model_construct(**league.defaults)},
        url=site.links.league(league.id),
        archived=league.archived_at is not None,
        standings=season_standings(site, seen).standings,
        games=_games(site, seen),
        lines=_lines(seen),
        seasons=[season_standings(site, each) for each in seen.closed],
    )


def season_state(site: Site, seen: SeasonView) -> SeasonState:
    return SeasonState(
        **dict(season_standings(site, seen)), games=_games(site, seen), lines=_lines(seen)
    )


def _games(site: Site, seen: SeasonView) -> list[LeagueGame]:
    return [
        LeagueGame(
            id=game.id,
            url=site.links.game(game.id),
            title=game.title,
            status=game.status,
            round=game.league_round,
            players=players,
        )
        for game, players in seen.games
        # Whoever knows the id of a game that has not started can take its open seats.
        if game.started_at or seen.is_master
    ]


def _lines(seen: SeasonView) -> list[Line]:
    return [
        Line(**place._asdict(), source=each.source, source_id=each.id, title=each.title, at=each.at)
        for each in seen.bookings
        for place in each.members.values()
    ]
