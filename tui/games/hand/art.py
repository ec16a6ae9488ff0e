"""Fists and open palms."""

from collections.abc import Sequence

from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.drawing.pictures import picture, zoom_for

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
    zoom = zoom_for(area, HEIGHT + 1) if area.width >= 24 * len(names) else 1
    pitch = min(area.width // len(names), 20 * zoom)
    places = [area.part(index * pitch, 0, pitch, HEIGHT * zoom + 1) for index in range(len(names))]
    for index, (place, name) in enumerate(zip(places, names)):
        ink = Ink.ORANGE + index
        picture(place.part(1), (0, 0), PALM if held else FIST, ink, zoom)
        if held:
            place.text(5 * zoom, 3 * zoom, held[index], Ink.STRONG)
        else:
            place.text(7 * zoom - 3, zoom - 1, f"{words[index]:^7}".rstrip(), Ink.STRONG)
        label = f"[{name}]" if index == chosen else name
        place.text(7 * zoom - len(label) // 2, HEIGHT * zoom, label, Ink.CHOSEN if index == chosen else ink)
    return places


def asking(place: Area, name: str) -> None:
    """Relabel a fist that is pointed at for a question, and has not been chosen as the call."""
    zoom = place.height // HEIGHT
    place.text(max(7 * zoom - (len(name) + 4) // 2, 0), HEIGHT * zoom, f"ask {name}", Ink.ACCENT)
