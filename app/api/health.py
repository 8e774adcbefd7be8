"""Whether the service is well, for monitors."""

from datetime import datetime
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.callers import TheSite
from app.api.problems import documented
from app.engine.phrase import _
from app.service.refusals import ServiceUnavailable
from app.service.upkeep.health import Problem, report

router = APIRouter(tags=["health"])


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


@router.get("/healthz", responses=documented(503))
def health(site: TheSite) -> Health:
    """Report whether the service is well. Needs no token. 503: no database, or clocks stuck.

    Late mail is no 503: taking this process out of service would not help.
    """
    found = report(site)
    if found.sweep_is_stuck:
        raise ServiceUnavailable(
            _("The clocks were last looked at on {moment}.", moment=found.last_sweep)
        )
    return Health(
        status="degraded" if found.is_degraded else "ok",
        last_sweep=found.last_sweep,
        oldest_waiting_mail=found.oldest_waiting_mail,
        sender=_described(found.problems["sender"]),
        mailbox=_described(found.problems.get("mailbox")),
    )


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
