"""The check that a fingerprint leaves out nothing on which play depends."""

from collections.abc import Callable
from typing import Any

from app.checks.board_parts import PartPath, parts_of, with_part
from app.checks.check import Failed, check
from app.checks.subject import Subject
from app.engine.position import Position

_TRIES_A_GAME = 12


@check("Its fingerprint covers the whole board")
def whole_fingerprint(game: Subject) -> str | None:
    game.require_listed_moves()
    if not (left_out := _left_out(game)):
        return None
    # A part may follow from the rest. Two real boards that differ only in it prove otherwise.
    seen: dict[object, Any] = {}
    for moment in (each for playout in game.playouts for each in playout.moments):
        position = game.at(moment).match.position
        rest = repr((game.rules.fingerprint(position.board), position.turns.round))
        for name, path, value in parts_of(position.board):
            key = (rest, position.turns.awaited, *position.piles.sizes().values(), path)
            if name in left_out and seen.setdefault(key, value) != value:
                raise Failed(
                    f"`fingerprint` leaves out `{name}`, on which the game depends. A stored game "
                    "that went wrong there would not be noticed."
                )
    names = ", ".join(f"`{name}`" for name in left_out)
    return f"it leaves out {names}, which is right only if that follows from the rest"


def _left_out(game: Subject) -> list[str]:
    """Name the parts that change play but not the fingerprint, if taken from another board."""
    covered: set[str] = set()
    suspects: dict[str, None] = {}
    for table in game.tables:
        alike = [each for each in game.playouts if each.case.players == table.case.players]
        moments = list(game.sample(_TRIES_A_GAME, alike))
        donors = [*moments[1:], *moments[:1], *reversed(moments)]
        for moment, donor in zip(moments * 2, donors, strict=True):
            position = game.at(moment).match.position
            others: dict[PartPath, Any] = {
                path: value for _name, path, value in parts_of(donor.match.position.board)
            }
            for name, path, value in parts_of(position.board):
                if name in covered or others.get(path, value) == value:
                    continue
                mixed = position._replace(board=with_part(position.board, path, others[path]))
                if _asked(Position.digest, mixed) != position.digest():
                    covered.add(name)
                elif name not in suspects and _asked(_play, mixed) not in (None, _play(position)):
                    suspects[name] = None
    return [name for name in suspects if name not in covered]


def _play(position: Position) -> object:
    """The scores, the legal moves, and what a few of those lead to."""
    seat, moves = position.turns.awaited[0], position.legal_moves()
    outcomes = [
        position.play_apart(seat, move) if position.turns.is_at_once else position.play(move)
        for move in (*moves[:2], *moves[-1:])
    ]
    return position.scores(), list(moves), [(o.position.digest(), o.seals) for o in outcomes]


def _asked(question: Callable[[Position], object], position: Position) -> object:
    try:
        return question(position)
    except Exception:  # A mixed board need not make sense.
        return None
