"""Where the lines of a chart go. `templates/parts/chart.html` draws them."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 296, 12, 176
_LABEL_HEIGHT = 19


class Line(NamedTuple):
    name: str
    values: Sequence[float]
    points: list[tuple[float, float]]
    label_y: float


class Chart(NamedTuple):
    lines: list[Line]
    columns: list[tuple[int, float]]
    """Numbers along the bottom, each with its x."""
    levels: list[tuple[int, float]]
    """Numbers up the side, each with its y."""


def score_chart(series: Mapping[str, Sequence[float]]) -> Chart:
    """Lines of equal length that start from 0, drawn in a box of 330 by 200."""
    length = max(map(len, series.values()))
    highest = max(max(values, default=0) for values in series.values())
    level = _round_step(highest / 4)
    top = level * max(ceil(highest / level), 1)

    def x(column: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * column / max(length, 1), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * max(value, 0) / top, 1)

    paths = {
        name: [(x(column), y(value)) for column, value in enumerate([0, *values])]
        for name, values in series.items()
    }
    labels = _spread({name: path[-1][1] for name, path in paths.items()})
    every = _round_step(length / 10)
    return Chart(
        [Line(name, series[name], paths[name], labels[name]) for name in series],
        [(column, x(column)) for column in range(every, length + 1, every)],
        [(value, y(value)) for value in range(0, top + 1, level)],
    )


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50… that is large enough."""
    return next((step for step in (1, 2, 5) if step >= least), 0) or 10 * _round_step(least / 10)


def _spread(heights: Mapping[str, float]) -> dict[str, float]:
    """Move labels apart until none covers another, and keep them in the box."""
    names = sorted(heights, key=lambda name: heights[name])
    placed: dict[str, float] = {}
    free = float(_TOP)
    for place, name in enumerate(names):
        lowest = _BOTTOM - _LABEL_HEIGHT * (len(names) - 1 - place)
        placed[name] = round(min(max(heights[name], free), lowest), 1)
        free = placed[name] + _LABEL_HEIGHT
    return placed
