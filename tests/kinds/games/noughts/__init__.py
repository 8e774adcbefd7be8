"""Noughts and crosses: two players, no scores, and a win or a draw."""

from dataclasses import dataclass

from app.game_kit import IllegalMove, Move, Offer, Rules, UnreadableMove, _, read_words

SQUARES = tuple("123456789")
LINES = ("123", "456", "789", "147", "258", "369", "159", "357")


@dataclass(frozen=True)
class View:
    seat: str | None
    marks: dict


class Noughts(Rules):
    """The board has the seat that marked each square."""

    name, version, title = "noughts", 1, _("Noughts and crosses")
    player_counts = range(2, 3)
    example_moves = _("mark 5")
    resigning = "ends_game"
    has_cards, has_secrets = False, False

    def set_up(self, options, step):
        return {}

    def read_move(self, text):
        match read_words(text, {"zet": "mark"}):
            case ["mark", square] if square in SQUARES:
                return Move("mark", (square,))
        raise UnreadableMove(_("Name a square from 1 to 9, as in “mark 5”."))

    def legal_moves(self, board, seat):
        return [Move("mark", (square,)) for square in _free(board)]

    def apply(self, board, move, step):
        [square] = move.details
        if square in board:
            raise IllegalMove(_("Square {square} is taken.", square=square))
        board = {**board, square: step.seat}
        step.tell("marked", step.seat, square=square)
        step.end_turn()
        if _has_line(board, step.seat) or not _free(board):
            step.end_game()
        return board

    def ranks(self, board, turns):
        return {seat: 1 if _has_line(board, seat) else 2 for seat in turns.seats}

    def fingerprint(self, board):
        return sorted(board.items())

    def view(self, board, viewpoint):
        return View(viewpoint.seat, board)

    def cautious_move(self, view):
        return self.legal_moves(view.marks, view.seat)[0]

    def easy_moves(self, view, turns):
        def merit(square):
            lines = {seat: _has_line({**view.marks, square: seat}, seat) for seat in turns.seats}
            return lines[view.seat], any(lines.values()), sum(square in line for line in LINES)

        return [Move("mark", (max(_free(view.marks), key=merit),))]

    def offers(self, view):
        return [
            Offer(_("Square {square}", square=square), (f"mark {square}",), is_final=True)
            for square in _free(view.marks)
        ]

    def describe(self, event, names):
        return _("{name} marks square {square}.", name=names[event.seat], **event.facts)


def _free(marks):
    return [square for square in SQUARES if square not in marks]


def _has_line(marks, seat):
    return any(all(marks.get(square) == seat for square in line) for line in LINES)
