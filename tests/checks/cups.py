"""Cups, a correct game with every kind of secret, and with things that only look like leaks.

Each seat has a hidden die and a hidden card, and picks a side in secret. A round's end shows the
dice and sides in an event alone. Each turn also rolls and burns in public, which leaves no trace.
"""

from dataclasses import dataclass, replace

from app.game_kit import IllegalMove, Move, Offer, Rules, ScorePart, UnreadableMove, _, read_words

SIDES = ("odd", "even")
FILES = {
    "templates/mail.txt": "{{ names.A }}: {{ view.dice }} {{ view.cards }} {{ view.sides }}\n",
    "templates/rules.en.html": "<p>Pick a side.</p>",
}


@dataclass(frozen=True)
class Table:
    dice: dict
    cards: dict
    sides: dict
    points: dict


class Cups(Rules):
    name, version, title = "cups", 1, _("Cups")
    player_counts, languages, has_dice = range(3, 4), ("en",), True

    def set_up(self, options, step):
        step.shuffle("deck", "ABCDEF" * 4)  # Named like the seats.
        cards = {seat: step.draw("deck") for seat in step.turns.seats}
        return Table(_rolled(step), cards, {}, dict.fromkeys(cards, 0))

    def start_turn(self, board, step):
        step.tell("omen", None, face=step.roll(), card=step.draw("deck"))
        if step.turns.round == 3:
            step.call_last_round()
        return board

    def read_move(self, text):
        match read_words(text, {}):
            case ["pick", side] if side in SIDES:
                return Move("pick", (side,))
        raise UnreadableMove(_("Pick odd or even."))

    def legal_moves(self, board, seat):
        return [Move("pick", (side,)) for side in SIDES]

    def apply(self, board, move, step):
        if move.details[0] not in SIDES:
            raise IllegalMove(_("Pick odd or even."))
        step.tell("picked", step.seat, secrets={"side": move.details[0]})
        step.end_turn()
        sides = {**board.sides, step.seat: move.details[0]}
        if len(sides) < len(board.dice):
            return replace(board, sides=sides)
        step.tell("shown", None, dice=board.dice, sides=sides)
        right = SIDES[1 - sum(board.dice.values()) % 2]
        points = {seat: board.points[seat] + (sides[seat] == right) for seat in sides}
        return Table(_rolled(step), board.cards, {}, points)

    def score(self, board, seat):
        return [ScorePart(_("Points"), board.points[seat])]

    def fingerprint(self, board):
        return [board.dice, board.cards, board.sides, board.points]

    def view(self, board, viewpoint):
        def own(by_seat):
            return {seat: each for seat, each in by_seat.items() if viewpoint.sees_cards_of(seat)}

        return Table(own(board.dice), own(board.cards), own(board.sides), board.points)

    def concealed(self, board, viewer):
        own = [each.get(viewer) for each in (board.dice, board.cards, board.sides)]
        return own, list(board.sides), board.points

    def cautious_move(self, view):
        return Move("pick", ("odd",))

    def easy_moves(self, view, turns):
        return [Move("pick", ("even",))]  # No better: it is all luck.

    def offers(self, view):
        return [Offer(_("Pick {side}", side=side), (f"pick {side}",)) for side in SIDES]

    def describe(self, event, names):
        if event.kind == "picked":
            return _("{name} picks.", name=names[event.seat])
        return _("None hides {facts}.", facts=[str(each) for each in event.facts.values()])


def _rolled(step):
    return {seat: step.roll() for seat in step.turns.seats}
