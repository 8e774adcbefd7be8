"""What the game master of a refereed game does: ask, score, roll dice and shuffle."""

import re
from datetime import datetime
from typing import Annotated, Any

from pydantic import StrictInt

from app.engine.entries import LogEvent
from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.engine.step import Step
from app.engine.turns import Seat, Turns
from app.fields import Hidden, Text
from app.games.refereed import chance, refereeing
from app.service.notices.referee_mails import from_referee
from app.service.rates import Rate
from app.service.refusals import Conflict, FieldProblems
from app.service.rulings.ruling import (
    LONGEST_REASON,
    Obstacle,
    Ruling,
    RulingContext,
    Situation,
    ruling,
)
from app.service.typed import one_line, passage
from app.store.entries import Author
from app.store.games import Game

LONGEST_QUESTION = 4000
LONGEST_MESSAGE = 2000
MOST_POINTS = 1_000_000
_LONGEST_ITEM = 200
_MOST_ROUNDS = 500
_MOST_DRAWS = 1000
_ROUND = Hidden(_("How many questions had been asked, so that a stale request is refused"))


class Refereeing(Ruling):
    """A ruling that is part of a refereed game's play. It is made at the table, with no reason."""

    is_part_of_play = True
    statuses = ("playing",)
    rate = Rate("refereeing", 200, Ruling.rate.per)

    @classmethod
    def require(cls, now: Situation) -> None:
        if not now.table.rules.is_refereed:
            raise Conflict(_("That can only be done in a refereed game."))
        super().require(now)
        if now.master_seat:
            raise Obstacle(_("You have a seat in this game, so you cannot referee it."))

    def log(self, context: RulingContext, kind: str, seat: str = "", **facts: Any) -> None:
        if context.reason:
            facts["reason"] = _kept(context, context.reason)
        facts = {name: value for name, value in facts.items() if value is not None}
        context.changes.add_event(
            LogEvent(kind, seat or None, facts), Author.MASTER, context.request
        )


def why_no_question(game: Game, turns: Turns, now: datetime) -> Phrase | None:
    """Why no question can be asked now, if none can."""
    if game.deadline and game.deadline <= now:
        return _("After the deadline, no new question can be asked.")
    return refereeing.objection_to_asking(turns)


_Reason = Annotated[str, Text(_("A remark, which the players can read"))]


@ruling("ask")
class Ask(Refereeing):
    title = _("Ask a question")
    explanation = _("Opens the next round of a refereed game, in which every seat answers.")
    reason: _Reason = ""
    text: Annotated[str, Text(_("The question"))]
    private: Annotated[bool, Text(_("Only the game master sees the answers"))] = False
    messages: Annotated[dict[str, str] | None, Text(_("A private message, by seat"))] = None
    round: Annotated[int | None, _ROUND] = None

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if why := why_no_question(now.game, now.turns, now.moment):
            raise Conflict(why)
        if _asked(now) >= _MOST_ROUNDS:
            raise Conflict(_("A game has at most {most} questions.", most=_MOST_ROUNDS))

    def check(self, now: Situation, problems: FieldProblems) -> None:
        _require_round(now, self.round)
        with problems.checking("text"):
            self.text = _question(self.text)
        with problems.checking("messages"):
            self.messages = _by_seat(now, self.messages or {})
            for seat, typed in self.messages.items():
                with problems.checking(f"messages.{seat}"):
                    self.messages[seat] = passage(typed, LONGEST_MESSAGE)

    def carry_out(self, context: RulingContext) -> None:
        messages = {s: _kept(context, text) for s, text in (self.messages or {}).items() if text}
        text = _kept(context, self.text)
        self.log(context, refereeing.ASKED, text=text, private=self.private, messages=messages)


@ruling("reword")
class Reword(Refereeing):
    title = _("Correct the question")
    explanation = _("Replaces the open question of a refereed game. The answers so far stay.")
    reason: _Reason = ""
    text: Annotated[str, Text(_("The question"))]
    round: Annotated[int | None, _ROUND] = None

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.turns.awaits_referee:
            raise Conflict(_("No question is open."))

    def check(self, now: Situation, problems: FieldProblems) -> None:
        _require_round(now, self.round)
        with problems.checking("text"):
            self.text = _question(self.text)

    def carry_out(self, context: RulingContext) -> None:
        self.log(context, refereeing.REWORDED, text=_kept(context, self.text))
        context.changes.tell_all(from_referee, cause="reworded", **context.changes.this_turn)


@ruling("score")
class Score(Refereeing):
    title = _("Give points")
    explanation = _(
        "Scores the last closed round of a refereed game, in the place of any earlier points for "
        "it. A seat that is left out gets 0."
    )
    reason: _Reason = ""
    scores: Annotated[dict[str, StrictInt] | None, Text(_("Whole points, by seat"))] = None
    comment: Annotated[str, Text(_("A comment"))] = ""
    last: Annotated[bool, Text(_("End the game"))] = False
    round: Annotated[int | None, _ROUND] = None

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if not now.turns.awaits_referee:
            raise Conflict(_("The players are still answering."))
        if not _asked(now):
            raise Conflict(_("No question has been asked yet."))

    def check(self, now: Situation, problems: FieldProblems) -> None:
        _require_round(now, self.round)
        with problems.checking("scores"):
            self.scores = _by_seat(now, self.scores) if self.scores is not None else None
            for seat, points in (self.scores or {}).items():
                with problems.checking(f"scores.{seat}"):
                    _check_points(points)
        with problems.checking("comment"):
            self.comment = passage(self.comment, LONGEST_MESSAGE)

    def carry_out(self, context: RulingContext) -> None:
        changes = context.changes
        before = changes.match.sealed.board.rounds[-1]
        is_same = before.comment and changes.text_of(before.comment) == self.comment
        comment = before.comment if is_same else self.comment and _kept(context, self.comment)
        # Ending a game with no points given must not wipe those of its last round.
        scores = None if self.last and not self.scores else self.scores
        self.log(context, refereeing.SCORED, scores=scores, comment=comment or None, last=self.last)
        if changes.game.status == "playing" and changes.match.sealed.board.rounds[-1] != before:
            cause = "scored" if before.points is None else "rescored"
            changes.tell_all(from_referee, cause=cause, **changes.this_turn)


class _Draw(Refereeing):
    for_seat: str

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if len(now.table.view.draws) >= _MOST_DRAWS:
            raise Conflict(_("A game has at most {most} rolls and lists.", most=_MOST_DRAWS))

    def check(self, now: Situation, problems: FieldProblems) -> None:
        with problems.checking("seat"):
            self.for_seat = self.for_seat.strip() and _seat(now, self.for_seat)

    def drawn(self, context: RulingContext, kind: str, **facts: Any) -> None:
        self.log(context, kind, self.for_seat, **facts)
        if self.for_seat:
            context.changes.tell(
                self.for_seat, from_referee, cause="drawn", **context.changes.this_turn
            )


_ForSeat = Annotated[str, Text(_("The one seat that sees the outcome"), name="seat")]


@ruling("roll")
class Roll(_Draw):
    title = _("Roll dice")
    explanation = _("Rolls dice such as 2d6 in a refereed game, in public or for one seat.")
    reason: _Reason = ""
    dice: Annotated[str, Text(_("Dice"))]
    for_seat: _ForSeat = ""

    def check(self, now: Situation, problems: FieldProblems) -> None:
        super().check(now, problems)
        with problems.checking("dice"):
            self.dice = str(chance.read_dice(self.dice[:LONGEST_REASON]))

    def carry_out(self, context: RulingContext) -> None:
        faces = chance.read_dice(self.dice).roll(_trial(context))
        self.drawn(context, refereeing.ROLLED, dice=self.dice, faces=faces)


@ruling("shuffle")
class Shuffle(_Draw):
    title = _("Shuffle a list")
    explanation = _("Puts a list in a random order in a refereed game, in public or for one seat.")
    reason: _Reason = ""
    items: Annotated[list[str] | str, Text(_("The list"))]
    for_seat: _ForSeat = ""

    def check(self, now: Situation, problems: FieldProblems) -> None:
        super().check(now, problems)
        with problems.checking("items"):
            typed = _split(self.items) if isinstance(self.items, str) else self.items
            self.items = [item for each in typed if (item := one_line(each, _LONGEST_ITEM))]
            if not 2 <= len(self.items) <= chance.MOST_ITEMS:
                raise Refusal(
                    _("Give 2 to {most} items, each on its own line.", most=chance.MOST_ITEMS)
                )

    def carry_out(self, context: RulingContext) -> None:
        order = chance.shuffled_places(len(self.items), _trial(context))
        items = [_kept(context, item) for item in self.items]
        self.drawn(context, refereeing.SHUFFLED, items=items, order=order)


def _kept(context: RulingContext, text: str) -> str:
    return context.changes.add_text(context.master.id, text)


def _trial(context: RulingContext) -> Step:
    """A step that changes nothing, to learn the outcome that the log will state."""
    position = context.changes.match.sealed
    return Step(position.turns, position.piles)


def _asked(now: Situation) -> int:
    return len(now.table.view.rounds)


def _require_round(now: Situation, shown: int | None) -> None:
    if shown not in (None, _asked(now)):
        raise Conflict(_("Another question has been asked since, so nothing was done."))


def _question(typed: str) -> str:
    if not (text := passage(typed, LONGEST_QUESTION)):
        raise Refusal(_("Write the question first."))
    return text


def _check_points(points: object) -> None:
    if type(points) is not int or abs(points) > MOST_POINTS:
        raise Refusal(_("Points are whole numbers, from −{most} to {most}.", most=MOST_POINTS))


def _seat(now: Situation, typed: str) -> Seat:
    if (seat := typed.strip().upper()) not in now.players:
        raise Refusal(_("There is no seat {seat}.", seat=one_line(typed[:10], 40)))
    return seat


def _by_seat(now: Situation, given: dict[str, Any]) -> dict[Seat, Any]:
    by_seat = {_seat(now, typed): value for typed, value in given.items()}
    if len(by_seat) < len(given):
        raise Refusal(_("A seat is named twice."))
    return by_seat


def _split(typed: str) -> list[str]:
    """Split a list at its line breaks, or if it is one line, at semicolons or else commas."""
    rows = typed.strip().splitlines()
    return rows if len(rows) > 1 else re.split(";" if ";" in typed else ",", typed)
