"""What has happened in a game."""

from typing import Annotated, Any

from fastapi import APIRouter, Header, Query
from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python

from app.api.callers import TheSite, TokenHolder
from app.api.paging import Page, ThePaging
from app.api.problems import documented
from app.engine.events import SeenLogEvent
from app.language import Voice, preferred_language
from app.rendering.story import explained
from app.service.table.looking import come_to_table

router = APIRouter(prefix="/api/v1", tags=["games"], responses=documented(401, 404, 409, 422, 503))


class GameEvent(BaseModel):
    entry: int = Field(
        description="Its place in the log as the caller knows it, counted like `version`. "
        "One entry can have several events, and the set-up has entry 0."
    )
    kind: str
    seat: str | None
    facts: dict[str, Any] = Field(description="Those that the caller may know.")
    text: str = Field(description="A sentence, in the language of `Accept-Language`.")


class GameEvents(Page):
    events: list[GameEvent] = Field(description="The oldest first.")


@router.get("/games/{game_id}/events")
def list_events(
    site: TheSite,
    holder: TokenHolder,
    game_id: str,
    paging: ThePaging,
    after: Annotated[
        int, Query(ge=-1, description="An event's `entry`, or the `version` of a state.")
    ] = -1,
    skip: Annotated[int, Query(ge=0, description="Take it from `next`.")] = 0,
    accept_language: Annotated[str, Header()] = "",
) -> GameEvents:
    """What has happened, as the caller may see it. A rival's moves come once they are final."""
    seen = come_to_table(site, game_id, holder.visitor)
    own = seen.voice_of(holder.person)
    voice = Voice(preferred_language(accept_language) or own.language, own.zone)
    later = [
        (entry, event)
        for entry, event in seen.seat_view.events_by_version
        # The cards are dealt before the start, and nobody may know of them yet.
        if entry > after and (seen.game.started_at or isinstance(event, SeenLogEvent))
    ]
    end, following = skip + paging.limit, None
    if end < len(later):
        # The page can end within an entry.
        entry = later[end][0]
        sent = sum(each == entry for each, _event in later[:end])
        following = paging.address(after=entry - 1, skip=sent)
    events = [
        GameEvent(
            entry=entry,
            kind=event.kind,
            seat=event.seat,
            facts=to_jsonable_python(dict(event.facts), fallback=str),
            text=voice.say(explained(seen, event)),
        )
        for entry, event in later[skip:end]
    ]
    return GameEvents(events=events, next=following)
