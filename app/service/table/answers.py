"""The moves of a refereed game. The log gets an answer's hash, and a side table its text."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from app.engine.moves import UNDO, read_command, tidy
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.games.refereed.rules import ANSWER, PASS
from app.service.typed import passage
from app.service.writer.changes import GameChanges
from app.store.seats import Player

LONGEST_ANSWER = 2000
_OWN_LINK = re.compile(r"/(?:play|unsubscribe)/[a-z2-7]{16}\.")
_ANSWER = re.compile(r"\s*(?:answer|antwoord)(?:: ?|\s|$)(.*)", re.IGNORECASE | re.DOTALL)


def as_move(text: str) -> str:
    """The move that gives this text as the answer, whatever it starts with."""
    return f"{ANSWER}: {text}"


def is_answer(move: str) -> bool:
    return _ANSWER.fullmatch(move) is not None


def logged_moves(changes: GameChanges, player: Player, moves: Sequence[str]) -> list[str]:
    """Turn a typed move, after any `undo`, into what the log holds. Raises a `Refusal`."""
    *undone, typed = moves
    if len(undone) > 1 or any(read_command(move) != UNDO for move in undone):
        raise Refusal(_("Send one answer, as one move."))
    if found := _ANSWER.fullmatch(typed):
        if not (text := passage(found[1], LONGEST_ANSWER)):
            raise Refusal(_("Write your answer first."))
        if _OWN_LINK.search(unquote("".join(text.split()))):
            raise Refusal(_("It holds a private link from our mail, which others would read."))
        return [*undone, f"{ANSWER} {changes.add_text(player.person_id or '', text)}"]
    # Anything else is left empty for the rules to refuse, so that nobody can send a hash.
    return [*undone, str(PASS) if tidy(typed) in ("pass", "pas") else read_command(typed) or ""]


def is_same_question(changes: GameChanges, seat: str, version: int) -> bool:
    """Whether the question that was open at this version still is. An answer replaces any other."""
    match = changes.match
    return match.rules.is_refereed and match.turn_began <= version <= match.version_for(seat)
