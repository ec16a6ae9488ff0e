"""The inks, and how each looks in every theme and colour depth.

Colours come from the 256-colour table, so the screen is the same over SSH as in a truecolor terminal
and costs half the bytes. The hypotheses' colours follow Okabe and Ito's colour-blind-safe set.
"""

from enum import IntEnum, auto
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from rich.style import Style

Depth = Literal["full", "basic", "none"]


class Ink(IntEnum):
    """What a cell is for, which the theme turns into colours."""

    TEXT = 0
    STRONG = auto()
    DIM = auto()
    FAINT = auto()
    ACCENT = auto()
    KEY = auto()
    GOOD = auto()
    BAD = auto()
    ORANGE = auto()
    SKY = auto()
    GREEN = auto()
    PINK = auto()
    YELLOW = auto()
    RED = auto()
    BLUE = auto()
    GREY = auto()
    # The rest paint their own background.
    BAR = auto()
    BAR_STRONG = auto()
    CHOSEN = auto()
    ALERT = auto()


GRADE_INKS = {"best": Ink.GOOD, "fine": Ink.TEXT, "mistake": Ink.ACCENT, "blunder": Ink.BAD, "guess": Ink.DIM}

# In 256 colours and in 16, each for the dark theme and then the light.
_PAPER = (234, 231, 0, 15)
_BAR = (237, 253, 4, 7)
_COLOURS = {
    Ink.TEXT: (252, 236, 7, 0),
    Ink.STRONG: (231, 16, 15, 0),
    Ink.DIM: (246, 242, 7, 0),
    Ink.FAINT: (240, 249, 7, 0),
    Ink.ACCENT: (221, 94, 11, 4),
    Ink.KEY: (221, 94, 11, 4),
    Ink.GOOD: (79, 29, 10, 2),
    Ink.BAD: (210, 160, 9, 1),
    Ink.ORANGE: (214, 166, 3, 1),
    Ink.SKY: (75, 32, 14, 4),
    Ink.GREEN: (36, 29, 10, 2),
    Ink.PINK: (175, 132, 13, 5),
    Ink.YELLOW: (228, 100, 11, 3),
    Ink.RED: (202, 124, 9, 9),
    Ink.BLUE: (69, 19, 12, 6),
    Ink.GREY: (250, 240, 15, 0),
    Ink.BAR: (250, 239, 7, 0),
    Ink.BAR_STRONG: (231, 16, 15, 0),
    Ink.CHOSEN: (16, 231, 0, 15),
    Ink.ALERT: (231, 231, 15, 15),
}
_GROUNDS = {Ink.BAR: _BAR, Ink.BAR_STRONG: _BAR, Ink.CHOSEN: (221, 94, 3, 4), Ink.ALERT: (124, 124, 1, 1)}
_BOLD = (Ink.STRONG, Ink.BAR_STRONG, Ink.KEY)


def hue(index: int) -> Ink:
    """A hypothesis's colour, the same on every screen."""
    return Ink(Ink.ORANGE + index % 8)


def colour_code(ink: int) -> int | None:
    """For printing on the terminal's own background, where only the hypotheses are coloured."""
    return _COLOURS[Ink(ink)][1] if ink >= Ink.ORANGE else None


class Look(NamedTuple):
    """All that decides how an ink appears."""

    is_dark: bool = True
    depth: Depth = "full"
    paper: str = ""  # where the theme's background is not the usual one
    bar: str = ""  # likewise for the title bar's


@cache
def styles(look: Look) -> "tuple[Style, ...]":
    """A style for each ink."""
    from rich.style import Style

    if look.depth == "none":
        return tuple(
            Style(bold=ink in (*_BOLD, Ink.ACCENT), dim=ink == Ink.FAINT, reverse=ink in _GROUNDS)
            for ink in Ink
        )
    column = (0 if look.is_dark else 1) + (2 if look.depth == "basic" else 0)
    themed: dict[tuple[int, ...], str] = {_PAPER: look.paper, _BAR: look.bar}
    return tuple(
        Style(
            color=f"color({_COLOURS[ink][column]})",
            bgcolor=themed.get(_GROUNDS.get(ink, _PAPER)) or f"color({_GROUNDS.get(ink, _PAPER)[column]})",
            bold=ink in _BOLD or None,
            # Not bright black, which some terminals show as their background.
            dim=(ink == Ink.FAINT and look.depth == "basic") or None,
        )
        for ink in Ink
    )
