"""Whether the service is well, for monitors."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from app.api.callers import TheSite
from app.api.problems import documented

router = APIRouter(tags=["health"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@router.get("/healthz", responses=documented(503))
def health(site: TheSite) -> Health:
    """Answers 200 while the database answers. Needs no token."""
    site.database.ping()
    return Health()
