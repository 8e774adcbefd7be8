"""The refereed game, as the engine asks for it."""

import re
from collections.abc import Mapping

from app.engine.entries import LogEvent
from app.engine.events import SeenEvent
from app.engine.moves import Move, Offer
from app.engine.options import Options
from app.engine.phrase import Phrase, _
from app.engine.refusals import UnreadableMove
from app.engine.rules import Rules, Viewpoint
from app.engine.scores import MOST_PLAYERS, ScorePart
from app.engine.step import Step
from app.engine.texts import TextHash
from app.engine.turns import Seat
from app.games.refereed import refereeing, words
from app.games.refereed.table import Table
from app.games.refereed.view import RefereedView, view_of

ANSWER = "answer"
PASS = Move("pass")


class Refereed(Rules[Table, RefereedView]):
    """A round is two turns: all seats answer at once, and then the game master scores and asks."""

    name = "refereed"
    version = 1
    title = _("Refereed game")
    player_counts = range(2, MOST_PLAYERS + 1)
    simultaneous = True
    own_order = True
    has_cards = False
    has_dice = True
    last_round_rule = _("After the deadline, no new question can be asked.")
    referee_events = frozenset(refereeing.ACTS)

    def set_up(self, options: Options, step: Step) -> Table:
        return Table()

    def start_turn(self, board: Table, step: Step) -> Table:
        if not step.turns.awaits_referee:
            step.tell(refereeing.ASKED, None, question=board.rounds[-1].question)
        return board

    def referee(self, board: Table, event: LogEvent, step: Step) -> Table:
        return refereeing.ACTS[event.kind](board, event, step)

    def read_move(self, text: str) -> Move:
        """Read a move as the log holds it: the service has put a hash in the answer's place."""
        if text == str(PASS):
            return PASS
        if found := re.fullmatch(rf"{ANSWER} ([0-9a-f]{{64}})", text):
            return Move(ANSWER, (found[1],))
        raise UnreadableMove(_("A move is “answer” followed by your answer, or “pass”."))

    def legal_moves(self, board: Table, seat: Seat) -> list[Move]:
        """The one move that can be listed. Any text is an answer too."""
        return [PASS]

    def apply(self, board: Table, move: Move, step: Step) -> Table:
        latest, answer = board.rounds[-1], TextHash(move.details[0]) if move.details else None
        if answer is None:
            step.tell(words.PASSED, step.seat)
        elif latest.is_private:
            step.tell(words.ANSWERED, step.seat)
        else:
            step.tell(words.ANSWERED, step.seat, answer=answer)
        step.end_turn()
        return board.with_latest(latest._replace(answers={**latest.answers, step.seat: answer}))

    def score(self, board: Table, seat: Seat) -> list[ScorePart]:
        points = (each.points[seat] for each in board.rounds if each.points)
        return [ScorePart(_("Points"), sum(points))]

    def fingerprint(self, board: Table) -> object:
        return board

    def view(self, board: Table, viewpoint: Viewpoint) -> RefereedView:
        return view_of(board, viewpoint)

    def cautious_move(self, view: RefereedView) -> Move:
        return PASS

    def offers(self, view: RefereedView) -> list[Offer]:
        return []

    def describe(self, event: SeenEvent, names: Mapping[Seat, str]) -> Phrase:
        return words.describe(event, names)
