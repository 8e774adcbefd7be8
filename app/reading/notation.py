"""Reading a text as a game's exact notation."""

from app.engine.moves import read_command, split_moves
from app.engine.phrase import Phrase
from app.engine.refusals import UnreadableMove
from app.engine.rules import AnyRules


def as_notation(text: str, rules: AnyRules) -> list[str]:
    """List the moves, or none if any part of the text is no move."""
    try:
        return _moves(text, rules)
    except UnreadableMove:
        return []


def objection(text: str, rules: AnyRules) -> Phrase | None:
    """What the game says against the text as notation."""
    try:
        _moves(text, rules)
    except UnreadableMove as refused:
        return refused.reason
    return None


def _moves(text: str, rules: AnyRules) -> list[str]:
    return [read_command(piece) or str(rules.read_move(piece)) for piece in split_moves(text)]
