"""The local mailbox, for the operator alone: its mails show every hand."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.engine.phrase import _
from app.mail import local_mailbox
from app.service.refusals import NotAllowed, NotFound
from app.web.common.pages import has_mailbox, page
from app.web.common.visits import TheVisit, Visit

router = APIRouter(prefix="/mailbox")

_MAIL_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@router.get("")
def inbox(visit: TheVisit) -> Response:
    _require_operator(visit)
    return page(visit, "operator/mailbox", mails=local_mailbox.newest(visit.site.settings))


@router.get("/{key}")
def mail(visit: TheVisit, key: str) -> Response:
    _require_operator(visit)
    found = local_mailbox.find(visit.site.settings, key)
    if found is None:
        raise NotFound(_("There is no such mail."))
    return HTMLResponse(found.html, headers={"Content-Security-Policy": _MAIL_POLICY})


def _require_operator(visit: Visit) -> None:
    visit.signed_in()
    if not has_mailbox(visit):
        raise NotAllowed(
            _("Only the operator has this mailbox, and only while no mail server is set.")
        )
