"""Reading a typed deadline, for the form's live echo."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Header, Query
from pydantic import BaseModel, Field

from app.api.callers import TheSite
from app.api.problems import documented
from app.deadlines import read_deadline, read_zone
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.game_settings import DEFAULT_TIMEZONE
from app.language import FULL_DATE, Voice, preferred_language

router = APIRouter(prefix="/api/v1", tags=["deadlines"])


class Deadline(BaseModel):
    at: datetime
    in_words: str = Field(description="In full, in the language of `Accept-Language`.")


@router.get("/deadline", responses=documented(422))
def read(
    site: TheSite,
    text: str,
    timezone: str = DEFAULT_TIMEZONE,
    now: Annotated[datetime | None, Query(description="Read it as if typed at this time.")] = None,
    accept_language: Annotated[str, Header()] = "",
) -> Deadline:
    """How a typed deadline is understood. Needs no token."""
    zone = read_zone(timezone)
    if now and not 1970 <= now.year < 9000:
        raise Refusal(_("“now” must lie between the years 1970 and 9000."))
    if now and now.tzinfo is None:
        now = now.replace(tzinfo=zone)
    at = read_deadline(text, zone, now or site.clock())
    voice = Voice(preferred_language(accept_language) or "en", zone)
    return Deadline(at=at, in_words=voice.day_and_time(at, FULL_DATE))
