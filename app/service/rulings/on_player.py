"""Rulings for the player of one seat. None is a quiet way to a hand or to someone's account."""

from datetime import timedelta
from typing import Annotated, NoReturn

from app.engine import entries
from app.engine.batch import play_batch
from app.engine.moves import AUTO, UNDO, read_command, split_moves
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.fields import Hidden, Moves
from app.language import Voice
from app.service import log_events, rates
from app.service.log_limits import why_no_undo
from app.service.notices import game_mails
from app.service.refusals import Conflict, PartlyDone, TooOften, about_field
from app.service.rulings.ruling import (
    Obstacle,
    Ruling,
    RulingContext,
    Situation,
    ruling,
    ruling_event,
)
from app.service.table.play import MOST_MOVES_AT_ONCE
from app.store.entries import Author, StoredEntry
from app.store.ids import new_id

NUDGED = ruling_event("nudged", _("{name} was nudged by {master}."))
MOVE_ENTERED = ruling_event(entries.MOVE_ENTERED, _("A move for {name} was entered by {master}."))
MOVE_REFUSED = ruling_event(
    "move_refused", _("A move that {master} entered for {name} was refused.")
)
LINKS_REVOKED = ruling_event(
    log_events.LINKS_REVOKED, _("The old links of seat {seat} were revoked by {master}.")
)
_NUDGES = rates.Rate("nudge", 3, timedelta(days=1))


class ForAPerson(Ruling):
    """A ruling for a seat that a person has."""

    is_on_seat = True
    tells = "That player"

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.player.person is None:
            raise Conflict(_("Nobody gets mail for seat {seat}.", seat=now.seat))


@ruling("nudge")
class Nudge(ForAPerson):
    title = _("Send a nudge")
    explanation = _("The player gets a mail with your reason and a link to the game.")
    statuses = ("waiting", "playing")

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.player.state != "invited" and (not _is_on_turn(now) or now.player.level):
            raise not_awaited(now)

    @classmethod
    def prefilled(cls, now: Situation) -> dict[str, str]:
        awaited = _("We are waiting for your move.")
        if now.player.state == "invited":
            awaited = _("We are waiting for your answer.")
        # The players read it, whatever language the game master has chosen.
        return {"reason": Voice(now.game.language).say(awaited)}

    def carry_out(self, context: RulingContext) -> None:
        changes = context.changes
        if not rates.allows(context.site, changes.tx, _NUDGES, f"{changes.game.id} {self.seat}"):
            name = changes.players[self.seat].name
            raise TooOften(_("{name} has been nudged enough for today.", name=name))
        context.tell(context.record(NUDGED, self.seat), self.seat)


@ruling("move")
class EnterMoves(ForAPerson):
    title = _("Enter a move")
    explanation = _(
        "Play what the player posted elsewhere. You see nothing hidden, and are not told why a "
        "move is refused."
    )
    statuses = ("playing",)
    is_final = True
    moves: Annotated[
        str,
        Moves(
            _("The player’s moves"),
            _("Paste the player’s words, in English or Dutch. You first see how they are read."),
        ),
    ]
    round: Annotated[int, Hidden(_("The round that the moves are for"))]
    version: Annotated[int | None, Hidden(_("The version of the state that they are for"))] = None
    were_words: bool = False
    """Words were read for the start of the turn, and may mean something else further on."""

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.table.rules.is_refereed:
            raise Conflict(
                _("An answer is sealed from the game master, so only its player can give it.")
            )
        if not _is_on_turn(now) or now.seat in now.turns.resigned:
            raise not_awaited(now)
        if now.player.stand_in:
            raise Obstacle(_("No move can be entered while the computer stands in."))
        if not now.player.master_may_move:
            raise Obstacle(_("{name} has not allowed you to enter moves.", name=now.player.name))

    @classmethod
    def prefilled(cls, now: Situation) -> dict[str, str]:
        return {"round": str(now.turns.round), "version": str(now.table.version)}

    def carry_out(self, context: RulingContext) -> None:
        changes, seat = context.changes, self.seat
        match = changes.match
        # Where the game orders the turns, a seat can have several in one round.
        since = match.turn_began if match.rules.own_order else match.last_rewind
        is_stale = isinstance(self.version, int) and self.version < since
        # A form from an earlier release sends no round.
        if is_stale or self.round not in (None, match.turns.round):
            raise Conflict(_("The game has moved on since you last saw it, so nothing was played."))
        moves = self._readable(context)
        if self.were_words and changes.match.draft_of(seat).moves:
            # Like any refusal, so that it does not show that the player has begun.
            self._refuse(context, index=0, played=0)
        undos = list(map(read_command, moves)).count(UNDO)
        if why := why_no_undo(context.situation.table, seat, undos):
            raise Conflict(why)
        tried = play_batch(changes.match, seat, moves)
        if tried.entries:
            changes.players[seat].missed = 0
            context.tell(context.record(MOVE_ENTERED, seat), seat)
            changes.add_moves(
                play_batch(changes.match, seat, moves[: tried.accepted]), Author.MASTER
            )
        if tried.refusal:
            self._refuse(context, index=tried.refused or 0, played=tried.accepted)

    def _refuse(self, context: RulingContext, *, index: int, played: int) -> NoReturn:
        """Log a refused move and tell the player. The game master is not told why."""
        if not context.changes.match.turns.over:
            context.tell(context.record(MOVE_REFUSED, self.seat, played=played), self.seat)
        why = _(
            "Move {number} was refused; the reason could give a secret away. "
            "Moves played: {count}.",
            number=index + 1,
            count=played,
        )
        raise PartlyDone(why, self._left(played))

    def repeat(self, earlier: StoredEntry) -> None:
        if earlier.event == MOVE_REFUSED and earlier.facts:
            played = earlier.facts["played"]
            why = _(
                "You sent this before, and a move was refused. Moves played: {count}.", count=played
            )
            raise PartlyDone(why, self._left(played))

    def _left(self, played: int) -> dict[str, str]:
        """What the form keeps after a refusal. Words of which nothing was played stay as typed."""
        rest = "\n".join(split_moves(self.moves)[played:])
        return {} if self.were_words and not played else {"moves": rest}

    def _readable(self, context: RulingContext) -> list[str]:
        moves = split_moves(self.moves)
        with about_field("moves"):
            if not 0 < len(moves) <= MOST_MOVES_AT_ONCE:
                raise Refusal(_("Give from 1 to {most} moves.", most=MOST_MOVES_AT_ONCE))
            for move in moves:
                if read_command(move) != AUTO:
                    context.changes.match.rules.read_move(move)
        return moves


@ruling("revoke")
class RevokeLinks(ForAPerson):
    title = _("Revoke the links")
    explanation = _(
        "For a link that got into the wrong hands. All links to this seat stop working, and the "
        "player is mailed a new one."
    )

    def carry_out(self, context: RulingContext) -> None:
        player = context.changes.players[self.seat]
        player.link_key, entry = new_id(), context.record(LINKS_REVOKED, self.seat)
        # Someone who never came to the table has lost nothing, and may have asked for no mail.
        context.changes.tell(self.seat, game_mails.news, entry=entry, is_needed_now=player.is_used)


def _is_on_turn(now: Situation) -> bool:
    return now.game.status == "playing" and now.seat in now.turns.awaited


def not_awaited(now: Situation) -> Conflict:
    return Conflict(_("The game is not waiting for {name}.", name=now.player.name))
