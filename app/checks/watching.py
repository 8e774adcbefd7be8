"""Watching a game's methods from close by, for faults that the engine lets pass."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from app.checks.board_parts import parts_of
from app.checks.check import Failed
from app.engine.rules import AnyRules
from app.engine.step import Step

Method = Callable[..., Any]
_GIVE_A_BOARD = ("set_up", "start_turn", "apply")
_TAKE_A_BOARD = ("start_turn", "apply", "legal_moves", "score", "view", "fingerprint", "ranks")


@contextmanager
def watching(rules: AnyRules) -> Iterator[None]:
    """Fail as soon as a method changes its board, returns none, or ends a turn in vain."""
    methods = {name: getattr(rules, name) for name in (*_GIVE_A_BOARD, *_TAKE_A_BOARD)}
    methods |= {name: _leaving_the_turn(name, methods[name]) for name in ("set_up", "start_turn")}
    methods |= {name: _giving_a_board(name, methods[name]) for name in _GIVE_A_BOARD}
    methods |= {name: _leaving_the_board(name, methods[name]) for name in _TAKE_A_BOARD}
    with patch.dict(vars(rules), methods):
        yield


def _leaving_the_turn(name: str, method: Method) -> Method:
    def watched(given: Any, step: Step) -> Any:
        was_ended, step.ends_turn = step.ends_turn, False
        board = method(given, step)
        if step.ends_turn and not step.turns.over:
            raise Failed(
                f"`{name}` calls `step.end_turn()`, which the engine ignores there: only a move "
                "ends a turn. Give the seat a move such as “pass”, or set `own_order = True` and "
                "call `step.skip(seat)` before its turn."
            )
        step.ends_turn |= was_ended
        return board

    return watched


def _giving_a_board(name: str, method: Method) -> Method:
    def watched(*arguments: Any) -> Any:
        if (board := method(*arguments)) is None:
            raise Failed(f"`{name}` returns None. It must return the board.")
        return board

    return watched


def _leaving_the_board(name: str, method: Method) -> Method:
    def watched(board: Any, *arguments: Any) -> Any:
        if _is_frozen(board):
            return method(board, *arguments)
        before, parts = repr(board), _worded_parts(board)
        try:
            return method(board, *arguments)
        finally:
            if repr(board) != before:
                changed = sorted({part for part, _value in parts ^ _worded_parts(board)})
                where = f" It changes {', '.join(changed)}." if changed else ""
                raise Failed(
                    f"`{name}` changes the board that it is given, which undo and replay still "
                    f"need.{where} Build a new board, with a copy of each dict or list that "
                    "changes."
                )

    return watched


def _worded_parts(board: Any) -> set[tuple[str, str]]:
    return {(name, repr(value)) for name, _path, value in parts_of(board)}


def _is_frozen(board: Any) -> bool:
    try:
        return hash(board) != object.__hash__(board)
    except TypeError:
        return False
