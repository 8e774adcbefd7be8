"""Settings that are well formed, but probably not what the operator meant."""

from collections.abc import Iterator
from difflib import get_close_matches
from urllib.parse import urlsplit

from pydantic_settings import DotEnvSettingsSource, EnvSettingsSource

from app.settings import Settings

_PREFIX = "turnpost_"
_MAIL_CATCHER_PORT = 1025  # Of Mailpit and its like, which deliver nothing.


def unknown_names() -> dict[str, str | None]:
    """Map each TURNPOST_ variable that is no setting to the setting that it resembles, if any."""
    given = {**DotEnvSettingsSource(Settings).env_vars, **EnvSettingsSource(Settings).env_vars}
    return {
        name.upper(): _nearest(name.removeprefix(_PREFIX))
        for name in sorted(given)
        if name.startswith(_PREFIX) and name.removeprefix(_PREFIX) not in Settings.model_fields
    }


def _nearest(field: str) -> str | None:
    close = get_close_matches(field, Settings.model_fields, n=1, cutoff=0.8)
    return (_PREFIX + close[0]).upper() if close else None


def warnings_about(settings: Settings) -> Iterator[str]:
    # No reason to stop: Kubernetes, for one, sets TURNPOST_PORT for a service of that name.
    if names := unknown_names():
        yield f"ignoring {', '.join(names)}: no such setting"
    if not settings.smtp_url:
        return
    if urlsplit(settings.smtp_url.get_secret_value()).port == _MAIL_CATCHER_PORT:
        return
    if "mail_from" not in settings.model_fields_set:
        yield "TURNPOST_MAIL_FROM is not set, and most mail servers refuse a sender at localhost"
    if "base_url" not in settings.model_fields_set:
        yield "TURNPOST_BASE_URL is not set, so mailed links may only work on this computer"
