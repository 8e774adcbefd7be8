"""Error responses that say why: a problem document for the API, else a page."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match

from app.api.problems import as_bad_fields, problem_response
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.language import Voice, preferred_language
from app.server.bodies import TooLarge, TooSlow
from app.server.headers import add_safe_headers
from app.service import refusals
from app.service.retries import StillInHand
from app.store.ids import is_id
from app.store.waits import DatabaseAway, Locked
from app.web.common.pages import error_page
from app.web.desk.frozen import frozen_page

logger = logging.getLogger(__name__)

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_STATUSES: dict[type[Refusal], int] = {
    refusals.NotSignedIn: HTTPStatus.UNAUTHORIZED,
    refusals.NotAllowed: HTTPStatus.FORBIDDEN,
    refusals.NotFound: HTTPStatus.NOT_FOUND,
    refusals.Conflict: HTTPStatus.CONFLICT,
    refusals.Frozen: HTTPStatus.CONFLICT,
    refusals.TooOften: HTTPStatus.TOO_MANY_REQUESTS,
    refusals.ServiceUnavailable: HTTPStatus.SERVICE_UNAVAILABLE,
    TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    TooSlow: HTTPStatus.REQUEST_TIMEOUT,
}
_SECONDS_TO_WAIT: dict[type[Refusal], int] = {
    StillInHand: 1,
    refusals.Busy: 5,
    refusals.ServiceUnavailable: 30,
}


def add_error_handlers(app: FastAPI) -> None:
    app.exception_handler(Refusal)(refused)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        return answer(request, 422, as_bad_fields(error))

    @app.exception_handler(HTTPException)
    def unroutable(request: Request, error: HTTPException) -> Response:
        reason = _("{why}.", why=error.detail.rstrip("."))
        if error.status_code == HTTPStatus.NOT_FOUND:
            reason = _("There is nothing at this address.")
        headers = dict(error.headers or {})
        if "Allow" in headers:  # The router names only those of the first route with this path.
            headers["Allow"] = ", ".join(_methods_at(request))
        return answer(request, error.status_code, Refusal(reason), headers)

    @app.exception_handler(DatabaseAway)
    def away(request: Request, error: DatabaseAway) -> Response:
        logger.warning("The database is away: %s", error)
        reason = _("Turnpost cannot reach its database just now. Try again in a minute.")
        return answer(request, 503, Refusal(reason), {"Retry-After": "30"})

    @app.exception_handler(Locked)
    def locked(request: Request, _error: Locked) -> Response:
        # The route's pattern and not the path, which may hold a token.
        route, game_id = request.scope["route"].path, request.path_params.get("game_id", "")
        about = f" in game {game_id}" if is_id(game_id) else ""
        logger.warning("A request for %s has waited too long for a lock%s", route, about)
        reason = _("This is busy just now. Try again in a moment.")
        return refused(request, refusals.Busy(reason))

    @app.exception_handler(Exception)
    def broken(request: Request, _error: Exception) -> Response:
        response = answer(request, 500, Refusal(_("Something went wrong on our side.")))
        # This answer alone does not pass through the middleware.
        add_safe_headers(response.headers, app.state.site.settings, request.scope["path"])
        return response


def _methods_at(request: Request) -> list[str]:
    def is_served(method: str) -> bool:
        asked = {**request.scope, "method": method}
        return any(route.matches(asked)[0] == Match.FULL for route in request.app.routes)

    return list(filter(is_served, METHODS))


def refused(request: Request, refusal: Refusal) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 422)
    wait = next((each for kind, each in _SECONDS_TO_WAIT.items() if isinstance(refusal, kind)), 0)
    return answer(request, status, refusal, {"Retry-After": str(wait)} if wait else None)


def answer(
    request: Request, status: int, refusal: Refusal, headers: Mapping[str, str] | None = None
) -> Response:
    if request.url.path.startswith(("/api/", "/healthz")):
        language = preferred_language(request.headers.get("accept-language", ""))
        return problem_response(status, refusal, Voice(language or "en"), headers)
    if isinstance(refusal, refusals.Frozen) and refusal.game_id:
        return frozen_page(request, refusal.game_id, status=status)
    response = error_page(request, status, refusal.reason)
    response.headers.update(headers or {})
    return response
