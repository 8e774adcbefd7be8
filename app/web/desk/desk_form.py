"""From a ruling's form to the ruling."""

import secrets
from contextlib import suppress
from datetime import datetime
from typing import assert_never
from zoneinfo import ZoneInfo

from app.deadlines import BadDeadline, read_deadline
from app.engine.phrase import _
from app.language import LANGUAGES, Voice
from app.service.refusals import FieldProblems
from app.service.rulings import on_seats, on_time
from app.service.rulings.context import RulingRequest
from app.service.rulings.desk import Desk
from app.service.site import Site
from app.service.starting.new_games import Guest
from app.store.desk import DeskSeat
from app.store.games import Game
from app.store.people import Person
from app.web.common.forms import Fields
from app.web.desk.desk_menu import Action

TIMED = (Action.DEADLINE, Action.PAUSE)


def new_form_id() -> Fields:
    return {"request": secrets.token_hex(8)}


def blank_form(desk: Desk, action: Action, chair: DeskSeat | None) -> Fields:
    game = desk.seen.game
    fields = {"turn": str(desk.seen.turns.finished), "language": game.language}
    if chair and action == Action.ADDRESS:
        fields["email"] = chair.email or ""
    if chair and action == Action.NUDGE:
        awaited = _("We are waiting for your move.")
        if chair.state == "invited":
            awaited = _("We are waiting for your answer.")
        # The players read it, whatever language the game master has chosen.
        fields["reason"] = Voice(game.language).say(awaited)
    return {**fields, **new_form_id()}


def echoed_moment(fields: Fields, game: Game, now: datetime) -> datetime | None:
    """The moment that was shown for what is typed, unless it has passed since."""
    if fields.get("echoed_for") == fields.get("when"):
        with suppress(BadDeadline):
            return read_deadline(fields.get("echoed_at", ""), ZoneInfo(game.timezone), now)
    return None


def with_echo(fields: Fields, game: Game, now: datetime) -> Fields:
    """Reading "in 2 hours" again after the confirmation would give another moment."""
    typed, problems = fields.get("when", ""), FieldProblems()
    with problems.checking("when"):
        moment = read_deadline(typed, ZoneInfo(game.timezone), now)
    problems.raise_any()
    return {**fields, "echoed_for": typed, "echoed_at": moment.isoformat(timespec="seconds")}


def order_of(site: Site, master: Person, game: Game, fields: Fields) -> RulingRequest:
    """Going back to a form and sending it with other answers is no double tap."""
    request = site.links.tag("ruling", repr(sorted(fields.items())))
    is_marked = "request" in fields
    return RulingRequest(game.id, master, fields.get("reason", ""), request if is_marked else None)


def carry_out(
    site: Site,
    order: RulingRequest,
    action: Action,
    seat: str,
    fields: Fields,
    moment: datetime | None,
) -> None:
    match action:
        case Action.DEADLINE | Action.NO_DEADLINE:
            on_time.move_deadline(site, order, moment)
        case Action.LAST_ROUND:
            on_time.call_last_round(site, order)
        case Action.PAUSE:
            assert moment is not None
            on_time.pause(site, order, moment)
        case Action.RESUME:
            on_time.resume(site, order)
        case Action.CANCEL:
            on_time.cancel(site, order)
        case Action.NUDGE:
            on_seats.nudge(site, order, seat)
        case Action.MOVE:
            on_seats.enter_moves(site, order, _turn(fields), fields.get("moves", ""))
        case Action.ADDRESS:
            on_seats.correct_address(site, order, seat, fields.get("email", ""))
        case Action.REVOKE:
            on_seats.revoke_links(site, order, seat)
        case Action.PERSON | Action.COMPUTER | Action.OPEN:
            on_seats.replace_player(site, order, seat, _substitute(action, fields))
        case _:
            assert_never(action)


def _turn(fields: Fields) -> int:
    try:
        return int(fields.get("turn", ""))
    except ValueError:
        return -1  # Refused like any other turn that is not in progress.


def _substitute(action: Action, fields: Fields) -> Guest:
    if action == Action.OPEN:
        return Guest(is_open=True)
    if action == Action.COMPUTER:
        return Guest(computer="strong" if fields.get("level") == "strong" else "easy")
    language = next((code for code in LANGUAGES if code == fields.get("language")), None)
    return Guest(fields.get("name", ""), fields.get("email", ""), language)
