"""The smallest game that uses the whole engine: say a word, draw a card or end the turn."""

from app.engine.entries import Played
from app.engine.match import Match, replay
from app.engine.moves import Move, tidy
from app.engine.phrase import _
from app.engine.position import Setup
from app.engine.refusals import UnreadableMove
from app.engine.rules import Rules
from app.engine.scores import ScorePart

VERBS = ("say", "draw", "end")


class Toy(Rules):
    """The board is every move made, with its seat."""

    name, version, title, player_counts, options = "toy", 1, _("Toy"), range(2, 5), ()

    def set_up(self, options, step):
        step.shuffle("deck", "abcdefgh")
        return ()

    def start_turn(self, board, step):
        return board

    def read_move(self, text):
        if tidy(text) not in VERBS:
            raise UnreadableMove(_("No such move."))
        return Move(tidy(text))

    def legal_moves(self, board, seat):
        return [Move(verb) for verb in VERBS]

    def apply(self, board, move, step):
        secrets = {"card": step.draw("deck")} if move.verb == "draw" else None
        step.tell(move.verb, step.seat, secrets=secrets)
        if move.verb == "end":
            step.end_turn()
        return (*board, f"{step.seat} {move}")

    def score(self, board, seat):
        return [ScorePart(_("Words"), board.count(f"{seat} say"))]

    def fingerprint(self, board):
        return board

    def view(self, board, viewpoint):
        return board

    def cautious_move(self, view):
        return Move("end" if view and view[-1].endswith("say") else "say")

    def offers(self, view):
        return []

    def describe(self, event, names):
        return _(event.kind)


def played(*entries, players=2, secret=bytes(32)):
    """A match after these entries: notes, or moves such as "A say"."""
    log = [Played(*entry.split()) if isinstance(entry, str) else entry for entry in entries]
    return replay(Match.start(Setup(Toy(), players, {}, secret)), log)
