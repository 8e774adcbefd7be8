"""The cookies that Turnpost sets."""

from datetime import timedelta

from fastapi import Response

from app.service.site import Site

SESSION = "session"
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
