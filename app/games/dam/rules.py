"""Dam's implementation of `Rules`."""

from app.engine.events import SeenTurn
from app.engine.moves import Move, Offer
from app.engine.options import Options
from app.engine.phrase import Phrase, _
from app.engine.rules import Rules, Thought, Viewpoint
from app.engine.scores import ScorePart
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.games.dam import cards
from app.games.dam.cautious import cautious_move
from app.games.dam.computer.easy import easy_move
from app.games.dam.computer.strong import strong_move
from app.games.dam.dealing import set_up
from app.games.dam.legality import legal_moves
from app.games.dam.marks import marks
from app.games.dam.notation import read_move, spell
from app.games.dam.offers import ask_before, offers
from app.games.dam.options import OPTIONS
from app.games.dam.planning import DamPlanner, idle_move
from app.games.dam.sale import row_cards
from app.games.dam.summary import summarise_for, summarise_turn
from app.games.dam.table import ACTIONS, WINNING_SCORE, Table
from app.games.dam.turn import play, start_turn
from app.games.dam.view import TableView, known_table, view_of
from app.games.dam.vocabulary import DamVocabulary
from app.games.dam.words import describe


class Dam(Rules[Table, TableView]):
    name = "dam"
    version = 1
    title = _("Dam")
    player_counts = range(2, 5)
    options = OPTIONS
    shows_between_turns = True
    example_moves = _("I draw a card and buy wood 3")
    vocabulary = DamVocabulary()
    card_events = frozenset(
        ["dealt", "drew", "bought", "refilled", "reshuffled", "discards_started"]
    )
    planner = DamPlanner()
    passing = _("When I cannot buy, draw or take, pass for me")

    read_move = staticmethod(read_move)
    spell = staticmethod(spell)
    offers = staticmethod(offers)
    summarise_for = staticmethod(summarise_for)
    describe = staticmethod(describe)

    # For the templates.
    cards = cards
    marks = staticmethod(marks)
    row_cards = staticmethod(row_cards)
    winning_score = WINNING_SCORE
    actions_per_turn = ACTIONS

    def set_up(self, options: Options, step: Step) -> Table:
        return set_up(options["scores"], step)

    def start_turn(self, board: Table, step: Step) -> Table:
        return start_turn(board, step)

    def legal_moves(self, board: Table, seat: Seat) -> list[Move]:
        return legal_moves(board, seat)

    def apply(self, board: Table, move: Move, step: Step) -> Table:
        return play(board, move, step)

    def score(self, board: Table, seat: Seat) -> list[ScorePart]:
        return [ScorePart(_("Points in the dam"), board.player(seat).score)]

    def fingerprint(self, board: Table) -> object:
        # Spelled out, so that a new field in the board changes no stored game's digest.
        return [
            [[each.swap_card, each.hand, each.dam, each.aside] for each in board.players],
            [board.row, board.discards],
            [board.actions, board.bought, board.idle_turns, board.dry_turns],
        ]

    def view(self, board: Table, viewpoint: Viewpoint) -> TableView:
        return view_of(board, viewpoint)

    def concealed(self, board: Table, viewer: Seat | None) -> object:
        """The table with a count in place of other hands."""
        players = [
            each if each.seat == viewer else (each._replace(hand=()), len(each.hand))
            for each in board.players
        ]
        return board._replace(players=()), players

    def cautious_move(self, view: TableView) -> Move:
        return cautious_move(*known_table(view))

    def idle_move(self, view: TableView) -> Move | None:
        return idle_move(*known_table(view))

    def easy_moves(self, view: TableView, turns: Turns) -> list[Move]:
        return [easy_move(*known_table(view))]

    def strong_moves(self, view: TableView, turns: Turns, thought: Thought) -> list[Move]:
        return [strong_move(view, turns, thought)]

    def ask_before(self, offer: Offer, view: TableView, turn: SeenTurn) -> Phrase | None:
        return ask_before(offer, view)

    def summarise_turn(self, turn: SeenTurn, reader: Seat | None) -> list[Phrase]:
        return summarise_turn(turn)
