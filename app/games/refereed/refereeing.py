"""What the game master's log events do. A record can hold anything, so their facts are checked."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, Field, StrictInt, ValidationError

from app.engine.entries import LogEvent
from app.engine.phrase import Phrase, _
from app.engine.refusals import IllegalMove
from app.engine.step import Step
from app.engine.texts import TextHash
from app.engine.turns import Turns
from app.games.refereed.chance import MOST_ITEMS, read_dice, shuffled_places
from app.games.refereed.table import Draw, Round, Table

RULES_WRITTEN = "rules_written"
ASKED = "asked"
REWORDED = "reworded"
SCORED = "scored"
ROLLED = "rolled"
SHUFFLED = "shuffled"
ABANDONED = "abandoned"
EXPLAINED = "explained"

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$"), AfterValidator(TextHash)]


class _Facts(BaseModel):
    reason: Hash | None = None


class _Written(_Facts):
    text: Hash


class _Asked(_Written):
    private: bool = False
    messages: dict[str, Hash] = {}


class _Scored(_Facts):
    scores: dict[str, StrictInt] | None = None
    comment: Hash | None = None
    last: bool = False


class _Rolled(_Facts):
    dice: str
    faces: list[int]


class _Shuffled(_Facts):
    items: list[Hash] = Field(max_length=MOST_ITEMS)
    order: list[int]


_Read = TypeVar("_Read", bound=_Facts)


def objection_to_asking(turns: Turns) -> Phrase | None:
    if not turns.awaits_referee:
        return _("The players are still answering.")
    # A game of one round is in its last before that round's question is asked.
    if turns.last_round and (turns.finished or turns.called_round):
        return _("The last round has been reached, so no new question can be asked.")
    return None


def _require_closed(turns: Turns) -> None:
    if not turns.awaits_referee:
        raise IllegalMove(_("The players are still answering."))


def _write_rules(table: Table, event: LogEvent, _step: Step) -> Table:
    return table._replace(rules_text=TextHash(_read(_Written, event).text))


def _ask(table: Table, event: LogEvent, step: Step) -> Table:
    if objection := objection_to_asking(step.turns):
        raise IllegalMove(objection)
    asked = _explained(_read(_Asked, event), step)
    messages = {seat: TextHash(text) for seat, text in sorted(asked.messages.items())}
    step.end_turn()
    round = Round(TextHash(asked.text), asked.private, messages, {})
    return table._replace(rounds=(*table.rounds, round))


def _reword(table: Table, event: LogEvent, step: Step) -> Table:
    if step.turns.awaits_referee:
        raise IllegalMove(_("No question is open."))
    question = TextHash(_explained(_read(_Written, event), step).text)
    step.tell(REWORDED, None, question=question)
    return table.with_latest(table.rounds[-1]._replace(question=question))


def _score(table: Table, event: LogEvent, step: Step) -> Table:
    _require_closed(step.turns)
    if not table.rounds:
        raise IllegalMove(_("No question has been asked yet."))
    scored, latest = _read(_Scored, event), table.rounds[-1]
    points = latest.points
    if scored.scores is not None or points is None:
        points = {seat: (scored.scores or {}).get(seat, 0) for seat in step.turns.seats}
    comment = TextHash(scored.comment) if scored.comment else None
    if scored.scores is None:
        comment = comment or latest.comment
    if (points, comment) != (latest.points, latest.comment):
        is_mended = latest.points is not None
        step.tell(SCORED, None, points=points, comment=comment, is_mended=is_mended)
    _explained(scored, step)
    if scored.last or step.turns.last_round:
        step.end_game()
    return table.with_latest(latest._replace(points=points, comment=comment))


def _roll(table: Table, event: LogEvent, step: Step) -> Table:
    rolled = _read(_Rolled, event)
    dice = read_dice(rolled.dice)
    if (faces := dice.roll(step)) != rolled.faces:
        raise IllegalMove(_("These are not the dice that the game’s secret gives."))
    draw = _draw(table, event, rolled)
    draw = draw._replace(dice=str(dice), faces=tuple(faces), total=sum(faces) + dice.extra)
    outcome = {"faces": draw.faces, "total": draw.total}
    if event.seat:
        step.tell(ROLLED, event.seat, dice=draw.dice, secrets=outcome)
    else:
        step.tell(ROLLED, None, dice=draw.dice, faces=draw.faces, total=draw.total)
    return table._replace(draws=(*table.draws, draw))


def _shuffle(table: Table, event: LogEvent, step: Step) -> Table:
    shuffled = _read(_Shuffled, event)
    if shuffled_places(len(shuffled.items), step) != shuffled.order:
        raise IllegalMove(_("This is not the order that the game’s secret gives."))
    items = tuple(TextHash(shuffled.items[place]) for place in shuffled.order)
    # Not under `secrets`, which everyone reads once the game is over.
    step.tell(SHUFFLED, event.seat, items=() if event.seat else items)
    return table._replace(draws=(*table.draws, _draw(table, event, shuffled)._replace(items=items)))


def _abandon(table: Table, _event: LogEvent, step: Step) -> Table:
    _require_closed(step.turns)
    step.tell(ABANDONED, None)
    step.end_game()
    return table


def _draw(table: Table, event: LogEvent, facts: _Facts) -> Draw:
    return Draw(len(table.rounds), event.seat, TextHash(facts.reason) if facts.reason else None)


def _explained(facts: _Read, step: Step) -> _Read:
    if facts.reason:
        step.tell(EXPLAINED, None, reason=facts.reason)
    return facts


def _read(shape: type[_Read], event: LogEvent) -> _Read:
    try:
        return shape.model_validate(dict(event.facts))
    except ValidationError:
        raise IllegalMove(_("Its facts are not those of such an entry.")) from None


ACTS = {
    RULES_WRITTEN: _write_rules,
    ASKED: _ask,
    REWORDED: _reword,
    SCORED: _score,
    ROLLED: _roll,
    SHUFFLED: _shuffle,
    ABANDONED: _abandon,
}
