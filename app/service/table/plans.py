"""Leaving a plan for the next turn. It changes nothing that anyone else can see."""

from collections.abc import Sequence

from app.engine.phrase import _
from app.engine.plans import PlanTrial, try_plan
from app.engine.seat_view import SeatView
from app.service.refusals import Conflict, has_resigned, no_seat, not_now
from app.service.site import Site
from app.service.table import suggestions
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor
from app.service.writer.changes import GameChanges
from app.service.writer.queue import write
from app.store.games import Game
from app.store.seats import Player


class TableChanged(Conflict):
    """Something that the plan names is no longer as its player saw it."""


def require_may_plan(game: Game, seat_view: SeatView, version: int | None = None) -> int:
    """Return the number of the turn that a plan made at `version` is for, or refuse it."""
    turns, seat = seat_view.turns, seat_view.seat
    if game.status not in ("playing", "paused"):
        raise not_now(game)
    if seat is None:
        raise no_seat()
    if seat in turns.resigned:
        raise has_resigned()
    if seat_view.rules.own_order:
        raise Conflict(_("This game decides the order of its turns, so they cannot be planned."))
    if version is not None and not seat_view.waits_from <= version <= seat_view.version:
        raise Conflict(
            _(
                "The turn that this plan was for has been played or taken back since, so the "
                "plan was not kept."
            )
        )
    if (turn := turns.next_turn_of(seat)) is None:
        raise Conflict(_("You have played your last turn."))
    return turn


def leave(
    site: Site,
    game_id: str,
    visitor: Visitor,
    moves: Sequence[str],
    version: int | None,
    basis_tag: str | None = None,
) -> None:
    """Keep moves for the visitor's next turn. Raises `BadPlan` or a `Conflict`.

    A page gives the `basis_tag` of the board that it showed, or "" if it has no board. Its plan is
    played at once if that turn has come.
    """

    def change(changes: GameChanges) -> None:
        player = changes.seat_of(visitor)
        seat_view = SeatView(changes.match, player.seat)
        turn = require_may_plan(changes.game, seat_view, version)
        if turn == changes.match.turns.finished and basis_tag is None:
            raise is_your_turn()
        if version is None and player.has_unseen_turn:
            raise Conflict(
                _(
                    "Your last turn has been played for you since you looked, so the plan was not "
                    "kept. Look at the game, and send it again if it is for the turn after."
                )
            )
        trial = try_plan(seat_view, moves)
        if basis_tag and basis_tag != tag_of(site, trial):
            raise TableChanged(_("The table has changed. Check your plan, and keep it again."))
        keep(changes, player, turn, trial.moves, trial.basis)

    write(site, game_id, change)


def keep(
    changes: GameChanges, player: Player, turn: int, moves: Sequence[str], basis: list[list[str]]
) -> None:
    """Keep a plan that has been tried, in a game that is being written already."""
    if turn == changes.match.turns.finished and changes.match.has_begun(player.seat):
        raise is_your_turn()
    player.plan = {"turn": turn, "moves": list(moves), "basis": basis} if moves else None


def drop(site: Site, game_id: str, visitor: Visitor, version: int | None = None) -> None:
    """Remove the plan. With a `version`, this is refused if the plan has been played since."""

    def change(changes: GameChanges) -> None:
        player = changes.seat_of(visitor)
        if version is not None and version < changes.match.waits_from(player.seat):
            raise Conflict(_("That plan is gone already: its turn has been played or taken back."))
        if player.planned_moves:
            player.plan = None

    write(site, game_id, change)


def offered(site: Site, seen: VisitorView, number: int) -> Sequence[str] | None:
    """The plan that the receipt with this number has offered, if it is for the turn to come."""
    with site.database.read() as tx:
        proposal = seen.player and suggestions.proposal_numbered(tx, seen.player, number)
    is_open = proposal and proposal.plan and proposal.version >= seen.seat_view.waits_from
    return proposal.plan if proposal and is_open else None


def tag_of(site: Site, trial: PlanTrial) -> str:
    """A name for what the trial's moves are about, from which that cannot be worked out."""
    return site.links.tag("plan", repr(trial.basis))


def is_your_turn() -> Conflict:
    return Conflict(_("Your turn has come, so there is nothing to plan."))
