"""The cookies that Turnpost sets."""

from datetime import timedelta

from fastapi import Response

from app.service.site import Site

SIGN_IN = "sign-in"
LANGUAGE = "language"
SEAT_PREFIX = "seat-"

YEAR = timedelta(days=365)


def set_cookie(
    site: Site, response: Response, name: str, value: str, life: timedelta, path: str = "/"
) -> None:
    response.set_cookie(
        name,
        value,
        max_age=int(life.total_seconds()),
        path=path,
        secure=site.settings.uses_https,
        httponly=True,
        samesite="lax",
    )


def session_name(site: Site) -> str:
    # With this prefix, a neighbouring host name cannot plant a session of its own.
    return "__Host-session" if site.settings.uses_https else "session"


def ending_session(site: Site, response: Response) -> Response:
    set_cookie(site, response, session_name(site), "", timedelta())
    return response
