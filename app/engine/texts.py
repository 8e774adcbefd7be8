"""People's own words in a game. The engine knows only their salted hashes."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

ERASED = "✕"
_PLAIN = (str, int, type(None))


class TextHash(str):
    """Stands for a text on a board or in an event. A `SeatView` puts the text in its place."""

    __slots__ = ()


def hash_of(salt: str, text: str) -> TextHash:
    return TextHash(hashlib.sha256(f"{salt}:{text}".encode(errors="replace")).hexdigest())


def with_texts(value: Any, texts: Mapping[str, str]) -> Any:
    """Copy a view or an event's facts, with each hash replaced by its text."""
    if isinstance(value, TextHash):
        return texts.get(value, ERASED)
    if isinstance(value, _PLAIN):  # Most values, which the checks below are slow to pass over.
        return value
    if isinstance(value, Mapping):
        return {key: with_texts(each, texts) for key, each in value.items()}
    if type(value) is tuple:
        return tuple(with_texts(each, texts) for each in value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **with_texts(_parts(value), texts))
    return value


def hashes_in(value: Any) -> Iterator[TextHash]:
    """The hashes that a view holds."""
    if isinstance(value, TextHash):
        yield value
    elif is_dataclass(value):
        yield from hashes_in(_parts(value))
    elif isinstance(value, Mapping | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from hashes_in(each)


def _parts(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}
