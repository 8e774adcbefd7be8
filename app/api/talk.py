"""Talk at the table, and the caller's private notes."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.api.callers import MayPlay, TheSite, TokenHolder
from app.api.declared import Sent
from app.api.paging import Page, ThePaging
from app.api.problems import documented
from app.api.retries import TheAttempt
from app.engine.phrase import _
from app.service.refusals import Conflict
from app.service.site import Site
from app.service.table import private_notes, talk
from app.service.table.looking import come_to_table
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor

router = APIRouter(
    prefix="/api/v1/games/{game_id}",
    tags=["talk"],
    responses=documented(401, 403, 404, 409, 422, 503),
)


class Remark(BaseModel):
    id: int
    seat: str | None = Field(description="Null for a game master who does not play.")
    name: str | None = Field(description="Null too for someone who has since left that seat.")
    at: datetime
    text: str


class Talk(Page):
    remarks: list[Remark] = Field(description="The oldest first.")


class NewRemark(Sent):
    text: str = Field(description=f"At most {talk.LONGEST_REMARK} characters.")


class Notes(BaseModel):
    text: str
    version: str = Field(description="Changes when the text does.")


class NewNotes(Sent):
    text: str = Field(description=f"At most {private_notes.LONGEST_NOTES} characters.")
    version: str | None = Field(None, description="409 if the notes no longer have this one.")


@router.get("/talk")
def list_remarks(
    site: TheSite,
    holder: TokenHolder,
    game_id: str,
    paging: ThePaging,
    after: Annotated[int, Query(ge=0, le=10**15, description="A remark's `id`.")] = 0,
) -> Talk:
    """What was said, for the players and the game master. It stays unread on their pages."""
    seen = come_to_table(site, game_id, holder.visitor)
    found = talk.following(site, seen, after, paging.limit + 1)
    remarks = [Remark(**each._asdict()) for each in found[: paging.limit]]
    return Talk(remarks=remarks, next=paging.next(found, lambda each: each.id))


@router.post("/talk", status_code=204, responses=documented(400, 413, 429))
def say(site: TheSite, caller: MayPlay, game_id: str, sent: NewRemark, attempt: TheAttempt) -> None:
    """Say something to the table."""
    seen = come_to_table(site, game_id, Visitor(caller))
    talk.say(site, seen, sent.text, request=attempt.tag(caller))


@router.get("/notes")
def read_notes(site: TheSite, holder: TokenHolder, game_id: str) -> Notes:
    """The caller's notes on this game, which nobody else can read."""
    return _notes(site, come_to_table(site, game_id, holder.visitor))


@router.put("/notes", responses=documented(400, 413))
def save_notes(site: TheSite, caller: MayPlay, game_id: str, sent: NewNotes) -> Notes:
    """Replace the caller's notes."""
    seen = come_to_table(site, game_id, Visitor(caller))
    try:
        private_notes.save(site, seen, sent.text, sent.version)
    except private_notes.SavedElsewhere:
        raise Conflict(_("The notes have changed since that version. Read them again.")) from None
    return _notes(site, seen)


def _notes(site: Site, seen: VisitorView) -> Notes:
    text = private_notes.read(site, seen)
    return Notes(text=text, version=private_notes.version_of(site, text))
