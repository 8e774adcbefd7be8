"""A game whose moves are calls on the `Step`, such as "skip B", to test its own order and dice."""

from app.engine.entries import LogEvent, Played
from app.engine.match import Match, replay
from app.engine.moves import Move
from app.engine.position import Setup
from app.engine.scores import ScorePart
from tests.engine.toy import Toy


class Marshal(Toy):
    """The board is every move made, with its seat. `at_start` has calls for a turn's start."""

    player_counts, own_order = range(2, 27), True

    def __init__(self, at_set_up=(), at_start=None, **declared):
        self.at_set_up, self.at_start = at_set_up, at_start or {}
        vars(self).update(declared)

    def set_up(self, options, step):
        for call in self.at_set_up:
            _call(step, self.read_move(call))
        return ()

    def start_turn(self, board, step):
        if call := self.at_start.get(step.turns.finished):
            _call(step, self.read_move(call))
        return board

    def read_move(self, text):
        verb, *details = text.split()
        return Move(verb, tuple(details))

    def apply(self, board, move, step):
        outcome = _call(step, move)
        step.tell(move.verb, step.seat, outcome=outcome)
        return (*board, f"{step.seat} {move}")

    def score(self, board, seat):
        return [ScorePart("Words", board.count(f"{seat} say"))]


def _call(step, move):
    if move.verb == "say":
        return None
    arguments = (int(each) if each.isdigit() else each for each in move.details)
    return getattr(step, move.verb)(*arguments)


def after(*entries, players=3, **declared):
    """A match after log events, and calls of the first awaited seat. "." ends its turn."""
    return then(Match.start(Setup(Marshal(**declared), players, {}, bytes(32))), *entries)


def then(match, *entries):
    for entry in entries:
        if isinstance(entry, str):
            entry = Played(match.turns.to_move, "end_turn" if entry == "." else entry)
        match = replay(match, [entry])
    return match


def coming(match, count):
    """The next turns if everyone just passes, such as "1A 1BC 2A": the round, and who plays."""
    turns = []
    while len(turns) < count and not match.turns.over:
        turns.append(f"{match.turns.round}{''.join(match.turns.awaited)}")
        match = then(match, *"." * len(match.turns.awaited))
    return " ".join(turns)


def resigned(seat):
    return LogEvent("resigned", seat)


def rewound(turns=1):
    return LogEvent("rewound", None, {"turns": turns})


def round_limit(rounds):
    return LogEvent("round_limit", None, {"rounds": rounds})
