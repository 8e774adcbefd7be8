"""Answering with a page, or with the way to one."""

import re
from typing import Any
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse

from app.engine.phrase import Phrase
from app.engine.refusals import Refusal
from app.language import LANGUAGE_NAMES, Voice
from app.rendering.templates import render
from app.service.accounts.sign_in import own_path
from app.service.links import leading_to
from app.service.permissions import is_game_master
from app.service.refusals import Busy, Conflict, TooOften
from app.web.common import prefix
from app.web.common.visits import Visit

_MOST_FIELDS = 1000
_ORIGIN = re.compile(r"^https?://[^/]*")


def page(
    visit: Visit, name: str, /, *, voice: Voice | None = None, status: int = 200, **values: Any
) -> HTMLResponse:
    site, person = visit.site, visit.person
    frame: dict[str, Any] = {
        "person": person,
        "is_game_master": person is not None and is_game_master(site, person),
        "has_mailbox": has_mailbox(visit),
        "languages": LANGUAGE_NAMES,
        "language_action": "/language",
        "here": visit.request.url.path,
    }
    if typed := visit.request.scope.get("typed"):
        values["fields"] = typed
    if "waiting" not in values:
        frame |= waiting_values(visit)
    html = render(f"{name}.html", voice or visit.voice(), **frame | values)
    return HTMLResponse(prefix.in_page(site.settings.path_prefix, html), status)


def waiting_values(visit: Visit, here: tuple[str, str] | None = None) -> dict[str, Any]:
    """The games that wait for the visitor, and the next: not the game and seat that is `here`."""
    others = (seat for seat in visit.waiting if (seat.game_id, seat.seat) != here)
    return {"waiting": visit.waiting, "next_game": next(others, None)}


def error_page(
    request: Request, status: int, reason: Phrase, then: str | None = None
) -> HTMLResponse:
    """Show an error. Signing in from it leads to `then`, or to the page that was asked for."""
    # Asks nothing of the database, which may be what went wrong.
    visit = Visit(request, request.app.state.site, session="")
    path = request.url.path
    below_table = re.match(r"(/games/[a-z2-7]{16})/\w", path)
    return page(
        visit,
        "common/error",
        status=status,
        code=status,
        reason=reason,
        here="/",
        waiting=[],
        next_game=None,
        lost_link=path.startswith("/play/") and status in (403, 404),
        table_address=below_table[1] if below_table and status != 404 else None,
        can_reload=request.method == "GET" and "typed" not in request.scope,
        sent_fields=_sent_fields(request) if status == 503 else None,
        sign_in_address=leading_to(then or _asked_for(request), "/sign-in"),
    )


def _sent_fields(request: Request) -> list[tuple[str, str]] | None:
    """The fields of the form that was sent, unless it had a file."""
    is_plain = request.headers.get("content-type", "").startswith("application/x-www-form")
    if not (is_plain and "sent_body" in request.scope):
        return None
    try:
        text = request.scope["sent_body"].decode(errors="replace")
        return parse_qsl(text, keep_blank_values=True, max_num_fields=_MOST_FIELDS)
    except ValueError:
        return None


def _asked_for(request: Request) -> str:
    """The page that the visitor wanted, or the one whose form they sent."""
    if request.method == "GET":
        return own_path(_ORIGIN.sub("", str(request.url)))
    referer = _ORIGIN.sub("", request.headers.get("referer", ""))
    return own_path(prefix.taken_off(request.app.state.site.settings.path_prefix, referer) or "/")


def see_other(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def go_back(path: str, otherwise: str) -> RedirectResponse:
    """Redirect to a path that a form has sent, if it is one of ours."""
    return see_other(own_path(path, otherwise))


def has_mailbox(visit: Visit) -> bool:
    return bool(visit.person and visit.person.is_operator and not visit.site.settings.smtp_url)


def status_of(refusal: Refusal) -> int:
    """The status of a form that is shown again after this refusal."""
    if isinstance(refusal, Busy):
        return 503
    return 429 if isinstance(refusal, TooOften) else 409 if isinstance(refusal, Conflict) else 422
