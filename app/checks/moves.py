"""Checks that the moves which a game lists and offers are those that it accepts."""

from random import Random

from app.checks.check import Failed, brief, check
from app.checks.moments import Moment
from app.checks.subject import PATIENCE, Subject
from app.checks.watching import watching
from app.checks.wording import require_sayable
from app.engine.batch import play_batch
from app.engine.entries import Played
from app.engine.moves import AUTO, Move, Offer
from app.engine.position import Position
from app.engine.refusals import IllegalMove
from app.engine.turns import Seat

_MOST_TRIED = 200
_MOST_FINALS = 6


@check("Every legal move is listed once, and accepted")
def listed_moves(game: Subject) -> None:
    game.require_listed_moves()
    for moment, seat in game.on_turn(15):
        legal = game.legal_moves(moment, seat)
        texts = [str(move) for move in legal]
        if len(set(texts)) < len(texts):
            raise Failed(f"`legal_moves` lists “{max(texts, key=texts.count)}” twice.")
        for move in some_of(legal):
            try:
                tried(game, moment, seat, move)
            except IllegalMove as refusal:
                why = f"`legal_moves` lists “{move}”, but `apply` refuses it: {refusal}"
                raise Failed(why) from refusal


@check("Every other move is refused")
def unlisted_moves(game: Subject) -> None:
    game.require_listed_moves()
    for playout in game.playouts:
        texts = dict.fromkeys(each.move for each in playout.end.log if isinstance(each, Played))
        elsewhere = [game.rules.read_move(text) for text in texts]
        elsewhere = elsewhere[:: 1 + len(elsewhere) // _MOST_TRIED]
        with watching(game.rules):
            for moment in game.sample(15, [playout]):
                require_refused(game, moment, moment.turns.awaited[-1], elsewhere)


@check("An awaited seat has offers, which can be played")
def offers(game: Subject) -> None:
    game.require_listed_moves()
    for moment, seat in game.on_turn(8):
        if not (offered := game.sight(moment, seat).offers):
            raise Failed(f"`offers` is empty for seat {seat}, so its page has no button to play.")
        for offer in offered:
            _check_offer(moment, seat, offer)
    # An offer that is wrongly final may be rare, so it is looked for all through the games.
    for moment, seat in game.on_turn(PATIENCE):
        finals = [offer for offer in game.sight(moment, seat).offers if offer.is_final]
        for offer in finals[:_MOST_FINALS]:
            if AUTO not in offer.moves:
                _check_offer(moment, seat, offer)


def some_of(moves: list[Move]) -> list[Move]:
    return moves if len(moves) <= _MOST_TRIED else Random(0).sample(moves, _MOST_TRIED)


def tried(game: Subject, moment: Moment, seat: Seat, move: Move) -> Position:
    """Play a move without its notation. Raises `IllegalMove`."""
    position = game.at(moment, Played(seat, str(move))).match.position_for(seat)
    outcome = position.play_apart(seat, move) if moment.turns.is_at_once else position.play(move)
    return outcome.position


def require_refused(game: Subject, moment: Moment, seat: Seat, moves: list[Move]) -> None:
    """Fail if one of the moves is accepted though it is not legal, nor a legal one's other name."""
    legal = game.legal_moves(moment, seat)
    for move in moves:
        if move in legal:
            continue
        try:
            position = tried(game, moment, seat, move)
        except IllegalMove as refusal:
            require_sayable(refusal.reason)
            continue
        if all(tried(game, moment, seat, other) != position for other in legal):
            game.at(moment, Played(seat, str(move)))
            raise Failed(
                f"`apply` accepts “{move}”, which `legal_moves` does not list. Players can type "
                "any move: raise `IllegalMove` with the rule that forbids it."
            )


def _check_offer(moment: Moment, seat: Seat, offer: Offer) -> None:
    moves = offer.moves
    require_sayable(offer.label)
    if isinstance(moves, str | Move) or not moves or not all(isinstance(m, str) for m in moves):
        raise Failed(
            f"The offer “{offer.label}” has the moves {brief(moves)}. They must be a tuple of "
            'texts, such as `("roll",)`.'
        )
    batch = play_batch(moment.match, seat, moves)
    if batch.refusal:
        raise Failed(f"The offer “{offer.label}” plays {moves}, which is refused: {batch.refusal}")
    is_open = batch.match.last_sealed == moment.match.last_sealed
    if offer.is_final and is_open and seat in batch.match.turns.awaited:
        raise Failed(
            f"The offer “{offer.label}” has `is_final`, but it can be undone: it draws no card, "
            "rolls no die and does not end the turn."
        )
