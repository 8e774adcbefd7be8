"""How long a game's log may get. No limit keeps a turn or a game from ending.

A game's rules bound the moves that stand. These limits bound the rest, which a replay pays for too.
"""

from collections.abc import Sequence

from app.engine.match import Match
from app.engine.moves import AUTO, UNDO, read_command
from app.engine.phrase import _
from app.engine.turns import Seat
from app.service.refusals import Conflict

MOST_ENTRIES_A_TURN = 2500
MOST_TAKEN_BACK = 5000
"""In a whole game: undone moves with their undos, and the entries of rewound turns."""


def require_room(match: Match, seat: Seat, moves: Sequence[str]) -> None:
    """Raise a `Conflict` unless the log has room for the seat's moves."""
    entered = match.version_for(seat) - match.turn_began
    if entered + len(moves) > MOST_ENTRIES_A_TURN and list(map(read_command, moves)) != [AUTO]:
        raise Conflict(
            _(
                "A turn has at most {most} moves, with those taken back. Finish it with “auto”.",
                most=MOST_ENTRIES_A_TURN,
            )
        )
    replaces_answer = match.rules.is_refereed and seat in match.turns.handed_in
    if replaces_answer or UNDO in map(read_command, moves):
        require_room_to_take_back(match, seat)


def require_room_to_take_back(match: Match, viewer: Seat | None = None) -> None:
    """Raise a `Conflict` if nothing more can be undone or rewound. It counts no hidden move."""
    if match.taken_back_for(viewer) >= MOST_TAKEN_BACK:
        raise Conflict(
            _(
                "This game has had {most} undos and moves taken back, so every move now stands. "
                "Nothing was changed.",
                most=MOST_TAKEN_BACK,
            )
        )
