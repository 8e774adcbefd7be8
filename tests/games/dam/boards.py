"""Dam's templates on their own, without the page or the mail around them."""

from html.parser import HTMLParser

from app.language import Voice
from app.rendering.templates import render
from tests.games.dam.tables import NAMES


def shown(template, sight, language="en", names=NAMES, view=None):
    values = {"view": view or sight.view, "sight": sight, "turns": sight.turns, "names": names}
    return render(f"dam/{template}", Voice(language), **values)


def buttons(sight):
    """The moves of each button on the board, with the taps that it takes: one more in a fold."""
    reader = _Buttons()
    reader.feed(shown("board.html", sight))
    return reader.taps


class _Buttons(HTMLParser):
    def __init__(self):
        super().__init__()
        self.taps, self.folded = {}, False

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "details":
            self.folded = "open" not in attributes
        elif tag == "button":
            self.taps[tuple(attributes["value"].split(";"))] = 1 + self.folded

    def handle_endtag(self, tag):
        self.folded &= tag != "details"
