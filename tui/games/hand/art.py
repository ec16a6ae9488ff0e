"""Fists and open palms."""

from collections.abc import Sequence

from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink

HEIGHT = 5
FIST = (
    "           ",
    "  ╭─┬─┬─┬─╮",
    "╭─┤ │ │ │ │",
    "│ ╰─┴─┴─┴─┤",
    "╰──╮    ╭─╯",
)
PALM = (
    "   ╭╮╭╮╭╮╭╮",
    "╭╮ ││││││││",
    "│╰─╯╰╯╰╯╰╯│",
    "╰╮        │",
    " ╰─╮    ╭─╯",
)


def fists(
    area: Area, names: Sequence[str], chosen: int | None, words: Sequence[str], held: Sequence[str] = ()
) -> list[Area]:
    """Closed, with a word over each, or open on what they held. Returns each hand's area."""
    pitch = min(area.width // len(names), 20)
    places = [area.part(index * pitch, 0, pitch, HEIGHT + 1) for index in range(len(names))]
    for index, (place, name) in enumerate(zip(places, names)):
        ink = Ink.ORANGE + index
        place.block(1, 0, PALM if held else FIST, ink)
        if held:
            place.text(5, 3, held[index], Ink.STRONG)
        else:
            place.text(4, 0, f"{words[index]:^7}".rstrip(), Ink.STRONG)
        label = f"[{name}]" if index == chosen else name
        place.text(7 - len(label) // 2, HEIGHT, label, Ink.CHOSEN if index == chosen else ink)
    return places
