"""Snowballs, a game that orders its own turns: whoever is thrown at reacts at once.

A volley makes all others react together. A duck costs a turn, three hits put a seat out, and the
fewest hits win.
"""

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
    read_words,
)

MOST_HITS = 3
REST, VOLLEY, DUCK, STAND = map(Move, ("rest", "volley", "duck", "stand"))
DUTCH = {"gooi": "throw", "salvo": "volley", "rust": "rest", "buk": "duck", "blijf": "stand"}


@dataclass(frozen=True)
class Field:
    rounds: int
    hits: dict
    playing: tuple
    under_fire: tuple = ()
    ducked: tuple = ()
    volleyed: tuple = ()


@dataclass(frozen=True)
class View:
    seat: str | None
    field: Field


class Snowballs(Rules):
    name, version, title = "snowballs", 1, _("Snowballs")
    player_counts = range(2, 27)
    options = (Number("rounds", _("Rounds of throwing"), 3, 1, 9),)
    example_moves = _("throw B")
    own_order, lowest_wins, resigning = True, True, "eliminates"
    last_round_rule = _("Snowballs that are in the air still land.")
    has_cards, has_secrets = False, False

    def set_up(self, options, step):
        return Field(options["rounds"], dict.fromkeys(step.turns.seats, 0), step.turns.seats)

    def start_turn(self, board, step):
        if step.turns.round >= board.rounds:
            step.call_last_round()
        return replace(board, playing=_playing(step))

    def read_move(self, text):
        match read_words(text, DUTCH):
            case ["throw", seat] if len(seat) == 1 and "a" <= seat <= "z":
                return Move("throw", (seat.upper(),))
            case ["rest" | "volley" | "duck" | "stand" as verb]:
                return Move(verb)
        raise UnreadableMove(_("Say “throw B”, “volley”, “rest”, “duck” or “stand”."))

    def legal_moves(self, board, seat):
        if seat in board.under_fire:
            return [STAND] if seat in board.ducked else [DUCK, STAND]
        throws = [Move("throw", (other,)) for other in board.playing if other != seat]
        return [REST, *throws] if seat in board.volleyed else [REST, VOLLEY, *throws]

    def apply(self, board, move, step):
        seat = step.seat
        if move not in self.legal_moves(board, seat):
            raise IllegalMove(_("The snow does not allow that now."))
        step.tell(move.verb, seat, at="".join(move.details))
        step.end_turn()
        if move in (DUCK, STAND):
            return _react(board, move, step)
        if move == REST:
            return board
        targets = move.details or tuple(other for other in board.playing if other != seat)
        step.add_turn(*targets)
        volleyed = (*board.volleyed, seat) if move == VOLLEY else board.volleyed
        return replace(board, under_fire=targets, volleyed=volleyed)

    def score(self, board, seat):
        return [ScorePart(_("Hits taken"), board.hits[seat])]

    def fingerprint(self, board):
        return list(vars(board).values())

    def view(self, board, viewpoint):
        return View(viewpoint.seat, board)

    def cautious_move(self, view):
        return self.legal_moves(view.field, view.seat)[0]

    def easy_moves(self, view, turns):
        moves = self.legal_moves(view.field, view.seat)
        return [moves[0] if DUCK in moves else VOLLEY if VOLLEY in moves else moves[-1]]

    def offers(self, view):
        moves = self.legal_moves(view.field, view.seat)
        is_alone = len(view.field.under_fire) < 2
        return [Offer(_label(move), (str(move),), is_final=is_alone) for move in moves]

    def describe(self, event, names):
        name = names[event.seat]
        if event.kind == "throw":
            return _("{name} throws at {other}.", name=name, other=names[event.facts["at"]])
        return {
            "rest": _("{name} rests.", name=name),
            "volley": _("{name} throws at everyone.", name=name),
            "duck": _("{name} ducks, and loses a turn.", name=name),
            "stand": _("{name} is hit.", name=name),
            "soaked": _("{name} is soaked, and goes home.", name=name),
        }[event.kind]


def _playing(step):
    return tuple(seat for seat in step.turns.seats if seat not in step.turns.out)


def _react(board, move, step):
    seat = step.seat
    board = replace(board, under_fire=tuple(s for s in board.under_fire if s != seat))
    if move == DUCK:
        step.skip(seat)
        return replace(board, ducked=(*board.ducked, seat))
    hits = {**board.hits, seat: board.hits[seat] + 1}
    if hits[seat] == MOST_HITS:
        step.tell("soaked", seat)
        step.eliminate(seat)
    if len(_playing(step)) < 2:
        step.end_game()
    return replace(board, hits=hits, playing=_playing(step))


def _label(move):
    if move.details:
        return _("Throw at {seat}", seat=move.details[0])
    labels = (_("Take a rest"), _("Throw at everyone"), _("Duck"), _("Take the hit"))
    return labels[(REST, VOLLEY, DUCK, STAND).index(move)]
