"""Hunch, as the engine asks for it."""

from collections.abc import Mapping

from app.engine.events import SeenEvent
from app.engine.moves import Move, Offer, tidy
from app.engine.options import Number, Options
from app.engine.phrase import Phrase, _
from app.engine.piles import Card
from app.engine.refusals import IllegalMove, UnreadableMove
from app.engine.rules import Rules, Viewpoint
from app.engine.scores import ScorePart
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.games.hunch.table import Table, TableView

DECK = "deck"
CARDS = list("123456789") * 8  # Enough for four players who swap in each of eight rounds.
AVERAGE = 5
PLAY, SWAP = Move("play"), Move("swap")
MOVES = {"play": PLAY, "speel": PLAY, "swap": SWAP, "ruil": SWAP}


class Hunch(Rules[Table, TableView]):
    name = "hunch"
    version = 1
    title = _("Hunch")
    player_counts = range(2, 5)
    options = (Number("length", _("Cards for each to play"), default=6, low=3, high=8),)
    example_moves = _("swap, play")

    def set_up(self, options: Options, step: Step) -> Table:
        step.shuffle(DECK, CARDS)
        hands = {seat: _deal(seat, step) for seat in step.turns.seats}
        return Table(options["length"], hands, dict.fromkeys(hands, ()))

    def start_turn(self, board: Table, step: Step) -> Table:
        if step.turns.round == board.rounds:
            step.call_last_round()
        return board

    def read_move(self, text: str) -> Move:
        if tidy(text) not in MOVES:
            raise UnreadableMove(_("A move is “play” or “swap”."))
        return MOVES[tidy(text)]

    def spell(self, move: Move) -> Phrase:
        return _("play") if move == PLAY else _("swap")

    def legal_moves(self, board: Table, seat: Seat) -> list[Move]:
        return [PLAY] if board.has_swapped else [PLAY, SWAP]

    def apply(self, board: Table, move: Move, step: Step) -> Table:
        seat, card = step.seat, board.hands[step.seat]
        if move == PLAY:
            step.tell("played", seat, card=card)
            step.end_turn()
            board = board._replace(played={**board.played, seat: (*board.played[seat], card)})
        elif board.has_swapped:
            raise IllegalMove(_("You can swap only once a turn."))
        else:
            step.tell("swapped", seat)
            board = board._replace(discards=(*board.discards, card))
        hands = {**board.hands, seat: _deal(seat, step)}
        return board._replace(hands=hands, has_swapped=move == SWAP)

    def score(self, board: Table, seat: Seat) -> list[ScorePart]:
        return [ScorePart(_("Cards played"), sum(map(int, board.played[seat])))]

    def fingerprint(self, board: Table) -> object:
        return [board.rounds, board.hands, board.played, board.discards, board.has_swapped]

    def view(self, board: Table, viewpoint: Viewpoint) -> TableView:
        hands = {seat: card for seat, card in board.hands.items() if viewpoint.sees_cards_of(seat)}
        return TableView(viewpoint.seat, hands, board.played, board.has_swapped)

    def cautious_move(self, view: TableView) -> Move:
        return PLAY

    def easy_moves(self, view: TableView, turns: Turns) -> list[Move]:
        is_low = int(view.hands[view.seat or ""]) < AVERAGE
        return [SWAP if is_low and not view.has_swapped else PLAY]

    def offers(self, view: TableView) -> list[Offer]:
        play = Offer(_("Play your card"), (str(PLAY),))
        return [play] if view.has_swapped else [play, Offer(_("Swap your card"), (str(SWAP),))]

    def describe(self, event: SeenEvent, names: Mapping[Seat, str]) -> Phrase:
        name, card = names[event.seat or ""], event.facts.get("card")
        if event.kind == "played":
            return _("{name} plays the {card}.", name=name, card=card)
        if event.kind == "swapped":
            return _("{name} swaps.", name=name)
        if card:
            return _("{name} is dealt the {card}.", name=name, card=card)
        return _("{name} is dealt a card.", name=name)


def _deal(seat: Seat, step: Step) -> Card:
    card = step.draw(DECK)
    step.tell("dealt", seat, secrets={"card": card})
    return card
