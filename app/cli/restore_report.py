"""What a restore tells the operator."""

from datetime import UTC, datetime
from textwrap import fill

from babel.dates import format_timedelta

from app.service.upkeep.going_back import WentBack
from app.store.restored import Contents


def restore_report(
    moment: datetime,
    now: datetime,
    contents: Contents,
    went_back: WentBack | None,
    *,
    is_dated: bool,
    revoked: bool,
) -> str:
    """Say what has come back and what to do about it. A move has no `went_back`."""
    age = format_timedelta(moment - now, add_direction=True, locale="en")
    opening = "The backup was made" if is_dated else "The backup has no date. Its last activity was"
    parts = [
        f"{opening} on {moment.astimezone(UTC):%Y-%m-%d at %H:%M} UTC, {age}. It holds "
        f"{_so_many(contents.games, 'game')} ({contents.unfinished_games} unfinished), "
        f"{_people(contents.people)}, {_so_many(contents.api_tokens, 'API token')} and "
        f"{_so_many(contents.sessions, 'session')}.",
        "",
    ]
    if went_back is None:
        parts.append(
            "Every link and token is kept, and nobody is told. If the service ran after this "
            "backup was made, restore it into an empty database again, without --move."
        )
    else:
        parts += [*_what_happens(went_back, revoked), "", *_what_to_do(went_back, revoked)]
    return "\n".join(
        fill(part, 79, subsequent_indent="  " * part.startswith("-"), break_on_hyphens=False)
        for part in parts
    )


def _what_happens(went_back: WentBack, revoked: bool) -> list[str]:
    return [
        "All that happened since then is undone:",
        "- Later moves, games, links and tokens are gone.",
        "- People who were erased since then are back.",
        "- Every link, session and API token in the backup has now been revoked."
        if revoked
        else "- Links, sessions and API tokens that were revoked since then WORK AGAIN.",
        "",
        f"When the service starts, it mails this to {_people(went_back.people_told)}. Players get "
        "a working link, and whoever is awaited gets a whole turn. The backup's "
        f"{_so_many(went_back.dropped, 'unsent message')} will not be sent.",
    ]


def _what_to_do(went_back: WentBack, revoked: bool) -> list[str]:
    lines = [
        "Before you start it:",
        "- Run `turnpost erase EMAIL` for each person who was erased since then.",
        "- Tell those who joined since then yourself: their addresses and links are gone.",
        "- Run `turnpost token EMAIL` for each of your own programs, and `turnpost sign-in`."
        if revoked
        else "- Run `turnpost revoke EMAIL` for each person who was shut out since then. If a link "
        "or token may be in the wrong hands, restore into an empty database again, with --revoke.",
    ]
    if games := went_back.past_deadline:
        lines += [
            "- Warn the game masters of these games, whose deadline has passed since then. The "
            "round in progress becomes the last, and a game that had not begun is cancelled:",
            *(f"    {game.id} {game.title}" for game in games),
        ]
    return lines


def _so_many(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count} people"
