"""Posting a game's news in Discord or Slack. Names and titles fit all their limits."""

import html
import re

from app.channels import transport
from app.channels.addresses import Endpoint, read_endpoint
from app.channels.channel import Channel, Message
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.settings import Settings

_DISCORD_PATH = r"/api(/v[0-9]+)?/webhooks/[0-9]+/[A-Za-z0-9_-]+(\?thread_id=[0-9]+)?"
_DISCORD_HOSTS = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
_SLACK_PATH = r"/services(/[A-Za-z0-9]+){3}"
_SUPPRESS_EMBEDS = 1 << 2
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#]|^-")
# Discord would renumber a shared rank.
_LIST_NUMBER = re.compile(r"^([0-9]+)\.")


def _read(settings: Settings, text: str) -> Endpoint:
    discord = read_endpoint(settings, text, _DISCORD_PATH, *_DISCORD_HOSTS)
    if found := discord or read_endpoint(settings, text, _SLACK_PATH, "hooks.slack.com"):
        return found
    raise Refusal(
        _(
            "This is not a webhook’s address. Discord’s has /api/webhooks/ in it, and Slack’s "
            "/services/. Copy the whole of it."
        )
    )


def _send(endpoint: Endpoint, message: Message) -> transport.Answer:
    path, lines = endpoint.path, [message.title, *message.lines]
    if re.fullmatch(_SLACK_PATH, path):
        text = html.escape("\n".join([*lines, message.link]), quote=False)
        return transport.send(
            endpoint, path, {"text": text, "mrkdwn": False, "unfurl_links": False}
        )
    title, *rest = (_LIST_NUMBER.sub(r"\1\\.", _MARKDOWN.sub(r"\\\g<0>", line)) for line in lines)
    payload = {
        "content": "\n".join([f"**{title}**", *rest, message.link]),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
    # Without `wait`, Discord does not report a message that it failed to save.
    return transport.send(endpoint, f"{path}{'&' if '?' in path else '?'}wait=true", payload)


CHANNEL = Channel("A webhook of Discord or Slack", "game", "webhook", _read, _send)
