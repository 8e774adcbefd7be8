"""Write the manual's tables of settings, rulings, mails and channels from their declarations.

Run it as `python -m tools.doc_tables`. A table stands between `<!-- NAME -->` and `<!-- end -->`.
"""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from app.channels import CHANNELS
from app.fields import Choice, Declared, WholeNumber, declared_in
from app.game_settings import GameSettings
from app.service.notices import KINDS
from app.service.rulings import RULINGS
from app.service.rulings.ruling import Ruling

DOCS = Path(__file__).parents[1] / "docs"


def tables() -> dict[str, str]:
    settings = [
        (f"`{each.api_name}`", _meaning(each), f"`{json.dumps(each.default)}`")
        for each in declared_in(GameSettings)
    ]
    rulings = [
        (each.title, each.explanation, each.tells)
        for each in RULINGS.values()
        if not each.is_part_of_play
    ]
    requests = [(f"`{kind}`", each.title, _asks(each)) for kind, each in RULINGS.items()]
    notices = {
        queue: [
            (name.replace("_", " ").capitalize(), kind.word.__doc__, "Yes" * kind.is_urgent)
            for name, kind in KINDS.items()
            if kind.queue == queue
        ]
        for queue in ("mail", "web")
    }
    places = {
        "person": "Each person, under **My details**",
        "game": "The game master, at the desk or for a whole league",
        "device": "Each player, at the table or under **My details**",
    }
    channels = [(each.about, places[each.owner]) for each in CHANNELS.values()]
    return {
        "settings": _table(("Setting", "Meaning", "Default"), settings),
        "rulings": _table(("Ruling", "What it does", "Who is told"), rulings),
        "ruling requests": _table(("`kind`", "Ruling", "Other fields"), requests),
        "mails": _table(("Mail", "Sent when", "Goes first"), notices["mail"]),
        "posts": _table(("Message", "Sent when", "Goes first"), notices["web"]),
        "channels": _table(("Channel", "Who sets it up"), channels),
    }


def renewed(text: str) -> str:
    """A page's text with each of its tables written anew."""
    return re.sub(
        r"(?s)(<!-- ([a-z ]+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}{tables()[found[2]]}{found[3]}",
        text,
    )


def _meaning(declared: Declared) -> str:
    field = declared.field
    if isinstance(field, WholeNumber):
        return f"{field.label}, from {field.low} to {field.high}. {field.hint or ''}".strip()
    if isinstance(field, Choice):
        return f"{field.label}: {' or '.join(f'`{choice}`' for choice in field.choices)}"
    return str(field.label)


def _asks(ruling: type[Ruling]) -> str:
    asked = declared_in(ruling)[1:]
    names = [f"`{each.api_name}`" + " (optional)" * (not each.is_required) for each in asked]
    return ", ".join(["`seat`"] * ruling.is_on_seat + names)


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in (head, *rows)]
    return "".join([lines[0], "|---" * len(head) + "|\n", *lines[1:]])


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(renewed(page.read_text(encoding="utf-8")), encoding="utf-8")
