"""What a seat or a spectator sees."""

from dataclasses import dataclass

from app.engine.piles import Card
from app.engine.rules import Viewpoint
from app.engine.turns import Seat
from app.games.dam.cards import BUILDINGS
from app.games.dam.table import IDLE_ROUNDS, Player, Table


@dataclass(frozen=True)
class PlayerView:
    seat: Seat
    swap_card: Card
    hand_size: int
    hand: tuple[Card, ...] | None
    """The animals, or None if the viewer may not see them."""
    dam: tuple[Card, ...]
    """The dam's cards, from left to right."""
    aside: tuple[Card, ...]
    score: int


@dataclass(frozen=True)
class TableView:
    seat: Seat | None
    """Whose view this is."""
    actions_left: int | None
    """The actions that the seat on turn has left; None once the game is over."""
    attaching: bool
    """Whether the seat on turn must first choose how to attach a card."""
    bought: bool
    """Whether this turn has had a purchase."""
    row: tuple[Card, ...]
    building_pile: int
    animal_pile: int
    discards: tuple[Card, ...]
    """The discard pile, with its top card last."""
    idle_turns: int
    """Finished turns in a row without a purchase."""
    dry_turns: int
    """How many of the idle turns count towards a new deal."""
    players: tuple[PlayerView, ...]

    @property
    def own(self) -> PlayerView | None:
        return next((player for player in self.players if player.seat == self.seat), None)

    @property
    def players_from_viewer(self) -> tuple[PlayerView, ...]:
        """The players in turn order, starting with the viewer."""
        first = self.players.index(self.own) if self.own else 0
        return self.players[first:] + self.players[:first]

    @property
    def idle_turns_left(self) -> int:
        """How many more turns without a purchase end the game."""
        return IDLE_ROUNDS * len(self.players) - self.idle_turns

    @property
    def dry_turns_left(self) -> int:
        """How many more turns with no purchase and no animals left bring a new deal."""
        return len(self.players) - self.dry_turns


def view_of(table: Table, viewpoint: Viewpoint) -> TableView:
    to_move = viewpoint.turns.to_move
    return TableView(
        seat=viewpoint.seat,
        actions_left=table.actions if to_move else None,
        attaching=bool(to_move and table.player(to_move).attachments()),
        bought=table.bought,
        row=table.row,
        building_pile=viewpoint.pile_sizes[BUILDINGS],
        animal_pile=table.closed,
        discards=table.discards,
        idle_turns=table.idle_turns,
        dry_turns=table.dry_turns,
        players=tuple(_player_view(player, viewpoint) for player in table.players),
    )


def known_table(view: TableView) -> tuple[Table, Seat]:
    """Rebuild the table from a view, with hidden hands empty. Return it and the viewer's seat."""
    assert view.seat is not None, "a spectator has no moves"
    players = tuple(
        Player(each.seat, each.swap_card, each.hand or (), each.dam, each.aside)
        for each in view.players
    )
    table = Table(players, view.row, view.discards, view.animal_pile, view.actions_left or 0)
    return table, view.seat


def _player_view(player: Player, viewpoint: Viewpoint) -> PlayerView:
    return PlayerView(
        seat=player.seat,
        swap_card=player.swap_card,
        hand_size=len(player.hand),
        hand=player.hand if viewpoint.sees_cards_of(player.seat) else None,
        dam=player.dam,
        aside=player.aside,
        score=player.score,
    )
