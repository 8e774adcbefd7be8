"""The figures that a game master may set, described so that any form can ask for them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.engine.phrase import Phrase, _
from app.engine.refusals import BadSetup


@dataclass(frozen=True)
class Number:
    name: str
    label: Phrase
    default: int
    low: int
    high: int

    def read(self, given: object) -> int:
        if given is None:
            return self.default
        if type(given) is not int or not self.low <= given <= self.high:
            raise BadSetup(
                _(
                    "{label} (“{name}”) must be a whole number from {low} to {high}.",
                    label=self.label,
                    name=self.name,
                    low=self.low,
                    high=self.high,
                )
            )
        return given


@dataclass(frozen=True)
class Counts:
    """Numbers by name. One that is left out keeps its default."""

    name: str
    label: Phrase
    numbers: tuple[Number, ...]
    least_total: int

    def read(self, given: object) -> dict[str, int]:
        if not isinstance(given, Mapping | None):
            raise BadSetup(
                _("The option “{name}” must give a count for each name.", name=self.name)
            )
        counts = read_options(self.numbers, given or {})
        if sum(counts.values()) < self.least_total:
            raise BadSetup(
                _(
                    "{label} (“{name}”) must add up to at least {least}, not {total}.",
                    label=self.label,
                    name=self.name,
                    least=self.least_total,
                    total=sum(counts.values()),
                )
            )
        return counts


@dataclass(frozen=True)
class Series:
    """A list of numbers, given whole or not at all."""

    name: str
    label: Phrase
    numbers: tuple[Number, ...]

    def read(self, given: object) -> list[int]:
        if given is None:
            return [number.default for number in self.numbers]
        if not isinstance(given, list | tuple) or len(given) != len(self.numbers):
            raise BadSetup(
                _(
                    "The option “{name}” must be a list of {count} numbers.",
                    name=self.name,
                    count=len(self.numbers),
                )
            )
        return [number.read(value) for number, value in zip(self.numbers, given, strict=True)]


Option = Number | Counts | Series
Options = Mapping[str, Any]


@dataclass(frozen=True)
class Preset:
    """A ready set of options, which the forms offer as one choice."""

    name: str
    label: Phrase
    options: Options


def by_number(declared: Sequence[Option], given: Options) -> list[tuple[str, Number, int]]:
    """List each number in the options with its path, such as `deck.horns`, and its value."""
    found = []
    for option in declared:
        value = option.read(given.get(option.name))
        if isinstance(option, Number):
            found.append((option.name, option, option.read(value)))
            continue
        assert not isinstance(value, int)
        values = value.values() if isinstance(value, dict) else value
        pairs = zip(option.numbers, values, strict=True)
        found += [(f"{option.name}.{number.name}", number, each) for number, each in pairs]
    return found


def preset_of(
    declared: Sequence[Option], presets: Sequence[Preset], given: Options
) -> Preset | None:
    """Find the preset that makes exactly these options."""
    numbers = by_number(declared, given)
    return next((each for each in presets if by_number(declared, each.options) == numbers), None)


def read_options(declared: Sequence[Option], given: Options) -> dict[str, Any]:
    """Every declared option with its value, in the declared order. Raises `BadSetup`."""
    _refuse_unknown(given, [option.name for option in declared])
    return {option.name: option.read(given.get(option.name)) for option in declared}


def _refuse_unknown(names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise BadSetup(
                _("There is no option “{name}”. There are: {known}.", name=name[:40], known=known)
            )
