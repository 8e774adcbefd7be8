"""Evolution's implementation of `Rules`."""

from app.engine.moves import Move
from app.engine.options import Options
from app.engine.phrase import Phrase, _
from app.engine.rules import Rules, Thought, Viewpoint
from app.engine.scores import ScorePart
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.games.evolution.cards import TITLES, effects
from app.games.evolution.cautious import cautious_move
from app.games.evolution.computer.easy import easy_moves
from app.games.evolution.computer.strong import strong_moves
from app.games.evolution.deck import DECK
from app.games.evolution.gather import CARDS_A_TURN, gather
from app.games.evolution.legality import legal_moves, objections
from app.games.evolution.marks import marks
from app.games.evolution.notation import read_move, spell
from app.games.evolution.offers import ask_before, offers
from app.games.evolution.options import OPTIONS, PRESETS
from app.games.evolution.outlook import starving
from app.games.evolution.planning import EvolutionPlanner
from app.games.evolution.play import play
from app.games.evolution.simulation import Trial
from app.games.evolution.summary import summarise_for, summarise_turn
from app.games.evolution.table import Player, Table
from app.games.evolution.targets import able_hunters, targets
from app.games.evolution.view import TableView, view_of
from app.games.evolution.vocabulary import EvolutionVocabulary
from app.games.evolution.words import describe


class Evolution(Rules[Table, TableView]):
    name = "evolution"
    version = 1
    title = _("Evolution")
    player_counts = range(2, 6)
    options = OPTIONS
    presets = PRESETS
    shows_between_turns = True
    example_moves = _("Horns on A1, grow it with speed, done")
    vocabulary = EvolutionVocabulary()
    card_events = frozenset(["gathered", "drew", "evolved"])
    planner = EvolutionPlanner()

    read_move = staticmethod(read_move)
    spell = staticmethod(spell)
    offers = staticmethod(offers)
    ask_before = staticmethod(ask_before)
    summarise_turn = staticmethod(summarise_turn)
    summarise_for = staticmethod(summarise_for)
    describe = staticmethod(describe)

    # For the templates.
    card_titles = TITLES
    card_effects = staticmethod(effects)
    targets = staticmethod(targets)
    able_hunters = staticmethod(able_hunters)
    marks = staticmethod(marks)
    starving = staticmethod(starving)

    def set_up(self, options: Options, step: Step) -> Table:
        step.shuffle(DECK, [card for card, count in options["deck"].items() for _n in range(count)])
        players = tuple(Player(seat) for seat in step.turns.seats)
        return Table(players, options["longneck_food"], options["fat_store"])

    def start_turn(self, board: Table, step: Step) -> Table:
        return gather(board, step)

    def legal_moves(self, board: Table, seat: Seat) -> list[Move]:
        return legal_moves(board, seat)

    def apply(self, board: Table, move: Move, step: Step) -> Table:
        return play(board, move, step)

    def score(self, board: Table, seat: Seat) -> list[ScorePart]:
        player, species = board.player(seat), board.species_of(seat)
        return [
            ScorePart(_("Food eaten"), player.bag + sum(each.food for each in species)),
            ScorePart(_("Population"), sum(each.population for each in species)),
            ScorePart(_("Traits"), sum(len(each.traits) for each in species)),
            ScorePart(_("Cards kept in hand"), len(player.hand)),
        ]

    def fingerprint(self, board: Table) -> object:
        # Spelled out, so that a new field in the board changes no stored game's digest.
        return [
            [[each.hand, each.bag, each.born] for each in board.players],
            [
                [each.name, each.cards, each.traits, each.food, each.stored]
                for each in board.species
            ],
            [board.watering_hole, sorted(board.discards), board.eating],
            [board.longneck_food, board.fat_store],
        ]

    def view(self, board: Table, viewpoint: Viewpoint) -> TableView:
        return view_of(board, viewpoint)

    def concealed(self, board: Table, viewer: Seat | None) -> object:
        """The table with a count in place of other hands, face-down cards and the discards."""
        players = [
            each if each.seat == viewer else (each._replace(hand=()), len(each.hand))
            for each in board.players
        ]
        species = [(each._replace(cards=()), len(each.cards)) for each in board.species]
        rest = board._replace(players=(), species=(), discards=())
        return rest, players, species, len(board.discards)

    def cautious_move(self, view: TableView) -> Move:
        trial = Trial.of(view)
        return cautious_move(trial.table, trial.seat)

    def easy_moves(self, view: TableView, turns: Turns) -> list[Move]:
        return easy_moves(Trial.of(view))

    def strong_moves(self, view: TableView, turns: Turns, thought: Thought) -> list[Move]:
        return strong_moves(Trial.of(view), turns, thought)

    def objections(self, view: TableView) -> dict[str, Phrase]:
        """The reason for each move that the seat on turn may not play, for the board to show."""
        trial = Trial.of(view)
        return objections(trial.table, trial.seat)

    def turns_to_last_round(self, view: TableView) -> int:
        # Each turn takes a card for its new species too.
        return -(-view.deck // (CARDS_A_TURN + 1))
