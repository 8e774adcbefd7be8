"""Finding the moves in what a player wrote. A line that leaves any doubt stops them all."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from app.engine.moves import split_moves, tidy
from app.engine.phrase import Phrase, _
from app.engine.rules import AnyRules
from app.replies import boilerplate
from app.replies.move_detection import has_verb, is_nearly_move, objection, resembles_move, words_of
from app.replies.quotes import is_quoted, was_wrapped

PlayerRequest = Literal["help", "status", "back"]

_REQUESTS: dict[str, PlayerRequest] = {
    "help": "help",
    "hulp": "help",
    "?": "help",
    "status": "status",
    "stand": "status",
    "i am back": "back",
    "i'm back": "back",
    "i’m back": "back",
    "ik ben terug": "back",
}
_LONGEST_SHOWN = 80
_MOST_ASIDES = 4
_MOST_SIGNATURE_LINES = 12
_POSTSCRIPT = re.compile(r"p\.? ?s\b", re.I)
_BULLET = re.compile(r"(?:[-*+•·◦▪‣–—]|\(?\d{1,2}(?:[.):]| -))\s*")
_FULL_STOP = re.compile(r"(?<=\w)[.!] ")
# An aside with one of these may be a condition or a second thought, or part of our own mail.
_DOUBT = re.compile(
    r"\b(if|unless|or|not|no|don['’]?t|wait|instead|maybe|cancel|oops|forget|ignore|https?"
    r"|als|indien|tenzij|ofwel|niet|neen?|wacht|toch|misschien|annuleer|oeps|vergeet|negeer)\b"
    r"|<link>|\?"
)


class ParsedReply(NamedTuple):
    moves: list[str]
    """The moves as typed, `auto` and `undo` included. Empty if there is a request or a problem."""
    request: PlayerRequest | None = None
    problem: tuple[str, Phrase] | None = None
    """The line, shortened, and why it was not understood. No line if there was no move at all."""


class _Unclear(Exception):
    def __init__(self, line: str, reason: Phrase) -> None:
        shown = line if len(line) <= _LONGEST_SHOWN else f"{line[: _LONGEST_SHOWN - 1]}…"
        self.problem = shown, reason


def parse_reply(lines: Sequence[str], rules: AnyRules) -> ParsedReply:
    """Find the moves or the request in a reply's new text, whatever the position."""
    try:
        return _as_reply(_Reader(_prepare(lines, rules), rules).read())
    except _Unclear as unclear:
        return ParsedReply([], problem=unclear.problem)


def _as_reply(found: list[str]) -> ParsedReply:
    if not found:
        raise _Unclear(
            "",
            _(
                "Your mail holds no move. Write your moves at the very top, above anything "
                "quoted, and without » before them."
            ),
        )
    asked = [(text, request) for text in found if (request := _request(text))]
    if not asked:
        return ParsedReply(found)
    text, request = asked[0]
    if len(asked) < len(found):
        raise _Unclear(text, _("Send either moves or this question, not both in one mail."))
    return ParsedReply([], request)


def _request(text: str) -> PlayerRequest | None:
    word = tidy(text)
    return _REQUESTS.get(word.rstrip("? ") or word[:1])


def _pieces(line: str) -> list[str]:
    """Split a line into what may be moves, without bullets or the stars of bold type."""
    bullet = _BULLET.match(line)
    listed = _FULL_STOP.sub(",", line[bullet.end() if bullet else 0 :])
    return split_moves(listed.replace("*", "").strip("_"))


def _first_objection(line: str, rules: AnyRules) -> Phrase | None:
    reasons = (objection(piece, rules) for piece in _pieces(line) if not _request(piece))
    return next(filter(None, reasons), None)


def _prepare(lines: Sequence[str], rules: AnyRules) -> list[str]:
    """Tidy the spacing, blank what the player did not write, and rejoin wrapped lists of moves."""
    whole: list[str] = []
    before = ""
    for typed in lines:
        line = " ".join(typed.split())
        if not tidy(line) or is_quoted(line) or boilerplate.is_from_device(line):
            line = ""
        if was_wrapped(before, line) and _is_one_move(before, line, rules):
            whole[-1] += f" {line}"
        else:
            whole.append(line)
        before = line
    return [part for line in whole for part in boilerplate.split_closing(line)]


def _is_one_move(line: str, following: str, rules: AnyRules) -> bool:
    halves = [*_pieces(line)[-1:], *_pieces(following)[:1]]
    return (
        len(halves) == 2
        and not objection(" ".join(halves), rules)
        and any(objection(half, rules) for half in halves)
    )


class _Reader:
    """A parser for a greeting, the moves with any asides around them, and a signature."""

    def __init__(self, lines: list[str], rules: AnyRules) -> None:
        self._lines = ["", *lines, ""]
        self._rules = rules
        self._found: list[str] = []
        self._move_lines: list[int] = []
        self._asides = 0

    def read(self) -> list[str]:
        for at, line in enumerate(self._lines):
            if boilerplate.is_small_print(line):
                break
            if self._opens_the_mail(at):
                continue
            if boilerplate.starts_signature(line):
                self._check_below_closing(at)
                break
            if not _pieces(line):
                continue
            if self._is_moves(line):
                self._take(at)
            elif self._is_bare_name(at):
                self._check_below_closing(at)
                break
            elif not self._is_aside(at):
                raise _Unclear(line, self._reason(line))
        return self._found

    def _is_moves(self, line: str) -> bool:
        # With a colon it is a heading, or the label of a link in our own mail.
        is_list = bool(_pieces(line)) and not line.endswith(":")
        return is_list and not _first_objection(line, self._rules)

    def _opens_the_mail(self, at: int) -> bool:
        line = self._lines[at]
        if self._found:
            return False
        if boilerplate.is_thanks(line):
            return not self._lines[at + 1]
        return boilerplate.is_greeting(line) and not has_verb(line, self._rules)

    def _take(self, at: int) -> None:
        line = self._lines[at]
        if self._found and not self._lines[at - 1] and boilerplate.is_like_a_name(line):
            # Set apart, and written unlike the moves above it: "draw", then "Pas" or "-Pas".
            above = self._lines[self._move_lines[-1]]
            if line.istitle() and (above[0].islower() or (above[0].isalpha() and line[0] == "-")):
                raise _Unclear(
                    line,
                    _(
                        "This may be a move or your name. Put a move right under the others, "
                        "and a name under a line with only “--”."
                    ),
                )
        self._found += _pieces(line)
        self._move_lines.append(at)

    def _below(self, at: int) -> list[str]:
        """The lines under this one, as far as the player typed them for this mail."""
        rest = list(filter(None, self._lines[at + 1 :]))[:_MOST_SIGNATURE_LINES]
        marks = (end for end, line in enumerate(rest) if boilerplate.is_small_print(line))
        return rest[: next(marks, None)]

    def _check_below_closing(self, at: int) -> None:
        """Refuse what looks like a move under the closing, unless it may be a name like "Pas"."""
        for place, line in enumerate(self._below(at)):
            is_name = boilerplate.is_like_a_name(line) or (place == 0 and line.isalpha())
            is_postscript = _POSTSCRIPT.match(line) and has_verb(line, self._rules)
            if is_postscript or (
                not is_name and (self._is_moves(line) or is_nearly_move(line, self._rules))
            ):
                raise _Unclear(line, _("This stands under your closing. Put all moves above it."))

    def _is_bare_name(self, at: int) -> bool:
        """Whether a signature starts here without a closing."""
        line = boilerplate.without_title(self._lines[at])
        return (
            bool(self._found)
            and not self._lines[at - 1]
            and boilerplate.is_like_a_name(line)
            and not _DOUBT.search(tidy(line))
            and not resembles_move(line, self._rules)
            and not any(map(self._is_moves, self._below(at)))
        )

    def _is_aside(self, at: int) -> bool:
        """Whether this is small talk that has no bearing on the moves."""
        before, line, after = self._lines[at - 1 : at + 2]
        words = words_of(line)
        if not words:
            return True  # A smiley.
        self._asides += 1
        is_heading = line.endswith(":") and not self._found
        is_apart = not self._is_moves(before) and not self._is_moves(after)
        is_sentence = len(words) > 2 and line[0].isupper() and line[-1] in ".!"
        # A few bare words may as well be a move that the player made up.
        is_prose = len(words) > 3 or line[-1] in "!,:" or (len(words) > 1 and line[-1] == ".")
        ends_sentence = was_wrapped(before, line) and not self._is_moves(before)
        return (
            self._asides <= _MOST_ASIDES
            and (is_heading or is_sentence or is_apart)
            and (is_prose or ends_sentence)
            and not _DOUBT.search(tidy(line))
            and not resembles_move(line, self._rules)
        )

    def _reason(self, line: str) -> Phrase:
        return _first_objection(line, self._rules) or _("Write a move without a colon after it.")
