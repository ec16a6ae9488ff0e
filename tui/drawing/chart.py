"""Axes, curves, marks and labels."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayes_arcade.core.inference.belief import Floats
from bayes_arcade.core.wording import shortened
from bayes_arcade.tui.drawing.canvas import Area, cells_of
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.drawing.raster import DOTS_ACROSS, DOTS_DOWN, rasterise

NEEDS_GRID = 1200  # cells: in a larger plot, a point is too far from its axis to read


class Axis(NamedTuple):
    """A range, and a label for each tick."""

    low: float
    high: float
    ticks: dict[float, str]

    @classmethod
    def spanning(
        cls, low: float, high: float, most: int, label: Callable[[float], str], least_step: float = 0
    ) -> Axis:
        """With at most `most` gaps between round ticks."""
        high = high if high > low else low + 1
        rough = max((high - low) / max(most, 1), least_step)
        power = 10.0 ** math.floor(math.log10(rough) + 1e-9)
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough * (1 - 1e-9))
        ticks = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
        return cls(low, high, {tick * step: label(tick * step) for tick in ticks})

    @classmethod
    def steps(cls, needed: int, width: int, limit: int | None = None) -> Axis:
        """Grows in jumps, so that old points stay put and a new one repaints little."""
        power = 10 ** max(len(str(max(needed - 1, 1))) - 1, 1)
        span = next(power * size for size in (1, 2, 4, 6, 10) if power * size >= needed)
        span = max(min(span, limit or span), needed, 1)
        return cls.spanning(0, span, (width - 10) // (len(_brief(span)) + 3), _brief, least_step=1)

    def share(self, value: ArrayLike) -> Floats:
        """How far along it a value lies, from 0 to 1."""
        return np.asarray((np.asarray(value, dtype=float) - self.low) / (self.high - self.low))


PERCENT = Axis(0, 1, {0: "0%", 0.5: "50%", 1: "100%"})


class Curve(NamedTuple):
    """Points to join, with x rising."""

    x: ArrayLike
    y: ArrayLike
    ink: int
    label: str = ""  # written at its end


class Chart:
    """Draws its title and axes as it is made, and then whatever it is given."""

    def __init__(self, area: Area, title: str, x: Axis, y: Axis, margin: int = 0) -> None:
        """`margin` keeps columns free at the right for the curves' labels."""
        self.x, self.y = x, y
        left = max(map(len, y.ticks.values()), default=0) + 1
        # With an odd number of rows, the middle tick is in the middle.
        if len(y.ticks) == 3 and area.height % 2 and area.height > 11:
            area = area.part(y=1)
        self.field = area.part(left, 1, height=area.height - 3)
        self.plot = self.field.part(width=self.field.width - margin)
        area.text(max(min(left, area.width - len(title)), 0), 0, title, Ink.DIM)
        floor = self.plot.height + 1
        area.block(left - 1, 1, "│" * self.plot.height, Ink.FAINT)
        area.text(left - 1, floor, "└" + "─" * self.plot.width, Ink.FAINT)
        if self.plot.width * self.plot.height > NEEDS_GRID:
            for value in y.ticks.keys() - {y.low}:
                self.plot.text(0, self.row(value), ("  ·" * self.plot.width)[: self.plot.width], Ink.FAINT)
        for value, label in y.ticks.items():
            area.right(self.row(value) + 1, label, Ink.DIM, left - 1)
            area.text(left - 1, self.row(value) + 1, "┤", Ink.FAINT)
        free = 0
        for value, label in x.ticks.items():
            column = left + self.column(value)
            start = min(column - len(label) // 2, area.width - len(label))
            if start >= free:
                area.text(column, floor, "┬", Ink.FAINT)
                free = area.text(start, floor + 1, label, Ink.DIM) + 1
        self._floor = area.part(left, floor, self.plot.width, 1)

    def column(self, value: float) -> int:
        """The plot's column for an x."""
        return _cell((value - self.x.low) / (self.x.high - self.x.low), self.plot.width, DOTS_ACROSS)

    def row(self, value: float) -> int:
        """The plot's row for a y."""
        return (
            self.plot.height
            - 1
            - _cell((value - self.y.low) / (self.y.high - self.y.low), self.plot.height, DOTS_DOWN)
        )

    def value_at(self, column: int) -> float:
        """The x of a column."""
        return self.x.low + (self.x.high - self.x.low) * column / max(self.plot.width - 1, 1)

    def shade(self, low: float, high: float, char: str = "░") -> None:
        """Fill the columns between two values of x."""
        if high >= self.x.low and low <= self.x.high:
            self.plot.part(self.column(low), 0, self.column(high) - self.column(low) + 1).fill(
                char, Ink.FAINT
            )

    def curves(self, curves: Sequence[Curve], *, growing: bool = False) -> None:
        """Later curves are drawn on top, and are the first to get their labels."""
        scaled = [(curve.ink, self.x.share(curve.x), self.y.share(curve.y)) for curve in curves]
        for column, row, text, ink in rasterise(scaled, self.plot.width, self.plot.height, growing=growing):
            self.plot.text(column, row, text, ink)
        for curve in reversed(curves):
            if curve.label:
                self.label(
                    float(np.asarray(curve.x)[-1]), float(np.asarray(curve.y)[-1]), curve.label, curve.ink
                )

    def mark(self, x: float, y: float, glyph: str, ink: int, label: str = "") -> None:
        """One point, with a label if there is room."""
        self.plot.text(self.column(x), self.row(y), glyph, ink)
        if label:
            self.label(x, y, label, ink, either_side=True)

    def mark_floor(self, x: float, glyph: str, ink: int) -> None:
        """One point on the x axis."""
        if self.x.low <= x <= self.x.high:
            self._floor.text(self.column(x), 0, glyph, ink)

    def label(self, x: float, y: float, text: str, ink: int, *, either_side: bool = False) -> bool:
        """Write beside a point if there is room, but never on top of the data."""
        column, row, field = self.column(x), self.row(y), self.field
        fitted = text if either_side else shortened(text, max(field.width - column - 2, 3))
        size = len(cells_of(fitted))
        # Ends are labelled from the top down, so one that moved up would be out of order.
        for dy in (0, -1, 1) if either_side else (0, 1):
            for start in (column + 2, column - 1 - size) if either_side else (column + 2,):
                if start >= 0 and start + size <= field.width and 0 <= row + dy < field.height:
                    under = field.canvas.chars[field.y + row + dy][
                        field.x + start - 1 : field.x + start + size + 1
                    ]
                    if set(under[1 : size + 1]) <= {" ", "░", "·"} and not re.search(
                        r"[\w%]", "".join(under)
                    ):
                        field.text(start, row + dy, fitted, ink)
                        return True
        return False


def _cell(share: float, cells: int, dots: int) -> int:
    inside = min(max(share, 0), 1) if share == share else 0
    return int(inside * max(cells * dots - 1, 0) + 0.5000001) // dots


def _brief(count: float) -> str:
    if count >= 1e6:
        return f"{count / 1e6:g}M"
    return f"{count / 1e3:g}k" if count >= 1e4 else f"{count:.0f}"
