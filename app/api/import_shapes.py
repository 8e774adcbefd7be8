"""What the routes for imported games take and give."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.api.declared import Sent
from app.engine.scores import MOST_PLAYERS
from app.service.leagues.imports import Plan, PlannedGame
from app.service.leagues.sent_games import has_scores
from app.spreadsheets import Reading, Role
from app.spreadsheets.scores import MOST_SCORE

Score = Annotated[float, Field(strict=True, ge=-MOST_SCORE, le=MOST_SCORE)]
Outcome = Literal["new", "mend", "skipped", "booked", "earlier_season", "mended", "withdrawn"]


class Place(BaseModel):
    name: str
    score: float = Field(description="0 in a game without scores.")
    rank: int
    points: float
    new_member: bool


class ImportedGame(BaseModel):
    title: str
    booked_before: bool = Field(description="If so, this import passes it over.")
    outcome: Outcome = Field(description="`new`, `mend`, or why it is passed over.")
    has_scores: bool = Field(description="False if it has only places.")
    source_id: str | None = Field(description="To mend or withdraw it by. Null until it is booked.")
    places: list[Place]


class Import(BaseModel):
    booked: int = Field(description="How many games this request has booked.")
    mended: int = Field(description="How many booked games it has replaced.")
    games: list[ImportedGame]
    look_alikes: dict[str, str] = Field(description="For a new name, who may have been meant.")
    columns: dict[str, Role] = Field(description="What each column was taken for.")
    ignored_columns: list[str]
    ignored_sheets: list[str]
    ignored_rows: dict[str, list[int]] = Field(description="Games without results, by sheet.")


class MendedResult(Sent):
    name: str
    score: Score | None = None
    place: Annotated[int, Field(strict=True, ge=1, le=MOST_PLAYERS)] | None = Field(
        None, description="If given, places decide the ranks."
    )


class MendedGame(Sent):
    title: str | None = Field(None, description="If left out, it stays as it is.")
    results: list[MendedResult] = Field(max_length=MOST_PLAYERS, description="The whole game.")
    reason: str


class Withdrawal(Sent):
    reason: str


def import_answer(reading: Reading, plan: Plan, is_preview: bool) -> Import:
    return Import(
        booked=0 if is_preview else plan.added,
        mended=0 if is_preview else plan.mended,
        games=[_game(game, is_preview) for game in plan.games],
        look_alikes=plan.look_alikes,
        columns={name: column.role for name, column in reading.columns.items()},
        ignored_columns=reading.ignored_columns,
        ignored_sheets=reading.ignored_sheets,
        ignored_rows=reading.unplayed,
    )


def _game(game: PlannedGame, is_preview: bool) -> ImportedGame:
    source_id = None if is_preview else game.source_id
    if game.is_passed_over and game.match.earlier:
        source_id = game.match.earlier.latest.source_id
    return ImportedGame(
        title=game.title,
        booked_before=game.is_passed_over,
        outcome=_outcome(game),
        has_scores=has_scores(game.sent.results),
        source_id=source_id,
        places=[
            Place(name=name, score=score or 0, rank=rank, points=points, new_member=is_new)
            for name, score, rank, points, is_new in game.places
        ],
    )


def _outcome(game: PlannedGame) -> Outcome:
    if not game.is_passed_over:
        return "mend" if game.is_mend else "new"
    verdict = game.match.verdict
    return "skipped" if verdict == "doubt" or verdict == "new" else verdict
