"""Turns that are played without their player: a plan, and passing when there is nothing to do."""

from collections.abc import Iterable, Mapping

from app.engine.moves import Move
from app.engine.phrase import Phrase, _
from app.engine.piles import UNSEEN, Card
from app.engine.planner import Planner
from app.engine.turns import Seat
from app.games.dam.legality import legal_moves
from app.games.dam.moves import END, card_and_pairs
from app.games.dam.table import Player, Table
from app.games.dam.view import TableView, known_table


class DamPlanner(Planner[Table, TableView]):
    def board_for(self, view: TableView, *, is_started: bool) -> Table:
        # With no count of dry turns there is no new deal: the turns in between decide on that.
        table, seat = known_table(view)
        for other in (each for each in view.players if each.seat != seat):
            table = table.with_player(table.player(other.seat).holding(*[UNSEEN] * other.hand_size))
        return table._replace(idle_turns=view.idle_turns)

    def known_part(self, board: Table, seat: Seat) -> Table:
        own = board.player(seat)
        board = board.with_player(own._replace(hand=_known(own.hand)))
        return board._replace(row=_known(board.row), discards=_known(board.discards))

    def named_by(self, move: Move, board: Table, seat: Seat) -> Mapping[str, Phrase]:
        own = board.player(seat)
        given = {f"gives {own.swap_card}": _("You have another swap card now.")}
        match move:
            case Move("take"):
                return {board.discards[-1]: _("Another animal is on top of the discard pile.")}
            case Move("swap", (other,)):
                changed = _("Seat {seat} has another swap card now.", seat=other)
                return {board.player(other).swap_card: changed, **given}
            case Move("buy") if card_and_pairs(move)[1]:
                return given
        return {}


def idle_move(table: Table, seat: Seat) -> Move | None:
    """Pass if the player cannot draw, take or buy, not even after a swap."""
    own = table.player(seat)
    if any(move.verb not in ("swap", "end") for move in legal_moves(table, seat)):
        return None
    swapped = (own._replace(swap_card=other.swap_card) for other in table.players)
    return None if any(_can_buy(each, table.row) for each in swapped) else END


def _can_buy(player: Player, row: Iterable[Card]) -> bool:
    return any(player.ways_to_pay(card) for card in row)


def _known(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card != UNSEEN)
