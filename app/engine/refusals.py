"""The ways in which input is turned down. Each carries a reason that its sender may read."""

from app.engine.phrase import Phrase


class Refusal(Exception):
    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class UnreadableMove(Refusal):
    """The text is no move of this game."""


class IllegalMove(Refusal):
    """The move is understood, and the rules forbid it here."""


class BadSetup(Refusal):
    """The game cannot be played with these seats or options."""
