"""Trying out a turn from a view, for the reader of plain words."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from app.engine.moves import Move
from app.engine.phrase import _
from app.engine.piles import UNSEEN, Card, UnseenPiles
from app.engine.refusals import IllegalMove
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.engine.vocabulary import Choice, Rehearsal, player
from app.games.dam.cards import (
    ANIMAL_CARDS,
    ANIMAL_TITLES,
    ANIMALS,
    BUILDINGS,
    material_of,
    score_of,
)
from app.games.dam.legality import legal_moves
from app.games.dam.moves import card_and_pairs
from app.games.dam.table import LEFT, RIGHT, Player, Table, without
from app.games.dam.turn import play
from app.games.dam.view import TableView, known_table


@dataclass(frozen=True)
class DamRehearsal(Rehearsal):
    table: Table
    seat: Seat
    has_ended: bool = False
    has_just_swapped: bool = False
    placed: tuple[tuple[Card, str], ...] = ()
    """The cards that the last move attached by itself or set aside, and where."""

    @classmethod
    def of(cls, view: TableView, seat: Seat) -> "DamRehearsal":
        table, _seat = known_table(replace(view, seat=seat))
        if next(each for each in view.players if each.seat == seat).hand is None:
            table = table.with_player(table.player(seat).holding(*ANIMAL_CARDS))
        return cls(table, seat)

    @property
    def outcome(self) -> Hashable:
        table = self.table
        return table.players, table.row, table.discards, table.actions, self.has_ended

    @property
    def is_over(self) -> bool:
        return self.has_ended

    def after(self, move: Move) -> "DamRehearsal":
        if self.has_ended:
            raise IllegalMove(_("Your turn is over."))
        # The row is not refilled, since nobody can name the card that comes.
        step = Step(Turns((self.seat,)), UnseenPiles.of({ANIMALS: self.table.closed, BUILDINGS: 0}))
        table = play(self._table_for(move), move, step)
        placed = tuple(
            (event.facts["card"], event.facts.get("side", "aside"))
            for event in step.events
            if event.kind in ("attached", "set_aside")
        )
        return DamRehearsal(
            table, self.seat, step.ends_turn, move.verb == "swap", placed[move.verb == "attach" :]
        )

    def choices(self, verb: str) -> list[Choice]:
        own = self.table.player(self.seat)
        if verb == "placed":
            return [Choice((), (side,), _around(own, card)) for card, side in self.placed]
        if self.has_ended:
            return []
        if verb == "buy":
            return list(self._purchases(own))
        moves = [move for move in legal_moves(self.table, self.seat) if move.verb == verb]
        return [self._choice(own, move) for move in moves]

    def _choice(self, own: Player, move: Move) -> Choice:
        match move:
            case Move("draw"):
                return Choice((move,), details={"card": 1, "animal": 1})
            case Move("take"):
                top = self.table.discards[-1]
                animals = ANIMAL_TITLES if top == UNSEEN else [top]
                details = {"card": 0, "animal": 0} | dict.fromkeys(animals, 1)
                return Choice((move,), details=details, is_guess=top == UNSEEN)
            case Move("swap", (seat,)):
                details = {"card": 0, own.swap_card: 0, self.table.player(seat).swap_card: 1}
                # To swap twice is legal, but the words mostly tell one swap twice.
                return Choice((move,), (player(seat),), details, cost=4 * self.has_just_swapped)
            case Move("attach", (card, side)):
                other_end = own.end_card(RIGHT if side == LEFT else LEFT)
                details = _around(own, card) | {own.end_card(side): 1}
                details |= {other_end: 0} if len(own.dam) == 1 else {}
                return Choice((move,), (side,), details)
        return Choice((move,))

    def _purchases(self, own: Player) -> Iterator[Choice]:
        """Each way to buy each card, also those that need luck with a card that was just drawn."""
        sure = legal_moves(self.table, self.seat)
        lucky = [move for table in self._lucky_tables() for move in legal_moves(table, self.seat)]
        moves = [move for move in dict.fromkeys([*sure, *lucky]) if move.verb == "buy"]
        cheapest: dict[Card, int] = {}
        for move in moves:
            card, pairs = card_and_pairs(move)
            least = cheapest.setdefault(card, pairs)
            details = {
                "card": 0,
                "animal": score_of(card) + pairs,
                material_of(card): score_of(card),
            }
            details |= Counter(own.price(card, pairs)) | Counter({"pair": pairs})
            cost = (pairs != least) * (1 if least else 1.25)
            yield Choice((move,), (card,), details, score_of(card), cost=cost)

    def _lucky_tables(self) -> list[Table]:
        """The table for each animal that a drawn card may turn out to be."""
        own = self.table.player(self.seat)
        if UNSEEN not in own.hand:
            return []
        known = own._replace(hand=without(own.hand, UNSEEN))
        return [self.table.with_player(known.holding(animal)) for animal in ANIMAL_TITLES]

    def _table_for(self, move: Move) -> Table:
        tables = [self.table, *self._lucky_tables()]
        return next((each for each in tables if move in legal_moves(each, self.seat)), self.table)


def _around(own: Player, card: Card) -> dict[str, int]:
    """The terms with which a player says where a card goes."""
    near = [term for each in own.dam for term in (each, material_of(each))]
    return dict.fromkeys([*near, "card"], 0) | {card: 1, material_of(card): 1}
