"""Curves into braille cells. This is the only importer of plotext.

plotext aborts the process on a NaN or a far-off point, so it is handed nothing but whole dot
positions inside the picture. It is also slow for each point, so it gets as few as will do.
"""

import atexit
import gc
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from typing import Any

import numpy as np

from bayes_arcade.core.inference.belief import Floats

DOTS_ACROSS, DOTS_DOWN = 2, 4
TILE = 16  # cells
SLACK = 0.5  # how many dots a line may stray from a point that it leaves out
_HALF = 0.5000001  # sends exact halves the same way on every machine
_FIRST_COLOUR = 16  # an ink travels through plotext as this 256-colour code plus its number
_RUN = re.compile(r"\x1b\[38;5;(\d+)m([^\x1b]+)|\x1b\[[\d;]*m|( +)")

Polyline = tuple[int, tuple[int, ...], tuple[int, ...]]  # ink, dot columns, dot rows from the bottom
Run = tuple[int, int, str, int]  # column, row, text, ink


def rasterise(
    curves: Sequence[tuple[int, Floats, Floats]], width: int, height: int, *, growing: bool = False
) -> list[Run]:
    """Each curve is an ink with rising x and any y, both scaled so that the picture spans 0 to 1.

    Curves that are `growing` at their ends are drawn in tiles, so that a new point redraws only the last.
    """
    if width < 1 or height < 1:
        return []
    dots = [(ink, *_thinned(x, y, width * DOTS_ACROSS, height * DOTS_DOWN)) for ink, x, y in curves]
    tile = TILE if growing else width
    runs: list[Run] = []
    for left in range(0, width, tile):
        cells = min(tile, width - left)
        first, last = left * DOTS_ACROSS, (left + cells) * DOTS_ACROSS - 1
        lines = tuple(
            _within(ink, x, y, first, last) for ink, x, y in dots if x and x[0] <= last and first <= x[-1]
        )
        runs += [(left + x, y, text, ink) for x, y, text, ink in _draw(lines, cells, height)] if lines else []
    return runs


def _thinned(x: Floats, y: Floats, across: int, down: int) -> tuple[list[int], list[float]]:
    """In dots, with at most two points a column: its extremes, in the order that they are met."""
    unknown = np.isnan(x) | np.isnan(y)
    if unknown.any():
        x, y = x[~unknown], y[~unknown]
    columns = (np.minimum(np.maximum(x, 0), 1) * (across - 1) + _HALF).astype(np.intp)
    rows = np.minimum(np.maximum(y, 0), 1) * (down - 1)
    if len(x) > across:
        starts = np.flatnonzero(np.diff(columns, prepend=-1))
        lows, highs = np.minimum.reduceat(rows, starts), np.maximum.reduceat(rows, starts)
        falling = rows[starts] - lows > highs - rows[starts]
        columns = columns[starts].repeat(2)
        rows = (
            np.column_stack([np.where(falling, highs, lows), np.where(falling, lows, highs)]).ravel().round()
        )
        turning = np.concatenate([[True], (rows[2:] != rows[1:-1]) | (rows[1:-1] != rows[:-2]), [True]])
        columns, rows = columns[turning], rows[turning]
    return columns.tolist(), rows.round(3).tolist()


def _within(ink: int, x: list[int], y: list[float], first: int, last: int) -> Polyline:
    def crossing(after: int, column: float) -> float:
        return y[after - 1] + (y[after] - y[after - 1]) * (column - x[after - 1]) / (x[after] - x[after - 1])

    start, stop = bisect_left(x, first), bisect_right(x, last)
    points = list(zip(x[start:stop], y[start:stop]))
    if start > 0:
        points.insert(0, (first, crossing(start, first - 0.5)))
    if stop < len(x):
        points.append((last, crossing(stop, last + 0.5)))
    kept = _simplified(points)
    return ink, tuple([column - first for column, _ in kept]), tuple([int(row + _HALF) for _, row in kept])


def _simplified(points: list[tuple[int, float]]) -> list[tuple[int, float]]:
    """Stretch each straight line for as long as some slope still passes close to every point on the way."""
    kept, least, most = points[:1], inf, -inf
    for x, y in points[1:]:
        from_x, from_y = kept[-2] if len(kept) > 1 else kept[0]
        if x > from_x and least <= (y - from_y) / (x - from_x) <= most:
            kept[-1] = x, y
        else:
            from_x, from_y = kept[-1]
            kept.append((x, y))
            least, most = (-inf, inf) if x > from_x else (inf, -inf)
        if x > from_x:
            least, most = (
                max(least, (y - SLACK - from_y) / (x - from_x)),
                min(most, (y + SLACK - from_y) / (x - from_x)),
            )
    return kept


@cache
def _figure() -> Any:
    import plotext

    # Its objects must be collected while its kernel is still loaded, or they complain on the way out.
    atexit.register(gc.unfreeze)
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
    _figure()


@lru_cache(maxsize=128)
def _draw(lines: tuple[Polyline, ...], width: int, height: int) -> list[Run]:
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
