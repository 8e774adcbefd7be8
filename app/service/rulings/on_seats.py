"""Rulings on one seat. None is a quiet way to a hand or to someone's account."""

from datetime import timedelta

from app.engine.batch import play_batch
from app.engine.entries import NoteKind
from app.engine.moves import AUTO, read_command, split_moves
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.engine.turns import Seat
from app.service import rates
from app.service.logbook.ledger import Ledger
from app.service.notices import mail_choices
from app.service.refusals import Conflict, FieldProblems, TooOften, has_resigned
from app.service.rulings.bench import Bench, Order, ruling
from app.service.site import Site
from app.service.starting import lobby
from app.service.starting.plans import Guest, check_guest
from app.service.table.play import MOST_MOVES_AT_ONCE
from app.store import outbox, people
from app.store.entries import Author
from app.store.ids import new_id
from app.store.outbox import Kind
from app.store.seats import newly_seated

_NUDGES = rates.Rate("nudge", 3, timedelta(days=1))
_WITH_CARDS = (Kind.TURN, Kind.LAST_ROUND)


def nudge(site: Site, order: Order, seat: Seat) -> None:
    with ruling(site, order, "waiting", "playing") as bench:
        ledger, player = bench.ledger, bench.person_at(seat)
        if player.state != "invited" and (seat != ledger.game.to_move or player.level):
            raise Conflict(_("The game is not waiting for {name}.", name=player.name))
        if not rates.allows(site, ledger.tx, _NUDGES, f"{order.game_id} {seat}"):
            raise TooOften(_("{name} has been nudged enough for today.", name=player.name))
        ledger.tell(seat, Kind.NEWS, entry=bench.record(NoteKind.NUDGED, seat))


def revoke_links(site: Site, order: Order, seat: Seat) -> None:
    """The seat's own address gets a new link."""
    with ruling(site, order, "waiting", "playing", "paused") as bench:
        player = bench.person_at(seat)
        bench.ledger.change_seat(seat, link_key=new_id())
        entry = bench.record(NoteKind.LINKS_REVOKED, seat)
        # Who never came to the table has lost nothing, and may have asked for no mail.
        bench.ledger.tell(seat, Kind.NEWS, entry=entry, is_needed_now=player.is_used)


def correct_address(site: Site, order: Order, seat: Seat, typed_address: str) -> None:
    """Mend a typing error, or send again to the same address. It changes the seat, no person."""
    with ruling(site, order, "waiting", "playing", "paused") as bench:
        ledger, old = bench.ledger, bench.person_at(seat)
        guest = _checked(bench, seat, Guest(old.name, typed_address))
        if old.is_used or guest.email == order.master.email:
            raise Conflict(
                _("This is no longer a correction. Replace the player, which everyone is told.")
            )
        person = people.find_or_add(ledger.tx, guest.email, guest.name)
        if person.id == old.person_id:
            entry = bench.record(NoteKind.MAILED_AGAIN, seat)
        else:
            ledger.change_seat(seat, person_id=person.id, link_key=new_id(), is_corrected=True)
            # Whoever reads the old mailbox, perhaps the game master, may have seen the hand.
            is_exposed = not old.is_corrected and bool(
                outbox.last_sent(ledger.tx, order.game_id, old.person_id, _WITH_CARDS)
            )
            entry = bench.record(NoteKind.ADDRESS_CORRECTED, seat, exposed=is_exposed)
            ledger.tell_person(old.person_id, Kind.NEWS, entry=entry)
            for other in ledger.players.keys() - {seat} if is_exposed else ():
                ledger.tell(other, Kind.NEWS, entry=entry)
        ledger.take_back_seat(seat, Author.MASTER)
        if old.state != "invited" and ledger.game.status == "waiting":
            ledger.tell(seat, Kind.NEWS, entry=entry)
        _welcome(ledger, seat)


def replace_player(site: Site, order: Order, seat: Seat, guest: Guest) -> None:
    """By a person, by the computer or, before the start, by an open seat."""
    with ruling(site, order, "waiting", "playing", "paused") as bench:
        ledger, old = bench.ledger, bench.player(seat)
        if seat in ledger.match.turns.resigned:
            raise has_resigned()
        if guest.is_open:
            ledger.require("waiting")
        guest = _checked(bench, seat, guest)
        seated = newly_seated(
            name=guest.name,
            language=guest.language or ledger.game.language,
            computer=guest.computer,
            state="open" if guest.is_open else "taken",
        )
        if guest.email:
            seated["person_id"] = people.find_or_add(ledger.tx, guest.email, guest.name).id
            if ledger.game.status == "waiting" and seated["person_id"] != order.master.id:
                seated["state"] = "invited"
        ledger.change_seat(seat, **seated)
        ledger.change(seconds_used={**ledger.game.seconds_used, seat: 0})
        by = "open" if guest.is_open else "computer" if guest.computer else "person"
        entry = bench.record(NoteKind.REPLACED, seat, old, by=by)
        for other in ledger.players:
            if other != seat:
                ledger.tell(other, Kind.NEWS, entry=entry)
        if old.person_id != seated["person_id"]:
            ledger.tell_person(old.person_id, Kind.NEWS, entry=entry)
        _welcome(ledger, seat)


def enter_moves(site: Site, order: Order, turn: int, typed: str) -> None:
    """Play what the seat on turn posted elsewhere. `turn` counts the turns finished before it.

    Why a move is illegal could name a hidden card, so only the fact is told, and logged.
    """
    with ruling(site, order, "playing") as bench:
        ledger = bench.ledger
        player = ledger.on_turn
        if turn != ledger.match.turns.finished:
            raise Conflict(_("The game has moved on since you last saw it, so nothing was played."))
        if not player.master_may_move:
            raise Conflict(_("{name} has not allowed you to enter moves.", name=player.name))
        moves = _readable(ledger, typed)
        tried = play_batch(ledger.match, player.seat, moves)
        if tried.entries:
            ledger.change_seat(player.seat, missed=0)
            ledger.tell(
                player.seat, Kind.NEWS, entry=bench.record(NoteKind.MOVE_ENTERED, player.seat)
            )
            standing = play_batch(ledger.match, player.seat, moves[: tried.accepted])
            ledger.add_moves(standing, Author.MASTER)
        if tried.refusal:
            if not ledger.match.turns.over:
                entry = bench.record(NoteKind.MOVE_REFUSED, player.seat)
                ledger.tell(player.seat, Kind.NEWS, entry=entry)
            raise Refusal(
                _(
                    "Move {number} was refused; the reason could give a card away. "
                    "Moves played: {count}.",
                    number=(tried.refused or 0) + 1,
                    count=tried.accepted,
                )
            )


def _readable(ledger: Ledger, typed: str) -> list[str]:
    moves, problems = split_moves(typed), FieldProblems()
    with problems.checking("moves"):
        if not 0 < len(moves) <= MOST_MOVES_AT_ONCE:
            raise Refusal(_("Give from 1 to {most} moves.", most=MOST_MOVES_AT_ONCE))
        for move in moves:
            if read_command(move) != AUTO:
                ledger.match.rules.read_move(move)
    problems.raise_any()
    return moves


def _checked(bench: Bench, seat: Seat, guest: Guest) -> Guest:
    players, problems = bench.ledger.players.values(), FieldProblems()
    others = [Guest(other.name, other.email or "") for other in players if other.seat != seat]
    guest = check_guest(guest, others, problems, "")
    problems.raise_any()
    mail_choices.require_invitable(
        bench.site, bench.ledger.tx, bench.order.master, guest.email, "email"
    )
    return guest


def _welcome(ledger: Ledger, seat: Seat) -> None:
    """Someone new has the seat, and gets the whole of a turn that is in progress."""
    if ledger.game.status == "waiting":
        lobby.invite(ledger, seat)
        lobby.start_if_complete(ledger)
        return
    if seat == ledger.game.to_move:
        ledger.restart_turn()
    lobby.welcome(ledger, seat)
