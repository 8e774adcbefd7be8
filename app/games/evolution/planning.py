"""Planning a turn. The cards that its start brings are not known yet, so a plan keeps them."""

from collections.abc import Mapping

from app.engine.moves import Move
from app.engine.phrase import Phrase, _
from app.engine.piles import UNSEEN
from app.engine.planner import Planner
from app.engine.turns import Seat
from app.games.evolution.simulation import Trial
from app.games.evolution.table import Table
from app.games.evolution.view import TableView


class EvolutionPlanner(Planner[Table, TableView]):
    def board_for(self, view: TableView, *, is_started: bool) -> Table:
        table = Trial.of(view).table
        return table if is_started else table._replace(eating=False)

    def known_part(self, board: Table, seat: Seat) -> Table:
        own = board.player(seat)
        return board.with_player(own._replace(hand=tuple(c for c in own.hand if c != UNSEEN)))

    def named_by(self, move: Move, board: Table, seat: Seat) -> Mapping[str, Phrase]:
        return {
            " ".join([each.name, str(each.population), *sorted(each.traits)]): _(
                "{species} has another population or other traits now.", species=each.name
            )
            for each in filter(None, map(board.find, move.details))
        }
