"""Dice, drawn large."""

from collections.abc import Sequence

from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.drawing.pictures import picture, zoom_for

HEIGHT = 5
_PIPS = ("4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_DIGITS = (
    "┏━┓╺┓ ┏━┓┏━┓╻ ╻┏━╸┏━┓┏━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛╺━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸┗━┛  ╹┗━┛┗━┛  ╹┗━┛┗━┛",
)


def die(face: int | None) -> list[str]:
    """Pips up to nine, and then digits. With no face it is a question mark."""
    if face is not None and face <= len(_PIPS):
        rows = [
            " " + " ".join("●" if str(3 * y + x) in _PIPS[face - 1] else " " for x in range(3)) + " "
            for y in range(3)
        ]
    elif face is not None and face < 100:
        rows = [" ".join(row[3 * int(digit) :][:3] for digit in str(face)) for row in _DIGITS]
    else:
        rows = [" " * 7, f"{face or '?':^7}", " " * 7]
    return ["╭───────╮", *(f"│{row}│" for row in rows), "╰───────╯"]


def dice_tray(
    area: Area, earlier: Sequence[int], count: int, latest: int | None, *, ink: int = Ink.STRONG
) -> None:
    """The latest roll, large, with the last few of `count` beside it. They fill a page, then start anew."""
    zoom = zoom_for(area, HEIGHT)
    picture(area, (0, 0), die(latest), ink, zoom)
    left = 9 * zoom + 1
    pitch = max(len(str(max(earlier, default=0))), 2) + 1
    across = max(min((area.width - left) // pitch, 10), 1)
    shown = (count - 1) % (HEIGHT * across) + 1 if count else 0
    for index, face in enumerate(earlier[len(earlier) - shown :]):
        area.right(index // across, str(face), Ink.DIM, left + pitch * (index % across + 1))
