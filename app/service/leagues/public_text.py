"""Names, titles and reasons for a league's public page, which shows no e-mail addresses."""

import re

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.typed import LONGEST_NAME, one_line, read_name

_ADDRESS = re.compile(r"[^\s@]@[\w-]+\.[^\W\d]{2}")


def public_name(typed: str) -> str:
    return read_name(public_line(typed, LONGEST_NAME))


def public_line(typed: str, longest: int) -> str:
    text = one_line(typed, longest)
    if _ADDRESS.search(text):
        raise Refusal(
            _("Everyone can read “{text}”, so leave the e-mail address out.", text=text[:80])
        )
    return text
