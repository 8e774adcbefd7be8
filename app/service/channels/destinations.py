"""The addresses to which Turnpost is willing to post. They are secrets: no refusal quotes one."""

import re
from dataclasses import dataclass, field
from typing import Literal

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.typed import one_line
from app.settings import Settings

Service = Literal["Discord", "Slack", "ntfy"]

_HTTPS_PORT = 443
_LONGEST = 500
_OWN_HOSTS: dict[Service, tuple[str, ...]] = {
    "Discord": ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"),
    "Slack": ("hooks.slack.com",),
    "ntfy": ("ntfy.sh",),
}
_TOPIC = r"[A-Za-z0-9_-]{1,64}"
_PATHS: dict[Service, str] = {
    "Discord": r"/api(/v[0-9]+)?/webhooks/[0-9]+/[A-Za-z0-9_-]+(\?thread_id=[0-9]+)?",
    "Slack": r"/services(/[A-Za-z0-9]+){3}",
    "ntfy": f"/{_TOPIC}",
}
# Stricter than any URL parser, and what it finds is what is connected to: no two readings exist.
_AUTHORITY = re.compile(r"([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?")


@dataclass(frozen=True, slots=True)
class Destination:
    service: Service
    host: str
    port: int
    path: str = field(repr=False)

    @property
    def url(self) -> str:
        port = "" if self.port == _HTTPS_PORT else f":{self.port}"
        return f"https://{self.host}{port}{self.path}"


def read_webhook(settings: Settings, text: str) -> Destination:
    if found := _read(settings, _cleaned(text), "Discord", "Slack"):
        return found
    raise Refusal(
        _(
            "This is not a webhook’s address. Discord’s has /api/webhooks/ in it, and Slack’s "
            "/services/. Copy the whole of it."
        )
    )


def read_ntfy(settings: Settings, text: str) -> Destination:
    """A topic's name alone is one at ntfy's own host."""
    typed = _cleaned(text)
    if re.fullmatch(_TOPIC, typed):
        typed = f"{_OWN_HOSTS['ntfy'][0]}/{typed}"
    if found := _read(settings, typed, "ntfy"):
        return found
    raise Refusal(
        _("This is not a topic like ntfy.sh/name. A name has up to 64 letters, digits, - and _.")
    )


def _cleaned(text: str) -> str:
    return one_line(text, _LONGEST).strip("<>\"'“” ").rstrip("/")


def _read(settings: Settings, typed: str, *services: Service) -> Destination | None:
    address = re.sub(r"(?i)^https://", "", typed)
    if re.match(r"\w+://", address):
        raise Refusal(_("The address must begin with https://."))
    authority, slash, rest = address.partition("/")
    if "@" in authority:
        raise Refusal(_("The address cannot have a user name or password in it."))
    place, path = _host_and_port(authority), slash + rest
    service = next((each for each in services if re.fullmatch(_PATHS[each], path)), None)
    if place is None or service is None:
        return None
    if place not in _allowed(settings, service):
        raise Refusal(
            _(
                "Turnpost posts only to {host} and to servers that its operator has listed.",
                host=_OWN_HOSTS[service][0],
            )
        )
    return Destination(service, *place, path)


def _allowed(settings: Settings, service: Service) -> set[tuple[str, int] | None]:
    listed = re.split(r"[,\s]+", settings.webhook_hosts)
    hosts = (host.removeprefix("https://").rstrip("/") for host in (*_OWN_HOSTS[service], *listed))
    return set(map(_host_and_port, hosts))


def _host_and_port(authority: str) -> tuple[str, int] | None:
    found = _AUTHORITY.fullmatch(authority.lower())
    return (found[1], int(found[2] or _HTTPS_PORT)) if found else None
