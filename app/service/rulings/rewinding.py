"""The ruling that takes turns back."""

from functools import partial
from typing import Annotated

from app.engine.phrase import Phrase, _, ngettext
from app.engine.refusals import Refusal
from app.fields import Hidden, WholeNumber
from app.service import log_events
from app.service.log_limits import why_no_rewind
from app.service.refusals import Conflict, about_field
from app.service.rulings.ruling import (
    Obstacle,
    Ruling,
    RulingContext,
    Situation,
    ruling,
    ruling_event,
)
from app.service.take_back_terms import consequences_now, require_rewindable
from app.service.writer import take_backs

REWOUND = ruling_event(
    log_events.REWOUND,
    lambda facts: ngettext(
        "The last turn was taken back by {master}.",
        "The last {n} turns were taken back by {master}.",
        facts["turns"],
    ),
)
REWIND_ASKED = ruling_event(
    log_events.TAKE_BACK_ASKED,
    lambda facts: ngettext(
        "The table was asked by {master} to take back the last turn.",
        "The table was asked by {master} to take back the last {n} turns.",
        facts["turns"],
    ),
)
_TURNS = WholeNumber(
    _("Turns to take back"),
    _("Count the finished turns. What was played in the present turn goes too."),
    low=1,
    high=1000,
)


@ruling("rewind")
class Rewind(Ruling):
    title = _("Rewind the game")
    explanation = _(
        "Play goes back to the start of an earlier turn. If you play too, the others have to agree."
    )
    statuses = ("playing", "paused")
    turns: Annotated[int, _TURNS] = 1
    version: Annotated[int | None, Hidden(_("The version of the state that you count from"))] = None

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        require_rewindable(now.table.rules)
        if not now.turns.finished:
            raise Conflict(_("No turn has been finished yet."))
        if why := why_no_rewind(now.table):
            raise Obstacle(why)
        if now.master_plays and now.game.take_back:
            raise Obstacle(_("The table is deciding on another take-back."))
        if now.master_plays and not _voters(now):
            raise Obstacle(_("You play too, so you cannot rewind with nobody to agree."))

    @classmethod
    def prefilled(cls, now: Situation) -> dict[str, str]:
        return {"turns": "1", "version": str(now.table.version)}

    def preview(self, now: Situation) -> list[Phrase]:
        with about_field("turns"):
            if (_TURNS.check(self.turns) or 0) > now.turns.finished:
                raise Refusal(
                    ngettext(
                        "Only {n} turn has been finished.",
                        "Only {n} turns have been finished.",
                        now.turns.finished,
                    )
                )
        names = {seat: player.name for seat, player in now.players.items()}
        asks = [_("You play too, so this happens once the other players agree.")]
        return consequences_now(now.table, self.turns, names) + asks * now.master_plays

    def carry_out(self, context: RulingContext) -> None:
        changes, now = context.changes, context.situation
        if isinstance(self.version, int) and self.version < changes.match.last_sealed:
            raise Conflict(_("The game has moved on since you last saw it, so nothing was done."))
        self.preview(now)
        if now.master_plays:
            record = partial(context.record, REWIND_ASKED)
            take_backs.ask(changes, now.master_seat, self.turns, _voters(now), record)
        else:
            take_backs.rewind(changes, self.turns, partial(context.record, REWOUND))


def _voters(now: Situation) -> list[str]:
    return take_backs.voters(now.players, now.turns, now.master_seat, is_master=True)
