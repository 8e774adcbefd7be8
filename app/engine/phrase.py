"""Text that is worded here and translated later, when its reader is known."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phrase:
    """An English message with `{name}` gaps. A value may be a phrase, or a list of values."""

    text: str
    values: Mapping[str, object]
    plural: str | None = None
    count: int = 1

    def fill(self, text: str, show: Callable[[object], str]) -> str:
        """Put the values into `text`, which is this message in some language."""
        if not self.values:
            return text
        return text.format_map({name: show(value) for name, value in self.values.items()})

    def __str__(self) -> str:
        return self.fill(self.plural if self.plural and self.count != 1 else self.text, _in_english)


def _(text: str, /, **values: object) -> Phrase:
    return Phrase(text, values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> Phrase:
    """A message that depends on a count, which fills the gap `{n}`."""
    return Phrase(one, {"n": n, **values}, many, n)


def joined(first: Phrase, *more: Phrase | str) -> Phrase:
    """Several sentences as one phrase."""
    for each in more:
        first = _("{sentence} {more}", sentence=first, more=each)
    return first


def _in_english(value: object) -> str:
    if not isinstance(value, list | tuple):
        return str(value)
    words = [_in_english(item) for item in value]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
