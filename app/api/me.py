"""The caller's own details."""

from contextlib import suppress
from datetime import datetime
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.callers import MayPlay, TheSite, TokenHolder
from app.api.declared import Sent
from app.api.problems import documented
from app.engine.rules import Level
from app.language import Language, Voice
from app.service import quiet_hours
from app.service.accounts import holidays, people, profile
from app.service.notices import mail_choices
from app.service.permissions import is_game_master
from app.service.site import Site
from app.store.api_tokens import Access
from app.store.people import Person

router = APIRouter(prefix="/api/v1/me", tags=["me"], responses=documented(401, 503))

_CHANGING = documented(400, 403, 413, 422)
Meanwhile = Literal["wait", "computer"]


class QuietHours(Sent):
    start: str = Field(alias="from", description="A time of day.", examples=["23:00"])
    until: str = Field(examples=["07:00"])


class Holiday(BaseModel):
    start: datetime = Field(serialization_alias="from")
    until: datetime
    meanwhile: Meanwhile
    level: Level


class NewHoliday(Sent):
    start: str = Field("", alias="from", description="Typed text or ISO 8601. Now if left out.")
    until: str = Field(description="Typed text or ISO 8601.", examples=["17 juli"])
    meanwhile: Meanwhile = Field("wait", description="Whether the tables first wait all they can.")
    level: Level = Field("easy", description="Of the computer that stands in.")


class Details(BaseModel):
    name: str
    email: str | None
    language: Language | None
    timezone: str | None
    is_game_master: bool
    wants_mail: bool
    wants_invitations: bool
    quiet_hours: QuietHours | None
    holiday: Holiday | None


class UsedToken(BaseModel):
    name: str | None = Field(description="Null for one from the command line.")
    access: Access
    expires_at: datetime | None


class Me(Details):
    token: UsedToken


class NewDetails(Sent):
    """A change to one's details. What is left out stays as it is."""

    name: str = Field(default_factory=str)  # With a default, a generated client would send it.
    language: Language | None = Field(None, description="Null for each game's own.")
    timezone: str | None = Field(None, description="Null for each game's own.")
    wants_mail: bool | None = Field(None, strict=True, description="About games.")
    wants_invitations: bool | None = Field(None, strict=True)


@router.get("")
def read_me(site: TheSite, holder: TokenHolder) -> Me:
    """Who the caller is, their settings, and what their token may do."""
    return Me(**dict(_details(site, holder.person)), token=UsedToken(**holder.token._asdict()))


@router.patch("", responses=_CHANGING)
def change_me(site: TheSite, caller: MayPlay, sent: NewDetails) -> Details:
    """Change the caller's details. A new name goes for all their tables where it is free."""
    typed: Any = sent.model_dump(exclude_unset=True, include={"name", "language", "timezone"})
    profile.save_details(site, caller.id, typed)
    mail_choices.choose(site, caller.id, mail=sent.wants_mail, invitations=sent.wants_invitations)
    return _details_now(site, caller)


@router.put("/quiet-hours", responses=_CHANGING)
def set_quiet_hours(site: TheSite, caller: MayPlay, sent: QuietHours) -> Details:
    """Set the hours of each day in which the caller's clock stands still and no mail comes."""
    quiet_hours.choose_typed(site, caller.id, {"from": sent.start, "until": sent.until})
    return _details_now(site, caller)


@router.delete("/quiet-hours", responses=documented(403))
def drop_quiet_hours(site: TheSite, caller: MayPlay) -> Details:
    """Have no quiet hours."""
    quiet_hours.choose(site, caller.id, None, None)
    return _details_now(site, caller)


@router.put("/holiday", responses=_CHANGING | documented(429))
def set_holiday(site: TheSite, caller: MayPlay, sent: NewHoliday) -> Details:
    """Give one holiday for all the caller's games, in the place of any earlier one."""
    start, waits = sent.start, sent.meanwhile == "wait"
    if (present := caller.holiday(site.clock())) and present.start <= site.clock():
        with suppress(ValueError):  # The start of a holiday under way, sent back as it was read.
            start = "" if datetime.fromisoformat(start) == present.start else start
    holiday = holidays.read(site, caller, start, sent.until, sent.level, waits=waits)
    holidays.choose(site, caller.id, holiday)
    return _details_now(site, caller)


@router.delete("/holiday", responses=documented(403))
def end_holiday(site: TheSite, caller: MayPlay) -> Details:
    """End or cancel the holiday, if there is one."""
    holidays.choose(site, caller.id, None)
    return _details_now(site, caller)


def _details_now(site: Site, caller: Person) -> Details:
    return _details(site, people.as_stored(site, caller.id))


def _details(site: Site, person: Person) -> Details:
    quiet = {"from": Voice().say(person.quiet_from), "until": Voice().say(person.quiet_until)}
    holiday = None
    if away := person.holiday(site.clock()):
        meanwhile: Meanwhile = "wait" if away.waits else "computer"
        holiday = Holiday(start=away.start, until=away.end, meanwhile=meanwhile, level=away.level)
    return Details(
        name=person.name,
        email=person.email,
        language=person.language,
        timezone=person.timezone,
        is_game_master=is_game_master(site, person),
        wants_mail=person.wants_mail,
        wants_invitations=person.wants_invitations,
        quiet_hours=None if person.quiet_from is None else QuietHours.model_validate(quiet),
        holiday=holiday,
    )
