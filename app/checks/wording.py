"""Saying a game's phrase in every language, as pages and mails will."""

import re

from app.checks.check import Failed
from app.engine.phrase import Phrase
from app.language import LANGUAGES, Voice


def require_sayable(phrase: Phrase | str) -> None:
    text = phrase.text if isinstance(phrase, Phrase) else phrase
    try:
        said = [Voice(language).say(phrase) for language in LANGUAGES]
    except KeyError as gap:
        raise Failed(f"The message “{text}” gets no value for the gap {gap}.") from None
    except (IndexError, ValueError):
        raise Failed(f"The message “{text}” has braces that are no gap like {{name}}.") from None
    if not all(said):
        raise Failed("A sentence, label or reason is empty.")
    if gap_left := re.search(r"\{\w+\}", " ".join(said)):
        raise Failed(f"The message “{text}” gets no value for the gap {gap_left[0]}.")
