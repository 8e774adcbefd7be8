"""Reading a turn that a game master pastes. It goes by the public table, and so shows no card."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from app.engine.phrase import Phrase, _, joined
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.reading.lexicon import Lexicon
from app.reading.message import read_message
from app.reading.turns import Reading, read_turn
from app.reading.wording import doubts, in_words, question
from app.service.refusals import about_field
from app.service.typed import lines
from app.service.visitor_view import VisitorView

_LONGEST_POST = 4000
_INNER_QUOTE = re.compile(r"\[quote\b(?:(?!\[quote\b).)*?\[/quote\]", re.I | re.S)
_MARKUP = re.compile(r"\[/?(?:[biu*]|list|color|size|font)(?:=[^\]]{0,30})?\]", re.I)


class Echo(NamedTuple):
    """A reading as the form shows it."""

    moves: Sequence[object]
    doubts: Sequence[Phrase]


def read_pasted(seen: VisitorView, seat: Seat, typed: str) -> Reading:
    """Read a player's post. Raises `BadFields` if it has no likely reading."""
    with about_field("moves"):
        reading = _read(seen, seat, typed)
        if reading.moves:
            return reading
        if not reading.unclear:
            raise Refusal(_("This holds no move."))
        rules = seen.seat_view.rules
        options = [in_words(moves, rules, seen.names) for moves in reading.options]
        nearest = [_("Perhaps: “{moves}”.", moves=moves) for moves in options]
        raise Refusal(joined(*question(reading), *nearest))


def echo_of(seen: VisitorView, seat: Seat, typed: str, moves: Sequence[str]) -> Echo:
    """Say the moves that a post was read as. Raises a `Refusal` if they are no moves."""
    said = in_words(moves, seen.seat_view.rules, seen.names)
    return Echo(said, doubts(_read(seen, seat, typed)))


def _read(seen: VisitorView, seat: Seat, typed: str) -> Reading:
    # The game master may be a player, whose own cards have no place in this either.
    public = seen.without_cards().seat_view
    text = _own_text(lines(typed, _LONGEST_POST))
    lexicon = Lexicon(public.rules, seen.names)
    message = read_message(text.splitlines(), lexicon, {seen.names[seat].casefold()})
    reading = read_turn(message.sentences, public, seat)
    # The player may have begun the turn unseen, so notation is not held to the public table.
    is_refused = reading.refusal or not reading.moves
    return Reading(reading.notation) if reading.notation and is_refused else reading


def _own_text(post: str) -> str:
    while _INNER_QUOTE.search(post):
        post = _INNER_QUOTE.sub("\n", post)
    return _MARKUP.sub("", post)
