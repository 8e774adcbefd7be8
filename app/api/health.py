"""Whether the service is well, for monitors."""

from datetime import datetime
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.callers import TheSite
from app.api.problems import documented
from app.engine.phrase import _
from app.service.refusals import ServiceUnavailable
from app.service.upkeep.health import report

router = APIRouter(tags=["health"])


class Health(BaseModel):
    status: Literal["ok", "degraded"] = Field(description="Degraded: mail is 15 minutes late.")
    database: Literal["ok"] = "ok"
    last_sweep: datetime
    oldest_waiting_mail: datetime | None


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
        status="degraded" if found.mail_is_late else "ok",
        last_sweep=found.last_sweep,
        oldest_waiting_mail=found.oldest_waiting_mail,
    )
