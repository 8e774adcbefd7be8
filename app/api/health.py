"""Whether the service is well, for monitors."""

import asyncio
import logging
from datetime import datetime
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.api.callers import TheSite
from app.api.problems import documented, problem_response
from app.engine.phrase import Phrase, _
from app.language import Voice, preferred_language
from app.service.refusals import ServiceUnavailable
from app.service.upkeep.health import Problem, report
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)

router = APIRouter(tags=["health"])

_LONGEST_WAIT_SECONDS = 5


class MailProblem(BaseModel):
    status: Literal["failing", "slow"]
    cause: str = Field(description="A short name for the problem, such as `quota` or `login`.")
    since: datetime
    problem: str
    server_said: str = Field(description="The server's own words, without addresses.")
    advice: str


class Health(BaseModel):
    status: Literal["ok", "degraded"] = Field(
        description="Degraded: a mail is 15 minutes late, `sender` or `mailbox` is set, or a game "
        "does not load, has been removed or is frozen."
    )
    database: Literal["ok"] = "ok"
    last_sweep: datetime
    oldest_waiting_mail: datetime | None
    sender: MailProblem | None = Field(description="What is wrong with sending mail.")
    mailbox: MailProblem | None = Field(description="What is wrong with reading replies.")


@router.get("/healthz", response_model=Health, responses=documented(503))
async def health(site: TheSite, request: Request) -> Health | Response:
    """Report whether the service is well. Needs no token. 503: no database, or clocks stuck.

    Late mail is no 503: taking this process out of service would not help.
    """
    # The request threads may all be busy. So this uses none, and no error handler, which would.
    try:
        found = await asyncio.wait_for(asyncio.to_thread(report, site), _LONGEST_WAIT_SECONDS)
    except (DatabaseAway, TimeoutError) as away:
        logger.warning("The database is away: %s", str(away) or "it does not answer")
        return _unwell(
            request, _("Turnpost cannot reach its database just now. Try again in a minute.")
        )
    if found.sweep_is_stuck:
        return _unwell(
            request, _("The clocks were last looked at on {moment}.", moment=found.last_sweep)
        )
    if found.silent_since:
        return _unwell(
            request, _("The clocks have stood still since {moment}.", moment=found.silent_since)
        )
    return Health(
        status="degraded" if found.is_degraded else "ok",
        last_sweep=found.last_sweep,
        oldest_waiting_mail=found.oldest_waiting_mail,
        sender=_described(found.problems["sender"]),
        mailbox=_described(found.problems.get("mailbox")),
    )


def _unwell(request: Request, reason: Phrase) -> Response:
    voice = Voice(preferred_language(request.headers.get("accept-language", "")) or "en")
    return problem_response(503, ServiceUnavailable(reason), voice, {"Retry-After": "30"})


def _described(problem: Problem | None) -> MailProblem | None:
    if problem is None:
        return None
    return MailProblem(
        status=problem.status,
        cause=problem.cause,
        since=problem.since,
        problem=str(problem.cause.problem),
        server_said=problem.words,
        advice=str(problem.cause.advice(problem.part)),
    )
