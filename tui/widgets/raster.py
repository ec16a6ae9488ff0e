"""Curves into braille cells. This is the only importer of plotext.

plotext aborts the process on a NaN or a far-off point, so it is handed nothing but whole dot
positions inside the picture. It is also slow for each point, so it gets as few as will do.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from bayes_arcade.core.belief import Floats, Ints

DOTS_ACROSS, DOTS_DOWN = 2, 4
TILE = 24  # cells
_FIRST_COLOUR = 16  # an ink travels through plotext as this 256-colour code plus its number
_RUN = re.compile(r"\x1b\[38;5;(\d+)m([^\x1b]+)|\x1b\[[\d;]*m|( +)")

Line = tuple[int, tuple[int, ...], tuple[int, ...]]  # ink, dot columns, dot rows from the bottom
Run = tuple[int, int, str, int]  # column, row, text, ink


def rasterise(curves: Sequence[tuple[int, Floats, Floats]], width: int, height: int) -> list[Run]:
    """Each curve is an ink with rising x and any y, both scaled so that the picture spans 0 to 1."""
    if width < 1 or height < 1:
        return []
    across, down = width * DOTS_ACROSS, height * DOTS_DOWN
    dots = [(ink, *_thinned(x, y, across, down)) for ink, x, y in curves]
    dots = [(ink, x, y) for ink, x, y in dots if len(x)]
    # A long, jagged history is drawn in tiles, so that a new point redraws only the last of them.
    jagged = any(np.count_nonzero(np.diff(y)) > across for _, _, y in dots)
    tile = TILE if jagged else width
    runs: list[Run] = []
    for left in range(0, width, tile):
        cells = min(tile, width - left)
        first, last = left * DOTS_ACROSS, (left + cells) * DOTS_ACROSS - 1
        lines = tuple(line for ink, x, y in dots if (line := _within(ink, x, y, first, last)))
        runs += [(left + x, y, text, ink) for x, y, text, ink in _draw(lines, cells, height)] if lines else []
    return runs


def _thinned(x: Floats, y: Floats, across: int, down: int) -> tuple[Ints, Ints]:
    """At most two points for each column of dots: its extremes, in the order that they are met."""
    known = ~(np.isnan(x) | np.isnan(y))
    if not known.all():
        x, y = x[known], y[known]
    columns = _dots(x, across)
    if len(x) > across:
        starts = np.flatnonzero(np.diff(columns, prepend=-1))
        lows, highs = np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
        falling = y[starts] - lows > highs - y[starts]
        columns = columns[starts].repeat(2)
        y = np.column_stack([np.where(falling, highs, lows), np.where(falling, lows, highs)]).ravel()
    return columns, _dots(y, down)


def _dots(shares: Floats, count: int) -> Ints:
    # The nudge sends exact halves the same way on every machine.
    return np.asarray((np.minimum(np.maximum(shares, 0), 1) * (count - 1) + 0.5000001).astype(np.intp))


def _within(ink: int, x: Ints, y: Ints, first: int, last: int) -> Line | None:
    start, stop = x.searchsorted([first, last + 1]).tolist()
    if start == stop and not 0 < start < len(x):
        return None
    points = list(zip(x[start:stop].tolist(), y[start:stop].tolist()))
    if start > 0:
        points.insert(0, (first, int(np.interp(first - 0.5, x, y) + 0.5)))
    if stop < len(x):
        points.append((last, int(np.interp(last, x, y) + 0.5)))
    kept: list[tuple[int, int]] = []
    for point in points:
        if len(kept) > 1 and _straight(kept[-2], kept[-1], point):
            kept[-1] = point
        elif not kept or point != kept[-1]:
            kept.append(point)
    return ink, tuple(column - first for column, _ in kept), tuple(row for _, row in kept)


def _straight(a: tuple[int, int], b: tuple[int, int], c: tuple[int, int]) -> bool:
    return a[0] < b[0] and (b[1] - a[1]) * (c[0] - b[0]) == (c[1] - b[1]) * (b[0] - a[0])


@cache
def _figure() -> Any:
    import plotext

    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.axes(False)
    figure.canvas("default")
    for axis in "xy":
        figure.ruler(axis).ticks([]).alignment(lim="edge")
    return figure


@cache
def _marker(ink: int) -> Any:
    import plotext

    return plotext.marker("braille", plotext.pixel(_FIRST_COLOUR + int(ink)))


def warm_up() -> None:
    """Pay for the import while the player is still reading the home screen."""
    _marker(0)


@lru_cache(maxsize=64)
def _draw(lines: tuple[Line, ...], width: int, height: int) -> list[Run]:
    figure = _figure()
    figure.clear.data()
    figure.plot_size(width, height)
    figure.ruler("x").lim(-0.5, width * DOTS_ACROSS - 0.5)
    figure.ruler("y").lim(-0.5, height * DOTS_DOWN - 0.5)
    for ink, x, y in lines:
        figure.draw(figure.signal(x, y, marker=_marker(ink)).lines())
    runs = []
    for row, text in enumerate(figure.build().string().split("\n")):
        column = 0
        for colour, dots, blanks in _RUN.findall(text):
            if dots:
                runs.append((column, row, dots, int(colour) - _FIRST_COLOUR))
            column += len(dots) + len(blanks)
    return runs
