"""The judge, and Sam in the dock."""

from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.drawing.pictures import picture, zoom_for

HEIGHT = 5
JUDGE = (
    " ╭~~~~~╮ ",
    " ((-.-)) ",
    "  ╭┴─┴╮  ",
    "╔═╧═══╧═╗",
    "║ JUDGE ║",
)
JURY = (
    "",
    "(o.o) (-_-) (O.o) (^.^)",
    " ╭┴╮   ╭┴╮   ╭┴╮   ╭┴╮ ",
    "═╧═╧═══╧═╧═══╧═╧═══╧═╧═",
)
_FACES = {"waiting": "(o o)", "hurt": "(O_O)", "helped": "(^ ^)", "guilty": "(¬_¬)", "innocent": "(^o^)"}


def _dock(mood: str) -> list[str]:
    return ["   ,,,   ", f"  {_FACES[mood]}  ", "  ╭┴─┴╮  ", "╥═╧═══╧═╥", "║  SAM  ║"]


def courtroom(area: Area, mood: str, heard: str = "") -> None:
    """With Sam in one of his moods, and the words last heard."""
    zoom = zoom_for(area, HEIGHT)
    picture(area, (0, 0), JUDGE, Ink.ACCENT, zoom)
    picture(area, (10, 0), _dock(mood), Ink.TEXT, zoom)
    area.part(20 * zoom + 1, zoom).paragraph(heard, Ink.STRONG)
