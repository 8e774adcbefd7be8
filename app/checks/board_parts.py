"""Taking a board apart into its named parts, whatever types its game has chosen."""

from collections.abc import Iterator
from copy import copy
from dataclasses import fields, is_dataclass
from typing import Any

PartPath = tuple[Any, ...]


def parts_of(board: Any) -> Iterator[tuple[str, PartPath, Any]]:
    """List each part with its name, its path and its value, also within nested records."""
    if _is_record(board):
        yield from _fields_in(board, ())
    else:
        for key, value in _children(board).items():
            yield f"board[{key!r}]", (key,), value


def with_part(whole: Any, path: PartPath, part: Any) -> Any:
    if not path:
        return part
    children, key = _children(whole), path[0]
    children[key] = with_part(children[key], path[1:], part)
    if is_dataclass(whole):
        changed = copy(whole)
        object.__setattr__(changed, key, children[key])
        return changed
    if isinstance(whole, dict):
        return children
    return whole._make(children.values()) if _is_record(whole) else type(whole)(children.values())


def _fields_in(whole: Any, path: PartPath) -> Iterator[tuple[str, PartPath, Any]]:
    for key, value in _children(whole).items():
        if _is_record(value) or any(map(_is_record, _children(value).values())):
            yield from _fields_in(value, (*path, key))
        elif _is_record(whole):
            yield f"{type(whole).__name__}.{key}", (*path, key), value


def _is_record(value: Any) -> bool:
    return is_dataclass(value) or hasattr(value, "_fields")


def _children(value: Any) -> dict[Any, Any]:
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    if _is_record(value):
        return dict(value._asdict())
    if isinstance(value, dict):
        return dict(value)
    return dict(enumerate(value)) if isinstance(value, tuple | list) else {}
