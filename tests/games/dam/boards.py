"""Dam's templates on their own, without the page or the mail around them."""

import re

from app.language import Voice
from app.rendering.templates import render
from tests.games.dam.tables import NAMES


def shown(template, seat_view, language="en", names=NAMES, view=None):
    values = {
        "view": view or seat_view.view,
        "sight": seat_view,
        "turns": seat_view.turns,
        "names": names,
    }
    return render(f"dam/{template}", Voice(language), **values)


def buttons(seat_view):
    """The moves of each button on the board."""
    values = re.findall(r'name="move" value="([^"]+)"', shown("board.html", seat_view))
    return {tuple(value.split(";")) for value in values}
