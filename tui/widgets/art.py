"""The drawings. Each is five rows tall."""

from collections.abc import Sequence

from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.palette import Ink

HEIGHT = 5
_PIPS = ("4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_DIGITS = (
    "┏━┓╺┓ ┏━┓┏━┓╻ ╻┏━╸┏━┓┏━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛╺━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸┗━┛  ╹┗━┛┗━┛  ╹┗━┛┗━┛",
)
BANNER = (
    "┏┓ ┏━┓╻ ╻┏━╸┏━┓   ┏━┓┏━┓┏━╸┏━┓╺┳┓┏━╸",
    "┣┻┓┣━┫┗┳┛┣╸ ┗━┓   ┣━┫┣┳┛┃  ┣━┫ ┃┃┣╸ ",
    "┗━┛╹ ╹ ╹ ┗━╸┗━┛   ╹ ╹╹┗╸┗━╸╹ ╹╺┻┛┗━╸",
)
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
CLOCHE = (
    "      ╭╮      ",
    "   ╭──┴┴──╮   ",
    " ╭─╯      ╰─╮ ",
    " │    ??    │ ",
    "═╧══════════╧═",
)
BAKES = (
    (
        "    (  (      ",
        "     )  )     ",
        "    ▄▄▄▄▄▄    ",
        "  ▐████▌████▌ ",
        "══════════════",
    ),
    (
        "   ●      ●   ",
        " ╭─┴─╮  ╭─┴─╮ ",
        "(~~~~~)(~~~~~)",
        " ╲│││╱  ╲│││╱ ",
        "══════════════",
    ),
)
SCALES = (
    "  ╭────┬────╮  ",
    " ╱ ╲   │   ╱ ╲ ",
    "╰───╯  │  ╰───╯",
    "       │       ",
    "    ═══╧═══    ",
)
_FACES = {"waiting": "(o o)", "hurt": "(O_O)", "helped": "(^ ^)", "guilty": "(¬_¬)", "innocent": "(^o^)"}


def die(face: int | None) -> list[str]:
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


def coin(side: str, edge_on: bool = False) -> list[str]:
    if edge_on:
        return ["    ▄▄     ", *["    ██     "] * 3, "    ▀▀     "]
    return ["  ▄▀▀▀▀▀▄  ", "▄▀       ▀▄", f"█{side:^9}█", "▀▄       ▄▀", "  ▀▄▄▄▄▄▀  "]


def dock(mood: str) -> list[str]:
    return ["   ,,,   ", f"  {_FACES[mood]}  ", "  ╭┴─┴╮  ", "╥═╧═══╧═╥", "║  SAM  ║"]


def dice_tray(
    area: Area, earlier: Sequence[int], count: int, latest: int | None, ink: int = Ink.STRONG
) -> None:
    """The latest roll, large, with the last few of `count` beside it. They fill a page, then start anew."""
    area.block(0, 0, die(latest), ink)
    pitch = max(len(str(max(earlier, default=0))), 2) + 1
    across = max(min((area.width - 10) // pitch, 10), 1)
    shown = (count - 1) % (HEIGHT * across) + 1 if count else 0
    for index, face in enumerate(earlier[len(earlier) - shown :]):
        area.right(index // across, str(face), Ink.DIM, 10 + pitch * (index % across + 1))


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


def courtroom(area: Area, mood: str, heard: str = "") -> None:
    area.block(0, 0, SCALES, Ink.ACCENT)
    area.block(17, 0, dock(mood), Ink.TEXT)
    area.part(28, 1).paragraph(heard, Ink.STRONG)
