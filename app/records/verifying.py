"""Checking that a record's commitment, moves and result agree."""

from app.engine.match import Match
from app.engine.phrase import Phrase, _
from app.engine.piles import commitment
from app.engine.refusals import Refusal
from app.engine.texts import hash_of
from app.records.format import Record
from app.records.state import SeatResult, results_of


class FalseRecord(Refusal):
    """The record is readable, but its commitment or its result is wrong."""


def verify(record: Record) -> Match:
    """Replay a record and check its commitment and result. Raises a `Refusal` if one is wrong."""
    if record.commitment is None:
        raise FalseRecord(_("The record has no commitment to check its secret against."))
    if commitment(bytes.fromhex(record.secret)) != record.commitment.lower():
        raise FalseRecord(_("The secret is wrong: its SHA-256 is not the commitment."))
    match = record.replay()
    for stated, each in (record.texts or {}).items():
        if hash_of(each.salt, each.text) != stated:
            raise FalseRecord(_("The text “{text}” does not fit its hash.", text=each.text[:40]))
    replayed = results_of(match.sealed.result())
    if record.result != replayed:
        raise FalseRecord(_difference(record.result, replayed))
    return match


def _difference(stated: list[SeatResult] | None, replayed: list[SeatResult] | None) -> Phrase:
    if replayed is None:
        return _("The record states a result, but its moves do not finish the game.")
    for claim, truth in zip(stated or (), replayed, strict=False):
        if claim != truth:
            return _(
                "The result is wrong: the record has {stated}, but the moves give {replayed}.",
                stated=_line(claim),
                replayed=_line(truth),
            )
    return _("The moves finish the game, but the record does not give one result for each seat.")


def _line(result: SeatResult) -> Phrase:
    return _(
        "seat {seat} with score {score}, rank {rank} and {points} points",
        **result.model_dump() | {"seat": result.seat[:10]},
    )
