"""Reading a text in a position, as a reply is read."""

from app.engine.match import Match
from app.engine.seat_view import SeatView
from app.reading.lexicon import Lexicon
from app.reading.message import read_message
from app.reading.turns import read_turn
from tests.games.dam.tables import table
from tests.games.evolution.tables import adapting
from tests.world import NAMES

# An can buy wood 2 or stone 2, and a mole lies on a beaver.
DAM = table(
    hand="2 beaver, 2 mouse",
    row="wood2, stone2, earth3, leaves4",
    discards="bird, beaver, mole",
    seats="ABC",
)
EVOLUTION = adapting(hand="horns speed scavenger fertile", hole=3, A1="x1", B1="x2")


def message(text, rules, names=NAMES, seat="A", signs_as=()):
    own_names = {names[seat].casefold(), *signs_as}
    return read_message(text.split("\n"), Lexicon(rules, names), own_names)


def read(text, position=DAM, names=NAMES, signs_as=()):
    match = position if isinstance(position, Match) else Match(position, ())
    seat, names = match.turns.to_move, {seat: names[seat] for seat in match.turns.seats}
    sentences = message(text, match.rules, names, seat, signs_as).sentences
    return read_turn(sentences, SeatView(match, seat), seat)


def outcome(text, position=DAM, **more):
    """What comes of the text: "played: draw, draw", "proposed: draw" or "asked"."""
    reading = read(text, position, **more)
    if not reading.moves:
        return "asked"
    return f"{'played' if reading.is_sure else 'proposed'}: {', '.join(reading.moves)}"
