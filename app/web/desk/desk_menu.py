"""Which rulings the desk offers just now. The service has the last word on each."""

from enum import StrEnum

from app.engine.phrase import Phrase, _
from app.service.rulings.desk import Desk
from app.store.desk import DeskSeat
from app.store.games import ENDED


class Action(StrEnum):
    DEADLINE = "deadline"
    NO_DEADLINE = "no-deadline"
    LAST_ROUND = "last-round"
    PAUSE = "pause"
    RESUME = "resume"
    CANCEL = "cancel"

    NUDGE = "nudge"
    MOVE = "move"
    ADDRESS = "address"
    REVOKE = "revoke"
    PERSON = "person"
    COMPUTER = "computer"
    OPEN = "open"


ON_A_SEAT = frozenset(
    map(Action, ("nudge", "move", "address", "revoke", "person", "computer", "open"))
)

# A phrase says why a ruling that one would expect here is not possible.
Menu = dict[Action, Phrase | None]


def game_menu(desk: Desk) -> Menu:
    game, has_rounds_to_come = desk.seen.game, not desk.seen.turns.last_round
    if game.status in ENDED:
        return {}
    has_started = game.status != "waiting"
    applies = {
        Action.RESUME: game.status == "paused",
        Action.PAUSE: has_started,
        Action.DEADLINE: has_rounds_to_come,
        Action.NO_DEADLINE: has_rounds_to_come and game.deadline is not None,
        Action.LAST_ROUND: has_rounds_to_come and has_started,
        Action.CANCEL: True,
    }
    return {action: None for action in applies if applies[action]}


def seat_menu(desk: Desk, chair: DeskSeat) -> Menu:
    game, has_person = desk.seen.game, chair.person_id is not None
    if game.status in ENDED:
        return {}
    if chair.has_resigned:
        return {Action.REVOKE: None}
    is_on_turn = has_person and game.status == "playing" and game.to_move == chair.seat
    applies = {
        Action.NUDGE: chair.state == "invited" or (is_on_turn and not chair.stand_in),
        Action.MOVE: is_on_turn,
        Action.ADDRESS: has_person,
        Action.REVOKE: has_person,
        Action.PERSON: True,
        Action.COMPUTER: chair.computer is None,
        Action.OPEN: game.status == "waiting" and chair.state != "open",
    }
    obstacles = {Action.MOVE: _against_moving(chair), Action.ADDRESS: _against_correcting(chair)}
    return {action: obstacles.get(action) for action in applies if applies[action]}


def _against_moving(chair: DeskSeat) -> Phrase | None:
    if chair.stand_in:
        return _("No move can be entered while the computer stands in.")
    if not chair.master_may_move:
        return _("{name} has not allowed you to enter moves.", name=chair.name)
    return None


def _against_correcting(chair: DeskSeat) -> Phrase | None:
    if not chair.is_used:
        return None
    return _("The link has been used, so the address can no longer be corrected.")
