"""The scales of justice, and Sam in the dock."""

from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink

HEIGHT = 5
SCALES = (
    "  ╭────┬────╮  ",
    " ╱ ╲   │   ╱ ╲ ",
    "╰───╯  │  ╰───╯",
    "       │       ",
    "    ═══╧═══    ",
)
_FACES = {"waiting": "(o o)", "hurt": "(O_O)", "helped": "(^ ^)", "guilty": "(¬_¬)", "innocent": "(^o^)"}


def _dock(mood: str) -> list[str]:
    return ["   ,,,   ", f"  {_FACES[mood]}  ", "  ╭┴─┴╮  ", "╥═╧═══╧═╥", "║  SAM  ║"]


def courtroom(area: Area, mood: str, heard: str = "") -> None:
    """With Sam in one of his moods, and the words last heard."""
    area.block(0, 0, SCALES, Ink.ACCENT)
    area.block(17, 0, _dock(mood), Ink.TEXT)
    area.part(28, 1).paragraph(heard, Ink.STRONG)
