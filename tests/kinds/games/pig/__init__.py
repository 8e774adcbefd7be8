"""Pig, a dice game without cards or secrets, in English only."""

from dataclasses import dataclass, replace

from app.game_kit import (
    IllegalMove,
    Move,
    Number,
    Offer,
    Rules,
    ScorePart,
    UnreadableMove,
    _,
    tidy,
)

ROLL, HOLD = Move("roll"), Move("hold")


@dataclass(frozen=True)
class Table:
    """Nothing is hidden, so the board is its own view."""

    target: int
    banked: dict
    at_stake: int = 0


class Pig(Rules):
    name, version, title = "pig", 1, _("Pig")
    player_counts = range(2, 27)
    options = (Number("target", _("Points to reach"), 20, 5, 100),)
    example_moves = _("roll, hold")
    languages = ("en",)
    has_cards, has_dice, has_secrets = False, True, False

    def set_up(self, options, step):
        return Table(options["target"], dict.fromkeys(step.turns.seats, 0))

    def read_move(self, text):
        if tidy(text) not in ("roll", "hold"):
            raise UnreadableMove(_("Say “roll” or “hold”."))
        return Move(tidy(text))

    def legal_moves(self, board, seat):
        return [ROLL, HOLD] if board.at_stake else [ROLL]

    def apply(self, board, move, step):
        if move == HOLD:
            return _hold(board, step)
        face = step.roll()
        step.tell("rolled", step.seat, face=face)
        if face == 1:
            step.end_turn()
        return replace(board, at_stake=0 if face == 1 else board.at_stake + face)

    def score(self, board, seat):
        return [ScorePart(_("Banked"), board.banked[seat])]

    def fingerprint(self, board):
        return [board.target, board.banked, board.at_stake]

    def view(self, board, viewpoint):
        return board

    def cautious_move(self, view):
        return HOLD if view.at_stake else ROLL

    def easy_moves(self, view, turns):
        return [HOLD if view.at_stake >= 15 else ROLL]

    def offers(self, view):
        roll = Offer(_("Roll the die"), ("roll",), is_final=True)
        hold = Offer(_("Bank {points}", points=view.at_stake), ("hold",), is_final=True)
        return [roll, hold] if view.at_stake else [roll]

    def describe(self, event, names):
        if event.kind == "held":
            return _("{name} banks {points}.", name=names[event.seat], **event.facts)
        return _("{name} rolls a {face}.", name=names[event.seat], **event.facts)


def _hold(board, step):
    if not board.at_stake:
        raise IllegalMove(_("Roll before you hold."))
    total = board.banked[step.seat] + board.at_stake
    step.tell("held", step.seat, points=board.at_stake)
    if total >= board.target:
        step.call_last_round()
    step.end_turn()
    return replace(board, banked={**board.banked, step.seat: total}, at_stake=0)
