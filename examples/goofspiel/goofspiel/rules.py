"""The rules of Goofspiel, version 1."""

from collections.abc import Mapping
from zlib import crc32

from app import game_kit as kit
from app.game_kit import Move, Phrase, Seat, Step, _
from goofspiel.table import Round, Table, View

FILLER = {"bid", "bied", "play", "speel", "i", "ik", "a", "een", "the", "de", "my", "mijn"}


def bid(card: int) -> Move:
    return Move("bid", (str(card),))


class Goofspiel(kit.Rules[Table, View]):
    name = "goofspiel"
    version = 1
    title = _("Goofspiel")
    player_counts = range(2, 9)
    options = (kit.Number("cards", _("Highest card"), default=13, low=3, high=13),)
    example_moves = _("bid 7")
    simultaneous = True
    has_secrets = False  # The engine hides the pile and the sealed bids, and hands are public.

    def set_up(self, options: kit.Options, step: Step) -> Table:
        cards = range(1, options["cards"] + 1)
        step.shuffle("prizes", map(str, cards))
        return Table(cards, prize=None, bids={})

    def start_turn(self, board: Table, step: Step) -> Table:
        prize = int(step.draw("prizes"))
        step.tell("prize", None, prize=prize)
        return board._replace(prize=prize)

    def read_move(self, text: str) -> Move:
        match [word for word in kit.read_words(text, {}) if word not in FILLER]:
            case [card] if card.isdecimal() and len(card) <= 2:
                return bid(int(card))
        raise kit.UnreadableMove(_("Name one card, as in “bid 7”."))

    def spell(self, move: Move) -> Phrase:
        return _("bid {card}", card=move.details[0])

    def legal_moves(self, board: Table, seat: Seat) -> list[Move]:
        return [bid(card) for card in board.hand(seat)]

    def apply(self, board: Table, move: Move, step: Step) -> Table:
        card, hand = int(move.details[0]), board.hand(step.seat)
        if card not in hand:
            raise kit.IllegalMove(_("You have no {card}. You hold {hand}.", card=card, hand=hand))
        step.tell("bid", step.seat, card=card, prize=board.prize)
        step.end_turn()
        board = board._replace(bids={**board.bids, step.seat: card})
        if len(board.bids) < len(step.turns.seats):
            return board
        board = self.settle(board, step)
        if step.cards_left("prizes") == 1 and not step.turns.last_round:
            last_cards = {seat: board.hand(seat)[0] for seat in step.turns.seats}
            board = board._replace(prize=int(step.draw("prizes")), bids=last_cards)
            step.tell("last_prize", None, prize=board.prize)
            board = self.settle(board, step)
            step.end_game()
        return board

    def settle(self, board: Table, step: Step) -> Table:
        assert board.prize
        best = max(board.bids.values())
        highest = [seat for seat, card in board.bids.items() if card == best]
        winner = None if highest[1:] else highest[0]
        step.tell("won" if winner else "tied", winner, prize=board.prize, card=best)
        return Table(board.cards, None, {}, (*board.rounds, Round(board.prize, board.bids, winner)))

    def score(self, board: Table, seat: Seat) -> list[kit.ScorePart]:
        won = sum(each.prize for each in board.rounds if each.winner == seat)
        return [kit.ScorePart(_("Prizes"), won)]

    def fingerprint(self, board: Table) -> object:
        rounds = [[str(r.prize), sorted(r.bids.items()), r.winner] for r in board.rounds]
        return [len(board.cards), str(board.prize or ""), sorted(board.bids.items()), rounds]

    def view(self, board: Table, viewpoint: kit.Viewpoint) -> View:
        seat, to_come = viewpoint.seat, board.prizes_to_come()
        hands = {each: board.hand(each) for each in viewpoint.turns.seats}
        own_bid = board.bids.get(seat or "")
        return View(seat, len(board.cards), board.prize, to_come, hands, own_bid, board.rounds)

    def offers(self, view: View) -> list[kit.Offer]:
        labels = {card: _("Bid {card}", card=card) for card in view.hand}
        return [kit.Offer(labels[card], (str(bid(card)),), on_board=True) for card in view.hand]

    def describe(self, event: kit.SeenEvent, names: Mapping[Seat, str]) -> Phrase:
        gaps = {**event.facts, "name": names.get(event.seat or "")}
        return {
            "prize": _("The prize is {prize}.", **gaps),
            "last_prize": _("The last prize is {prize}, and all bid their last card.", **gaps),
            "bid": _("{name} bids {card}.", **gaps),
            "won": _("{name} wins prize {prize} with a bid of {card}.", **gaps),
            "tied": _("The highest bid, {card}, is shared: nobody wins prize {prize}.", **gaps),
        }[event.kind]

    def summarise_turn(self, turn: kit.SeenTurn, reader: Seat | None) -> list[Phrase]:
        bids, won = turn.facts_of("bid"), turn.facts_of("won")
        lost = [_("offered {card} for prize {prize}", **each) for each in bids if each not in won]
        return lost + [_("won prize {prize} with {card}", **facts) for facts in won]

    def turns_to_last_round(self, view: View) -> int:
        return max(len(view.prizes_to_come) - 1, 0)

    def cautious_move(self, view: View) -> Move:
        return bid(view.hand[0])

    def easy_moves(self, view: View, turns: kit.Turns) -> list[Move]:
        # Seats must differ, or computers would always tie.
        return [bid(view.card_near_prize(crc32(f"{view.seat}{view.hands}".encode()) % 4 - 1))]

    def strong_moves(self, view: View, turns: kit.Turns, thought: kit.Thought) -> list[Move]:
        # It saves its cards on small prizes, and nobody can work out its bid.
        is_small = 3 * (view.prize or 0) <= view.cards
        return [
            bid(view.card_near_prize(-view.cards if is_small else thought.chance.randint(0, 2)))
        ]
