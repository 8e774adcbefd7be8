"""Finding the lines that a player has typed, among those that a mail program has made."""

import re
from collections.abc import Iterator, Sequence

from app.reading import boilerplate
from app.reading import common_words as common
from app.reading.lexicon import Lexicon
from app.reading.notation import as_notation
from app.reading.sentences import BULLET, POSTSCRIPT, sentence_of
from app.replies.quotes import is_quoted, was_wrapped

_WIDEST_WRAP = 80
_BETWEEN_MOVES = re.compile(r"[,;.!]")


def whole_lines(lines: Sequence[str], lexicon: Lexicon) -> Iterator[str]:
    """The writer's own lines, whole again where a mail program has wrapped them."""
    whole = before = ""
    for line in _own_lines(lines, lexicon):
        is_cut = was_wrapped(before, line) and len(before) <= _WIDEST_WRAP
        if is_cut and before[-1] not in ".!?:" and _goes_on(whole, line, lexicon):
            whole += f" {line}"
        else:
            yield whole
            whole = line
        before = line
    yield whole


def _own_lines(lines: Sequence[str], lexicon: Lexicon) -> Iterator[str]:
    """The lines, with an empty one for each that is quoted or that the mail program adds."""
    is_signature = False
    for typed in lines:
        line = " ".join(typed.split())
        is_signature = is_signature or line == "--"
        is_added = _is_no_afterthought(line, lexicon) if is_signature else _is_device(line, lexicon)
        yield "" if is_quoted(line) or is_added else line


def _is_no_afterthought(line: str, lexicon: Lexicon) -> bool:
    opening = sentence_of(" ".join(line.split()[:3]), lexicon)
    return not (POSTSCRIPT.match(line) or common.RETRACT in opening.hints)


def _is_device(line: str, lexicon: Lexicon) -> bool:
    if (device := boilerplate.device_in(line)) is None:
        return False
    rest = sentence_of(device, lexicon)
    return not ((rest.may_be_a_move and rest.is_spelled_out) or common.RETRACT in rest.hints)


def _goes_on(whole: str, line: str, lexicon: Lexicon) -> bool:
    """Whether a line is the rest of the text before it."""
    if BULLET.match(line) or boilerplate.talk_in(line):
        return False
    if boilerplate.talk_in(whole):
        # A move that is taken for talk would be lost, and could show a card to the table.
        return not sentence_of(line, lexicon).terms
    # After a whole move, only a part of that move goes on.
    last, first = _BETWEEN_MOVES.split(whole[-_WIDEST_WRAP:])[-1], _BETWEEN_MOVES.split(line)[0]
    return not as_notation(last, lexicon.rules) or bool(
        as_notation(f"{last} {first}", lexicon.rules)
    )
