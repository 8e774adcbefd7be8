"""A database's refusal as one line for the operator, with the remedy where there is one."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc, make_url

from app.settings import Settings

_NO_PRIVILEGE, _NO_SCHEMA, _TABLE_EXISTS = "42501", "3F000", "42P07"


class DatabaseRefuses(Exception):
    """The database answers, but will not do what Turnpost needs."""


@contextmanager
def explaining_refusals(settings: Settings) -> Iterator[None]:
    try:
        yield
    except exc.DBAPIError as error:
        said = str(error.orig).partition("\n")[0].rstrip(".")
        raise DatabaseRefuses(f"{said}.{_remedy(error, settings)}") from None


def _remedy(error: exc.DBAPIError, settings: Settings) -> str:
    state = getattr(error.orig, "sqlstate", None)
    if state == _TABLE_EXISTS:
        return " Give Turnpost a database of its own."
    if state not in (_NO_PRIVILEGE, _NO_SCHEMA) or not settings.database_url:
        return ""
    user = make_url(settings.database_url.get_secret_value()).username or "USER"
    if (error.statement or "").lstrip().startswith("CREATE TABLE"):
        grant = f'GRANT USAGE, CREATE ON SCHEMA public TO "{user}";'
        return f" As that database's owner, run: {grant}"
    return f' Connect as the user who owns Turnpost\'s tables, or make "{user}" their owner.'
