"""The status page: whether mail leaves, replies are read and games load, and what to do if not."""

from fastapi import APIRouter, Response

from app.engine.phrase import _
from app.games import GAMES
from app.service.mailing import troubles
from app.service.refusals import NotAllowed
from app.service.upkeep import health
from app.web.common.pages import page, see_other
from app.web.common.visits import TheVisit, Visit

router = APIRouter(prefix="/status")


@router.get("")
def status(visit: TheVisit, tried: str = "") -> Response:
    _require_operator(visit)
    site = visit.site
    return page(
        visit,
        "operator/status",
        report=health.report(site),
        history=health.history(site),
        has_mail_server=site.settings.smtp_url is not None,
        has_reply_address=site.settings.reply_address is not None,
        all_rules=GAMES.values(),
        now=site.clock(),
        was_tried=bool(tried),
    )


@router.post("/retry")
def retry(visit: TheVisit) -> Response:
    _require_operator(visit)
    troubles.try_now(visit.site)
    return see_other("/status?tried=1")


def _require_operator(visit: Visit) -> None:
    if not visit.signed_in().is_operator:
        raise NotAllowed(_("Only the operator sees the server’s status."))
