"""A league's game masters, and their messages to its members."""

from datetime import datetime
from functools import partial

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.callers import MayRun, TheSite
from app.api.declared import Sent
from app.api.paging import After, Page, ThePaging
from app.api.problems import FOR_A_LEAGUES_MASTERS, documented
from app.api.retries import TheAttempt
from app.service.leagues import masters, messages

router = APIRouter(
    prefix="/api/v1/leagues/{league_id}",
    tags=["leagues"],
    responses=documented(401, 403, 404, 422, 503),
)

_MAILING = FOR_A_LEAGUES_MASTERS | documented(429)


class NewMaster(Sent):
    email: str


class Master(BaseModel):
    person_id: str
    name: str
    email: str | None


class MasterList(Page):
    masters: list[Master]


class NewMessage(Sent):
    subject: str
    text: str = Field(description=f"At most {messages.LONGEST_TEXT} characters.")


class Message(BaseModel):
    subject: str
    text: str
    at: datetime


class Messages(BaseModel):
    reached: list[str] = Field(description="The members who would get a message now.")
    missed: list[str] = Field(description="Those without an address, or who want no mail.")
    latest: list[Message] = Field(description="The last few, the newest first.")


@router.get("/masters")
def list_masters(
    site: TheSite, caller: MayRun, league_id: str, paging: ThePaging, after: After = ""
) -> MasterList:
    """The league's game masters, for one of them."""
    found, following = paging.cut(
        masters.masters_of(site, caller, league_id), lambda e: e.id, after
    )
    listed = [Master(person_id=each.id, name=each.name, email=each.email) for each in found]
    return MasterList(masters=listed, next=following)


@router.post("/masters", status_code=204, responses=_MAILING)
def appoint(
    site: TheSite, caller: MayRun, league_id: str, sent: NewMaster, attempt: TheAttempt
) -> None:
    """Let another game master of this site run the league too."""
    attempt.once(caller, partial(masters.appoint, site, caller, league_id, sent.email))


@router.delete("/masters/{person_id}", status_code=204)
def dismiss(site: TheSite, caller: MayRun, league_id: str, person_id: str) -> None:
    """Remove a game master. The league's games that they started pass to one who stays."""
    masters.dismiss(site, caller, league_id, person_id)


@router.get("/messages")
def read_messages(site: TheSite, caller: MayRun, league_id: str) -> Messages:
    """Whom a message would reach, and the latest ones."""
    audience, latest = messages.audience(site, caller, league_id)
    return Messages(
        reached=[each.name for each in audience.reached],
        missed=[each.name for each in audience.missed],
        latest=[Message(**each._asdict()) for each in latest],
    )


@router.post("/messages", status_code=204, responses=_MAILING)
def write_message(
    site: TheSite, caller: MayRun, league_id: str, sent: NewMessage, attempt: TheAttempt
) -> None:
    """Mail all members. The same words go to the same members once a day."""
    write = partial(messages.write_to_members, site, caller, league_id, sent.subject, sent.text)
    attempt.once(caller, write)
