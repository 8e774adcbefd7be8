"""Rulings on one seat. None is a quiet way to a hand or to someone's account."""

from datetime import timedelta

from app.engine.batch import play_batch
from app.engine.entries import NoteKind
from app.engine.moves import AUTO, read_command, split_moves
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.service import rates
from app.service.notices import mail_choices
from app.service.refusals import Conflict, FieldProblems, TooOften, has_resigned
from app.service.rulings.context import RulingContext, RulingRequest, ruling
from app.service.site import Site
from app.service.starting import lobby
from app.service.starting.new_games import Guest, check_guest
from app.service.table.play import MOST_MOVES_AT_ONCE
from app.service.writer.changes import GameChanges
from app.store import outbox, people
from app.store.entries import Author
from app.store.ids import new_id
from app.store.outbox import Kind
from app.store.seats import newly_seated

_NUDGES = rates.Rate("nudge", 3, timedelta(days=1))
_WITH_CARDS = (Kind.TURN, Kind.LAST_ROUND)


def nudge(site: Site, order: RulingRequest, seat: Seat) -> None:
    with ruling(site, order, "waiting", "playing") as context:
        changes, player = context.changes, context.person_at(seat)
        if player.state != "invited" and (seat != changes.game.to_move or player.level):
            raise Conflict(_("The game is not waiting for {name}.", name=player.name))
        if not rates.allows(site, changes.tx, _NUDGES, f"{order.game_id} {seat}"):
            raise TooOften(_("{name} has been nudged enough for today.", name=player.name))
        changes.tell(seat, Kind.NEWS, entry=context.record(NoteKind.NUDGED, seat))


def revoke_links(site: Site, order: RulingRequest, seat: Seat) -> None:
    """The seat's own address gets a new link."""
    with ruling(site, order, "waiting", "playing", "paused") as context:
        player = context.person_at(seat)
        context.changes.change_seat(seat, link_key=new_id())
        entry = context.record(NoteKind.LINKS_REVOKED, seat)
        # Who never came to the table has lost nothing, and may have asked for no mail.
        context.changes.tell(seat, Kind.NEWS, entry=entry, is_needed_now=player.is_used)


def correct_address(site: Site, order: RulingRequest, seat: Seat, typed_address: str) -> None:
    """Mend a typing error, or send again to the same address. It changes the seat, no person."""
    with ruling(site, order, "waiting", "playing", "paused") as context:
        changes, old = context.changes, context.person_at(seat)
        guest = _checked(context, seat, Guest(old.name, typed_address))
        if old.is_used or guest.email == order.master.email:
            raise Conflict(
                _("This is no longer a correction. Replace the player, which everyone is told.")
            )
        person = people.find_or_add(changes.tx, guest.email, guest.name)
        if person.id == old.person_id:
            entry = context.record(NoteKind.MAILED_AGAIN, seat)
        else:
            changes.change_seat(seat, person_id=person.id, link_key=new_id(), is_corrected=True)
            # Whoever reads the old mailbox, perhaps the game master, may have seen the hand.
            is_exposed = not old.is_corrected and bool(
                outbox.last_sent(changes.tx, order.game_id, old.person_id, _WITH_CARDS)
            )
            entry = context.record(NoteKind.ADDRESS_CORRECTED, seat, exposed=is_exposed)
            changes.tell_person(old.person_id, Kind.NEWS, entry=entry)
            for other in changes.players.keys() - {seat} if is_exposed else ():
                changes.tell(other, Kind.NEWS, entry=entry)
        changes.take_back_seat(seat, Author.MASTER)
        if old.state != "invited" and changes.game.status == "waiting":
            changes.tell(seat, Kind.NEWS, entry=entry)
        _welcome(changes, seat)


def replace_player(site: Site, order: RulingRequest, seat: Seat, guest: Guest) -> None:
    """By a person, by the computer or, before the start, by an open seat."""
    with ruling(site, order, "waiting", "playing", "paused") as context:
        changes, old = context.changes, context.player(seat)
        if seat in changes.match.turns.resigned:
            raise has_resigned()
        if guest.is_open:
            changes.require("waiting")
        guest = _checked(context, seat, guest)
        seated = newly_seated(
            name=guest.name,
            language=guest.language or changes.game.language,
            computer=guest.computer,
            state="open" if guest.is_open else "taken",
        )
        if guest.email:
            seated["person_id"] = people.find_or_add(changes.tx, guest.email, guest.name).id
            if changes.game.status == "waiting" and seated["person_id"] != order.master.id:
                seated["state"] = "invited"
        changes.change_seat(seat, **seated)
        changes.change(seconds_used={**changes.game.seconds_used, seat: 0})
        by = "open" if guest.is_open else "computer" if guest.computer else "person"
        entry = context.record(NoteKind.REPLACED, seat, old, by=by)
        for other in changes.players:
            if other != seat:
                changes.tell(other, Kind.NEWS, entry=entry)
        if old.person_id != seated["person_id"]:
            changes.tell_person(old.person_id, Kind.NEWS, entry=entry)
        _welcome(changes, seat)


def enter_moves(site: Site, order: RulingRequest, turn: int, typed: str) -> None:
    """Play what the seat on turn posted elsewhere. `turn` counts the turns finished before it.

    Why a move is illegal could name a hidden card, so only the fact is told, and logged.
    """
    with ruling(site, order, "playing") as context:
        changes = context.changes
        player = changes.on_turn
        if turn != changes.match.turns.finished:
            raise Conflict(_("The game has moved on since you last saw it, so nothing was played."))
        if not player.master_may_move:
            raise Conflict(_("{name} has not allowed you to enter moves.", name=player.name))
        moves = _readable(changes, typed)
        tried = play_batch(changes.match, player.seat, moves)
        if tried.entries:
            changes.change_seat(player.seat, missed=0)
            changes.tell(
                player.seat, Kind.NEWS, entry=context.record(NoteKind.MOVE_ENTERED, player.seat)
            )
            standing = play_batch(changes.match, player.seat, moves[: tried.accepted])
            changes.add_moves(standing, Author.MASTER)
        if tried.refusal:
            if not changes.match.turns.over:
                entry = context.record(NoteKind.MOVE_REFUSED, player.seat)
                changes.tell(player.seat, Kind.NEWS, entry=entry)
            raise Refusal(
                _(
                    "Move {number} was refused; the reason could give a card away. "
                    "Moves played: {count}.",
                    number=(tried.refused or 0) + 1,
                    count=tried.accepted,
                )
            )


def _readable(changes: GameChanges, typed: str) -> list[str]:
    moves, problems = split_moves(typed), FieldProblems()
    with problems.checking("moves"):
        if not 0 < len(moves) <= MOST_MOVES_AT_ONCE:
            raise Refusal(_("Give from 1 to {most} moves.", most=MOST_MOVES_AT_ONCE))
        for move in moves:
            if read_command(move) != AUTO:
                changes.match.rules.read_move(move)
    problems.raise_any()
    return moves


def _checked(context: RulingContext, seat: Seat, guest: Guest) -> Guest:
    players, problems = context.changes.players.values(), FieldProblems()
    others = [Guest(other.name, other.email or "") for other in players if other.seat != seat]
    guest = check_guest(guest, others, problems, "")
    problems.raise_any()
    mail_choices.require_invitable(
        context.site, context.changes.tx, context.order.master, guest.email, "email"
    )
    return guest


def _welcome(changes: GameChanges, seat: Seat) -> None:
    """Someone new has the seat, and gets the whole of a turn that is in progress."""
    if changes.game.status == "waiting":
        lobby.invite(changes, seat)
        lobby.start_if_complete(changes)
        return
    if seat == changes.game.to_move:
        changes.restart_turn()
    lobby.welcome(changes, seat)
