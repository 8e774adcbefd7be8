"""Where the lines of a chart go. `templates/parts/chart.html` draws them."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 296, 12, 176
_LABEL_HEIGHT = 19
STYLES = "ABCDE"
"""Colours and dashes, named after the seats that have them."""


class ChartLine(NamedTuple):
    name: str
    style: str
    values: Sequence[float]
    points: list[tuple[float, float]]
    label_y: float


class Chart(NamedTuple):
    lines: list[ChartLine]
    columns: list[tuple[int, float]]
    """Numbers along the bottom, each with its x."""
    levels: list[tuple[int, float]]
    """Numbers up the side, each with its y."""
    backdrop: list[list[tuple[float, float]]]
    """Plain lines behind the others."""


def score_chart(series: Mapping[str, Sequence[float]]) -> Chart:
    """Lines that start from 0, in a box of 330 by 200. A short one goes on level.

    The first ones get a style and a label; the rest are the backdrop.
    """
    length = max(map(len, series.values()))
    reached = [0, *(value for values in series.values() for value in values)]
    level = _round_step((max(reached) - min(reached)) / 4)
    bottom = level * floor(min(reached) / level)
    top = max(level * ceil(max(reached) / level), bottom + level)

    def x(column: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * column / max(length, 1), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - bottom) / (top - bottom), 1)

    def path(values: Sequence[float]) -> list[tuple[float, float]]:
        course = [0, *values]
        return [(x(column), y(course[min(column, len(values))])) for column in range(length + 1)]

    styles = dict(zip(series, STYLES, strict=False))
    paths = {name: path(values) for name, values in series.items()}
    labels = _spread({name: paths[name][-1][1] for name in styles})
    every = _round_step(length / 10)
    return Chart(
        [ChartLine(name, styles[name], series[name], paths[name], labels[name]) for name in styles],
        [(column, x(column)) for column in range(every, length + 1, every)],
        [(value, y(value)) for value in range(bottom, top + 1, level)],
        [paths[name] for name in series if name not in styles],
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
