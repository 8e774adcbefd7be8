"""The record format."""

from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from app.engine.entries import Entry, LogEvent, Played
from app.engine.match import Match, replay
from app.engine.moves import read_command
from app.engine.position import Setup
from app.games import find_rules
from app.records.state import SeatResult

FORMAT = 1

Hex256 = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$")]

Name = Annotated[str, StringConstraints(max_length=200)]


class RecordEntry(BaseModel):
    """A move, with `seat` and `move`, or an `event` such as the deadline."""

    seat: str | None = None
    move: str | None = None
    event: Annotated[str, StringConstraints(min_length=1)] | None = None
    facts: dict[str, Any] | None = None
    at: datetime | None = None
    by: str | None = Field(
        None, description="Who entered it.", examples=["player", "clock", "computer", "master"]
    )

    @model_validator(mode="after")
    def _is_move_or_event(self) -> Self:
        if (self.move is None) == (self.event is None) or (self.move is not None and not self.seat):
            raise ValueError("needs either a seat and a move, or an event")
        return self

    def as_entry(self) -> Entry:
        if self.event:
            return LogEvent(self.event, self.seat, self.facts or {})
        return Played(self.seat or "", read_command(self.move or "") or self.move or "")


class RecordText(BaseModel):
    """Someone's words. Their hash in the entries is the SHA-256 of `SALT:TEXT`."""

    salt: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
    text: str


class Record(BaseModel):
    format: int
    game: str
    rules: int
    title: str | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    players: Annotated[list[Name], Field(fail_fast=True)]
    secret: Hex256
    commitment: Hex256 | None = None
    result: Annotated[list[SeatResult], Field(fail_fast=True)] | None = None
    entries: Annotated[list[RecordEntry], Field(fail_fast=True)]
    texts: dict[str, RecordText] | None = Field(
        None, description="The public texts of a refereed game, by their hash."
    )

    def replay(self) -> Match:
        """Replay the entries. Raises a `Refusal` that names the first thing that is wrong."""
        rules = find_rules(self.game, self.rules)
        setup = Setup(rules, len(self.players), self.options, bytes.fromhex(self.secret))
        return replay(Match.start(setup), (entry.as_entry() for entry in self.entries))
