"""The caller's stream of events."""

import json
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from fastapi.sse import EventSourceResponse, format_sse_event

from app.api.callers import MayRead, SentToken, TheSite, secret_in
from app.api.problems import documented
from app.service import news
from app.service.accounts import api_tokens
from app.service.site import Site
from app.store.news import NewsItem, NewsKind
from app.streams.response import LONGEST_SECONDS, NewsStream

router = APIRouter(prefix="/api/v1", tags=["events"], responses=documented(401, 422, 429, 503))

# The id of a waiting turn that others follow. A stream that broke off there starts afresh.
_UNFINISHED = "new"
_EVENT = {
    "type": "object",
    "description": "One event of the stream.",
    "properties": {
        "event": {"type": "string", "examples": [*NewsKind, "reset"]},
        "data": {"type": "string", "examples": ['{"game": "ID"}']},
        "id": {"type": "string"},
    },
}


@router.get(
    "/events",
    response_class=Response,
    responses={200: {"content": {EventSourceResponse.media_type: {"schema": _EVENT}}}},
)
def stream_events(
    site: TheSite,
    caller: MayRead,
    sent: SentToken,
    last_event_id: Annotated[str, Header(description="The last `id` that you received.")] = "",
    seconds: Annotated[
        int,
        Query(ge=0, le=LONGEST_SECONDS, description="How long it lasts. 0 gives what there is."),
    ] = LONGEST_SECONDS,
) -> Response:
    """Server-sent events about the games that the caller plays in or runs.

    `turn`, `invitation`, `update`, `talk`, `end` and `removed` have the data `{"game": ID}`. A new
    stream starts with the turns and invitations that wait. One that cannot be resumed sends
    `reset`, and then does so too.
    """
    token = secret_in(sent)
    reader = _Reader(site, token, last_event_id.strip())
    return NewsStream(reader.read, subject=caller.id, owner=caller.id, token=token, seconds=seconds)


@dataclass
class _Reader:
    site: Site
    token: str = field(repr=False)
    last_event_id: str
    after: int | None = None
    latest_at_start: int = 0

    def read(self) -> bytes:
        """The next events. Raises a `Refusal` once the token has ended."""
        person_id = api_tokens.holder(self.site, self.token, "read").person.id
        if self.after is None:
            last = self.last_event_id
            if not (last.isdecimal() and len(last) < 19 and news.can_resume(self.site, int(last))):
                reset = format_sse_event(event="reset", data_str="{}", id=_UNFINISHED)
                return (b"" if last in ("", _UNFINISHED) else reset) + self._outset(person_id)
            self.after, self.latest_at_start = int(last), news.latest(self.site)
        if found := news.for_person(self.site, person_id, self.after):
            self.after = found[-1][0]
            return b"".join(_event(item, number) for number, item in found)
        # Move on past others' news too, or this id would be forgotten after a quiet week.
        return self._moved_to(self.latest_at_start) if self.latest_at_start > self.after else b""

    def _moved_to(self, number: int) -> bytes:
        self.after = number
        return format_sse_event(id=str(number))

    def _outset(self, person_id: str) -> bytes:
        waiting, self.after = news.outset(self.site, person_id)
        if not waiting:
            return self._moved_to(self.after)
        *others, last = waiting
        return b"".join([*(_event(each, _UNFINISHED) for each in others), _event(last, self.after)])


def _event(item: NewsItem, event_id: int | str) -> bytes:
    data = json.dumps({"game": item.game_id})
    return format_sse_event(event=item.kind, data_str=data, id=str(event_id))
