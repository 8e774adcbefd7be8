"""Moves, and reading them as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from app.engine.phrase import Phrase
from app.engine.unicode_forms import normalised

AUTO = "auto"
UNDO = "undo"
_COMMANDS = {
    "auto": AUTO,
    "automatisch": AUTO,
    "undo": UNDO,
    "terug": UNDO,
    "ongedaan": UNDO,
    "maak ongedaan": UNDO,
    "ongedaan maken": UNDO,
}


class Move(NamedTuple):
    """A move whose `str` is the canonical form that the log holds."""

    verb: str
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.verb, *self.details))


class Offer(NamedTuple):
    """What one button does: a move, or several that need no choice between them."""

    label: Phrase
    moves: tuple[str, ...]
    outlook: tuple[Phrase, ...] = ()
    """What will come of it, as far as the player can know."""
    on_board: bool = False
    """Whether the game's board has a button for it, so that the page need not."""
    is_final: bool = False
    """Whether it draws or turns up a card or passes the turn, and so cannot be undone."""


def tidy(text: str) -> str:
    """Tidy typed text: lower case, single spaces, no invisible marks, quotes or full stop."""
    if not text.isascii():
        text = normalised("NFKC", text)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(text.casefold().split()).strip(" .!\"'`‘’“”")


def read_words(text: str, synonyms: Mapping[str, str]) -> list[str]:
    """Split a typed move into words, each synonym (of one word or two) replaced by its meaning."""
    typed = re.findall(r"[^\s,:-]+", tidy(text))
    words = []
    while typed:
        length = 2 if " ".join(typed[:2]) in synonyms else 1
        word = " ".join(typed[:length])
        words.append(synonyms.get(word, word))
        del typed[:length]
    return words


def read_command(text: str) -> str | None:
    """Return `AUTO` or `UNDO`, which every game has, if that is what the text says."""
    return _COMMANDS.get(tidy(text))


def split_moves(text: str) -> list[str]:
    """Split a list of moves at line breaks, commas and semicolons."""
    return [move.strip() for move in re.split(r"[,;\r\n]", text) if tidy(move)]
