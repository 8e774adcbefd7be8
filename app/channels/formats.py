"""A post as each service wants it. Names and titles are short enough for all their limits."""

import html
import re
from typing import Any

from app.channels.news import Post
from app.service.channels.destinations import Destination

_SUPPRESS_EMBEDS = 1 << 2
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#]|^-")
# Discord would renumber a shared rank.
_LIST_NUMBER = re.compile(r"^([0-9]+)\.")


def request_for(destination: Destination, post: Post) -> tuple[str, dict[str, Any]]:
    """The path to post to, and the JSON."""
    path = destination.path
    match destination.service:
        case "Discord":
            # Without `wait`, Discord does not report a message that it failed to save.
            return f"{path}{'&' if '?' in path else '?'}wait=true", _discord(post)
        case "Slack":
            return path, _slack(post)
        case "ntfy":
            return "/", _ntfy(path.removeprefix("/"), post)


def _discord(post: Post) -> dict[str, Any]:
    title, *lines = (
        _LIST_NUMBER.sub(r"\1\\.", _MARKDOWN.sub(r"\\\g<0>", line))
        for line in (post.title, *post.lines)
    )
    return {
        "content": "\n".join([f"**{title}**", *lines, post.link]),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def _slack(post: Post) -> dict[str, Any]:
    text = html.escape("\n".join([post.title, *post.lines, post.link]), quote=False)
    return {"text": text, "mrkdwn": False, "unfurl_links": False}


def _ntfy(topic: str, post: Post) -> dict[str, Any]:
    message = "\n".join(post.lines)
    return {"topic": topic, "title": post.title, "message": message, "click": post.link}
