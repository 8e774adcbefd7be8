"""Values that people fill in, described once for forms, the API and the manual.

A dataclass declares one as `rounds: Annotated[int, WholeNumber(_("Rounds"))] = 5`.
`templates/parts/form.html` shows it, and `app/api/declared.py` puts it in a request.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, MISSING, dataclass, fields
from math import ceil
from typing import Annotated, Any, ClassVar, NamedTuple, get_args, get_origin

from app.deadlines import read_duration, read_reserve, read_zone
from app.engine.options import Number
from app.engine.phrase import Phrase, ngettext
from app.language import Voice


@dataclass(frozen=True)
class Text:
    """A line of text, and the base of every other kind of field."""

    label: Phrase
    hint: Phrase | None = None
    _: KW_ONLY
    name: str = ""
    """What forms and the API call it, if not the name of its attribute."""
    widget: ClassVar[str] = "text"

    def read(self, typed: str) -> Any:
        """Turn what was typed in a form into a value. Raises a `Refusal`."""
        return typed

    def write(self, value: Any, voice: Voice) -> str:
        """Turn a value into text for a form."""
        return "" if value is None else str(value)

    def check(self, value: Any) -> Any:
        """Return a value from a form or the API as it is stored. Raises a `Refusal`."""
        return value

    def schema(self) -> dict[str, Any]:
        """What the API asks of the value besides its type, as arguments for pydantic's `Field`."""
        return {}


class Lines(Text):
    widget = "lines"


class Moves(Lines):
    """A turn in a player's words. A form shows how it was read. Name the field `moves`."""


class Address(Text):
    widget = "address"


class Hidden(Text):
    """A whole number that a form carries along without showing it."""

    widget = "hidden"

    def read(self, typed: str) -> Any:
        return read_number(typed)


@dataclass(frozen=True, kw_only=True)
class Moment(Text):
    """A typed time. A form shows how it was read, with `question`. Name the field `when`."""

    question: Phrase
    widget = "moment"


@dataclass(frozen=True, kw_only=True)
class Choice(Text):
    choices: Mapping[Any, Phrase | str]
    widget = "choice"

    def read(self, typed: str) -> Any:
        return typed if typed in self.choices else next(iter(self.choices))


@dataclass(frozen=True, kw_only=True)
class WholeNumber(Text):
    low: int
    high: int
    widget = "number"

    def read(self, typed: str) -> Any:
        return read_number(typed)

    def check(self, value: Any) -> int | None:
        number = Number(self.name, self.label, self.low, self.low, self.high)
        return None if value is None else number.read(value)

    def schema(self) -> dict[str, Any]:
        return {"strict": True}


class Seconds(Text):
    """A length of time. People type it in words, and the API takes it as `NAME_seconds`."""

    def read(self, typed: str) -> float:
        return read_duration(typed).total_seconds()

    def write(self, value: float | None, voice: Voice) -> str:
        if value and value % 3600:
            return voice.say(ngettext("{n} minute", "{n} minutes", ceil(value / 60)))
        return voice.say(ngettext("{n} hour", "{n} hours", int(value // 3600))) if value else ""

    def schema(self) -> dict[str, Any]:
        return {"strict": True, "gt": 0, "le": 100 * 365 * 86400}


class Reserve(Seconds):
    """A length of time that is mostly counted in days, or none."""

    def read(self, typed: str) -> Any:
        return read_reserve(typed).total_seconds()

    def write(self, value: float | None, voice: Voice) -> str:
        if value and not value % 86400:
            return voice.say(ngettext("{n} day", "{n} days", int(value // 86400)))
        return super().write(value, voice)

    def check(self, value: float | None) -> float | None:
        return value or None

    def schema(self) -> dict[str, Any]:
        return {"strict": True, "ge": 0, "le": 365 * 86400}


class Zone(Text):
    widget = "zone"

    def check(self, value: str) -> str:
        return read_zone(value).key


class Declared(NamedTuple):
    """One field of a dataclass."""

    attribute: str
    type: Any
    default: Any
    """`...` if it must be given."""
    field: Text

    @property
    def name(self) -> str:
        return self.field.name or self.attribute

    @property
    def is_required(self) -> bool:
        return self.default is ...

    @property
    def api_name(self) -> str:
        return f"{self.name}_seconds" if isinstance(self.field, Seconds) else self.name


def declared_in(cls: type) -> list[Declared]:
    """The fields of a dataclass that are annotated with a kind of field, in their order."""
    found = []
    for each in fields(cls):
        if get_origin(each.type) is Annotated:
            its_type, field = get_args(each.type)
            default = ... if each.default is MISSING else each.default
            found.append(Declared(each.name, its_type, default, field))
    return found


def read_number(typed: str) -> Any:
    """Read a whole number, or None. Anything else stays text, for its check to refuse."""
    typed = typed.strip()
    return int(typed) if typed.isdecimal() and len(typed) < 10 else typed or None
