"""The query parameters that answer what an import's preview would ask, and refusals naming them."""

from collections.abc import Sequence
from urllib.parse import quote

from pydantic import BaseModel, Field

from app.engine.phrase import Phrase, _, joined
from app.engine.refusals import Refusal
from app.service.leagues.imports import EVERY_DOUBT, Choices, PlannedGame
from app.service.leagues.recognition import Decision
from app.service.refusals import BadFields
from app.spreadsheets import Answers, Question, Reading, Role
from app.spreadsheets.questions import RESULT_ROLES, Numbers, Repeats

_MOST_QUESTIONS = 10
_ROLES = ", ".join(RESULT_ROLES)


class ImportQuery(BaseModel):
    preview: bool = Field(False, description="Book nothing.")
    sheet: list[str] = Field([], description="A sheet of the workbook to read.")
    column: list[str] = Field([], description=f"`HEADING:ROLE`. The roles are {_ROLES}.")
    numbers: Numbers | None = Field(None, description="What the numbers are, if no heading says.")
    repeats: Repeats | None = Field(None, description="Whether a title that returns is one game.")
    mend: list[str] = Field([], description="The title of a game that replaces a booked one.")
    another: list[str] = Field([], description="The title of a game to book beside one like it.")
    skip: list[str] = Field([], description="The title of a doubtful game to leave out.")
    reason: str = Field("", description="Why games are mended. Everyone can read it.")

    def answers(self) -> Answers:
        roles = {}
        for name, _colon, role in (each.rpartition(":") for each in self.column):
            if role not in RESULT_ROLES:
                why = _("Write HEADING:ROLE, with one of these roles: {roles}.", roles=_ROLES)
                raise BadFields({"column": why})
            roles[name] = Role(role)
        return Answers(self.sheet, roles, self.numbers, self.repeats)

    def choices(self) -> Choices:
        titles: dict[Decision, list[str]] = {
            "mend": self.mend,
            "another": self.another,
            "skip": self.skip,
        }
        decisions: dict[str, Decision] = {}
        for decision, named in titles.items():
            for title in named:
                if decisions.setdefault(title, decision) != decision:
                    raise BadFields({decision: _("“{game}” has two answers.", game=title[:100])})
        return Choices(decisions=decisions, reason=self.reason)


def check_answers(answers: Answers, reading: Reading) -> None:
    """Refuse an answer about a sheet or a column that the file does not have."""
    if reading.sheets and set(answers.sheets) - reading.sheets.keys():
        why = _("The workbook’s sheets are {names}.", names=list(reading.sheets))
        raise BadFields({"sheet": why})
    if reading.columns and answers.columns.keys() - reading.columns.keys():
        why = _("The file’s columns are {names}.", names=list(reading.columns))
        raise BadFields({"column": why})


def as_refusal(refusal: Refusal, reading: Reading) -> Refusal:
    """Add to a question how a program answers it."""
    if not isinstance(refusal, Question):
        return refusal
    if refusal.topic != "column":
        values = [_parameter(refusal.topic, option) for option in refusal.options]
        return Refusal(joined(refusal.reason, _how(values)))
    column = refusal.column or "HEADING"
    values = [_parameter("column", f"{column}:{role}") for role in refusal.options or ["ROLE"]]
    why = joined(refusal.reason, _how(values))
    if not refusal.column:
        why = joined(why, _("The file’s columns are {names}.", names=list(reading.columns)))
    return Refusal(why)


def undecided_refusal(games: Sequence[PlannedGame]) -> Refusal:
    first, *more = (
        joined(
            game.sent.first_row.refusal(game.doubt).reason,
            _how([_parameter(option, game.title) for option in game.match.options]),
        )
        for game in games[:_MOST_QUESTIONS]
    )
    if any("mend" in game.match.options for game in games):
        more.append(_("A mend needs “reason=…” too."))
    if len(games) > 1:
        why = _("The title {all} answers for all {count} games.", all=EVERY_DOUBT, count=len(games))
        more.append(why)
    return Refusal(joined(first, *more))


def _parameter(name: str, value: str) -> str:
    return f"{name}={quote(value, safe=':/')}"


def _how(parameters: Sequence[str]) -> Phrase:
    quoted = ", ".join(f"“{parameter}”" for parameter in parameters)
    return _("Answer in the query, with one of {parameters}.", parameters=quoted)
