"""A grid of cells for art, charts and boards. It has no markup, so a user's text can only ever be text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bayes_arcade.core.wording import printable
from bayes_arcade.tui.drawing.palette import Ink

LARGEST = (500, 200)  # columns and rows
InkedText = tuple[str, int]
_ONE_INK = re.compile(rb"(.)\1*", re.DOTALL)
_ONE_CELL_EACH = re.compile("[ -~¡-¬®-˿‐-‧←-⋿─-◼★☆♥♡✓✗⠀-⣿]*")


class Zone(NamedTuple):
    """A part of the canvas that takes clicks."""

    area: Area
    press: Callable[[int, int], None]  # told the column and row from its corner; a drag may leave it
    drags: bool


class Canvas:
    """A character and an ink for each cell."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.chars = [[" "] * width for _ in range(height)]  # a wide character is followed by ""
        self.inks = [bytearray(width) for _ in range(height)]
        self.zones: list[Zone] = []
        self.has_wide = False

    @property
    def area(self) -> Area:
        """The whole of it."""
        return Area(self, 0, 0, self.width, self.height)

    def zone_at(self, x: int, y: int) -> Zone | None:
        """The uppermost."""
        return next((zone for zone in reversed(self.zones) if zone.area.holds(x, y)), None)

    def lines(self) -> list[str]:
        """As plain text."""
        return ["".join(row).rstrip() for row in self.chars]

    def runs(self, y: int) -> list[InkedText]:
        """One row's stretches of one ink."""
        return runs(self.chars[y], self.inks[y])


def runs(chars: Sequence[str], inks: bytes | bytearray) -> list[InkedText]:
    """A row's stretches of one ink. A blank joins its neighbour, which saves escape codes."""
    found: list[InkedText] = []
    for same in _ONE_INK.finditer(inks):
        text, ink = "".join(chars[same.start() : same.end()]), inks[same.start()]
        before, old = found[-1] if found else ("", Ink.BAR)
        if ink < Ink.BAR > old and (ink == old or text.isspace() or before.isspace()):
            found[-1] = before + text, old if text.isspace() else ink
        else:
            found.append((text, ink))
    return found


@dataclass(slots=True)
class Area:
    """A rectangle of the canvas with its own coordinates. Whatever falls outside it is not drawn."""

    canvas: Canvas
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        """Whether a cell of the canvas is inside."""
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def part(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Area:
        """A rectangle within this one, cut to fit."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = self.width - x if width is None else min(max(width, 0), self.width - x)
        height = self.height - y if height is None else min(max(height, 0), self.height - y)
        return Area(self.canvas, self.x + x, self.y + y, width, height)

    def row(self, y: int) -> Area:
        """One row, or nothing if it lies outside."""
        return self.part(y=y, height=1 if y >= 0 else 0)

    def above(self, rows: int, gap: int = 0) -> tuple[Area, Area]:
        """Split off the top rows or, if `rows` is negative, leave that many for the bottom."""
        rows = rows if rows >= 0 else self.height + rows - gap
        return self.part(height=rows), self.part(y=rows + gap)

    def beside(self, columns: int, gap: int = 2) -> tuple[Area, Area]:
        """Split off the left columns or, if `columns` is negative, leave that many for the right."""
        columns = columns if columns >= 0 else self.width + columns - gap
        return self.part(width=columns), self.part(x=columns + gap)

    def joined(self, other: Area) -> Area:
        """This and one that is to its right or below it, as one."""
        return Area(
            self.canvas, self.x, self.y, other.x + other.width - self.x, other.y + other.height - self.y
        )

    def centred(self, width: int, height: int) -> Area:
        """A rectangle in the middle."""
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def text(self, x: int, y: int, text: str, ink: int = Ink.TEXT, width: int | None = None) -> int:
        """Write on one row, ending in … if it passes `width`, and return the next column."""
        cells = cells_of(text)
        room = self.width - x if width is None else min(width, self.width - x)
        if not 0 <= y < self.height or x < 0 or room <= 0:
            return x + len(cells)
        if len(cells) > room:
            cells = [*cells[: room - 1], "…"] if cells[room - 1] else [*cells[: room - 2], "…", " "]
        canvas, left = self.canvas, self.x + x
        row, right = canvas.chars[self.y + y], left + len(cells)
        if canvas.has_wide and cells:  # never leave half of a wide character
            if not row[left]:
                row[left - 1] = " "
            if right < canvas.width and not row[right]:
                row[right] = " "
        canvas.has_wide |= not isinstance(cells, str) and "" in cells
        row[left:right] = cells
        canvas.inks[self.y + y][left:right] = bytes([ink]) * len(cells)
        return x + len(cells)

    def spans(self, x: int, y: int, *spans: InkedText) -> int:
        """Write several texts in a row, and return the next column."""
        for text, ink in spans:
            x = self.text(x, y, text, ink)
        return x

    def right(self, y: int, text: str, ink: int = Ink.TEXT, end: int | None = None) -> int:
        """Write so as to finish before column `end`, and return the first column."""
        x = max((self.width if end is None else end) - len(cells_of(text)), 0)
        self.text(x, y, text, ink)
        return x

    def middle(self, y: int, text: str, ink: int = Ink.TEXT) -> None:
        """Write in the middle of a row."""
        self.text(max((self.width - len(cells_of(text))) // 2, 0), y, text, ink)

    def block(self, x: int, y: int, lines: Iterable[str], ink: int = Ink.TEXT) -> None:
        """Write lines one under another."""
        for row, line in enumerate(lines, y):
            self.text(x, row, line, ink)

    def paragraph(self, text: str, ink: int = Ink.TEXT, y: int = 0) -> int:
        """Wrap text from row `y`, and return the next free row."""
        lines = list(wrapped(text, self.width))
        room = max(self.height - y, 0)
        if 0 < room < len(lines):
            lines[room - 1] += " " + lines[room] + " …"
        self.block(0, y, lines[:room], ink)
        return y + min(len(lines), room)

    def fill(self, char: str = " ", ink: int = Ink.TEXT) -> None:
        """With one character."""
        self.block(0, 0, [char * self.width] * self.height, ink)

    def on_press(self, press: Callable[[int, int], None], *, drags: bool = False) -> None:
        self.canvas.zones.append(Zone(self, press, drags))

    def on_click(self, click: Callable[[], None]) -> None:
        self.on_press(lambda _x, _y: click())


def cells_of(text: str) -> Sequence[str]:
    """One entry for each cell that a text covers. A wide character's second is empty."""
    is_plain = (text.isascii() and text.isprintable()) or _ONE_CELL_EACH.fullmatch(text)
    return text if is_plain else _measured(printable(text[:2000]))


@lru_cache(maxsize=512)
def _measured(text: str) -> tuple[str, ...]:
    from rich.cells import get_character_cell_size

    cells: list[str] = []
    for char in text:
        size = get_character_cell_size(char)
        if size:
            cells += [char, ""][:size]
        elif cells and char not in "\u200d\ufe0f":  # terminals disagree on how wide joined emoji are
            cells[-1 if cells[-1] else -2] += char
    return tuple(cells)


@lru_cache(maxsize=512)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """A text's lines at this width."""
    lines: list[str] = []
    width = max(width, 2)
    for paragraph in text[:20_000].splitlines():
        line: list[str] = []
        for word in paragraph.split():
            cells = list(cells_of(word))
            if line and len(line) + 1 + len(cells) > width:
                lines.append("".join(line))
                line = []
            line += [" ", *cells] if line else cells
            while len(line) > width:
                cut = width if line[width] else width - 1
                lines.append("".join(line[:cut]))
                line = line[cut:]
        lines.append("".join(line))
    return tuple(lines)
