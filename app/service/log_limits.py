"""How long a game's log may get. No limit keeps a turn or a game from ending.

A game's rules bound the moves that stand. These limits bound the rest, which a replay pays for too.
Each seat has its own allowance, and so have rewinds, so nobody can use up another's.
"""

from collections.abc import Sequence
from dataclasses import replace

from app.engine.match import Match
from app.engine.moves import AUTO, UNDO, read_command
from app.engine.phrase import Phrase, _
from app.engine.seat_view import SeatView
from app.engine.turns import Seat
from app.service.refusals import Conflict

MOST_ENTRIES_A_TURN = 2500
MOST_UNDOS = MOST_ENTRIES_A_TURN // 2
"""For one seat in a whole game: as many as fit in a turn."""
MOST_CHANGED_ANSWERS = 250
"""The same in a refereed game, which can have many more seats."""
MOST_CHANGES_TO_AN_ANSWER = 50
MOST_REWOUND = 2000
"""The entries of all rewound turns, without undos and undone moves. One rewind may go over it."""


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
    undos = max(list(map(read_command, moves)).count(UNDO), replaces_answer)
    if why := why_no_undo(SeatView(match, seat), seat, undos):
        raise Conflict(why)


def why_no_undo(table: SeatView, seat: Seat | None, count: int = 1) -> Phrase | None:
    """The limit that keeps a seat from that many more undos, as far as the viewer may know."""
    if not (seat and count):
        return None
    undos = table.undos_of(seat) + count
    if not table.rules.is_refereed:
        why = _("A player can undo at most {most} moves in a game.", most=MOST_UNDOS)
        return why if undos > MOST_UNDOS else None
    if undos > (most := MOST_CHANGED_ANSWERS):
        return _("A player can change an answer at most {most} times in a game.", most=most)
    in_closed_rounds = replace(table, seat=None).undos_of(seat)
    if undos - in_closed_rounds > (most := MOST_CHANGES_TO_AN_ANSWER):
        return _("An answer can be changed {most} times.", most=most)
    return None


def why_no_rewind(table: SeatView) -> Phrase | None:
    """The limit that keeps any more turns from being taken back, if it is reached."""
    if table.rewound_entries < MOST_REWOUND:
        return None
    return _(
        "Turns with {most} moves in all have been taken back in this game, "
        "so every turn now stands.",
        most=MOST_REWOUND,
    )
