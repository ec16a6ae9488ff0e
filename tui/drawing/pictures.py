"""Line art at twice its size, for a large window."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bayes_arcade.tui.drawing.canvas import Area

_WORD = re.compile(r"[A-Za-z0-9?]{2,}")
# Each is two cells across and two down.
_ENLARGED = {
    "█": "████",
    "▀": "██  ",
    "▄": "  ██",
    "▌": "█ █ ",
    "▐": " █ █",
    "╱": " ╱╱ ",
    "╲": "╲  ╲",
    "~": "~~  ",
    "_": "__  ",
}
_ACROSS = {"LIGHT": "─", "HEAVY": "━", "DOUBLE": "═"}
_DOWN = {"LIGHT": "│", "HEAVY": "┃", "DOUBLE": "║"}


def zoom_for(area: Area, rows: int) -> int:
    """2 where a picture of this many rows has room to double, and otherwise 1."""
    return 2 if area.height >= 2 * rows - 1 else 1


def picture(area: Area, place: tuple[int, int], lines: Sequence[str], ink: int, zoom: int) -> None:
    """Its place is given at its own size."""
    area.block(place[0] * zoom, place[1] * zoom, _doubled(tuple(lines)) if zoom > 1 else lines, ink)


@lru_cache(maxsize=128)
def _doubled(lines: tuple[str, ...]) -> list[str]:
    rows = []
    for line in lines:
        cells = [_ENLARGED.get(char) or _with_strokes(char) for char in line]
        upper = "".join(cell[:2] for cell in cells)
        for word in _WORD.finditer(line):
            upper = upper[: 2 * word.start()] + word[0].center(2 * len(word[0])) + upper[2 * word.end() :]
        rows += [upper, "".join(cell[2:] for cell in cells)]
    return rows


def _with_strokes(char: str) -> str:
    """A box character's strokes go on to the right and below. Its name says which it has, and how heavy."""
    name = unicodedata.name(char, "")
    if not name.startswith("BOX"):
        return f"{char}   "

    def stroke(directions: str, strokes: dict[str, str]) -> str:
        part = next((part for part in name.split(" AND ") if re.search(rf"\b({directions})\b", part)), None)
        if part is None:
            return " "
        weight = re.search("LIGHT|HEAVY|DOUBLE|SINGLE", f"{part} {name}")
        return strokes.get(weight[0] if weight else "", strokes["LIGHT"])

    return f"{char}{stroke('RIGHT|HORIZONTAL', _ACROSS)}{stroke('DOWN|VERTICAL', _DOWN)} "
