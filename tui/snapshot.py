"""Press keys with no terminal, and save the screen as text or SVG."""

import io
import re
import unicodedata

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import quoted
from bayes_arcade.tui import palette
from bayes_arcade.tui.arcade import LARGEST, Arcade

_NAMED = "enter escape tab backspace delete insert left right up down home end pageup pagedown"
_SIGNS = {
    "space": " ",
    "slash": "/",
    "minus": "-",
    "plus": "+",
    "underscore": "_",
    "at": "@",
    "backslash": "\\",
}
_SVG = """<svg class="rich-terminal" viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace;
  font-size: {char_height}px; line-height: {line_height}px }}
.{unique_id}-title {{ font: bold 18px sans-serif }}
{styles}
</style>
<defs><clipPath id="{unique_id}-clip-terminal">
<rect x="0" y="0" width="{terminal_width}" height="{terminal_height}"/></clipPath>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})" clip-path="url(#{unique_id}-clip-terminal)">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,4})\s*[x×]\s*(\d{1,4})\s*", text.lower())
    if not found or not all(1 <= int(side) <= most for side, most in zip(found.groups(), LARGEST)):
        raise InputError(
            f"{quoted(text)} is not a size; write it like 80x24, up to {LARGEST[0]}x{LARGEST[1]}"
        )
    return int(found[1]), int(found[2])


def read_keys(text: str) -> list[tuple[str, str | None]]:
    """Textual's key names, or single characters, each with the character that it types."""
    return [_key(name) for name in text.split()]


def as_text(arcade: Arcade) -> str:
    return "\n".join(arcade.canvas().lines()) + "\n"


def as_svg(arcade: Arcade) -> str:
    from rich.color import Color
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.terminal_theme import TerminalTheme

    canvas, theme = arcade.canvas(), arcade.settings["theme"]
    styles = palette.styles(theme, "full")
    console = Console(
        file=io.StringIO(),
        record=True,
        width=canvas.width,
        height=canvas.height,
        legacy_windows=False,
        no_color=False,
    )
    for y in range(canvas.height):
        console.print(
            Segments([*(Segment(text, styles[ink]) for text, ink in canvas.runs(y)), Segment.line()]), end=""
        )
    ground = Color.from_ansi(palette.paper(theme)).get_truecolor()
    colours = TerminalTheme(ground, (128, 128, 128), [(0, 0, 0)] * 8)
    return console.export_svg(title="Bayes Arcade", theme=colours, code_format=_SVG, unique_id="arcade")


def _key(name: str) -> tuple[str, str | None]:
    if len(name) == 1:
        return name, name
    name = {"esc": "escape", "return": "enter"}.get(name.lower(), name.lower())
    if name in _NAMED.split() or re.fullmatch(r"f\d\d?|((ctrl|shift|alt)\+)+\w+", name):
        return name, None
    for spelling in (name.replace("_", " "), name.replace("_", "-", 1).replace("_", " ")):
        try:
            return name, _SIGNS.get(name) or unicodedata.lookup(spelling)
        except KeyError:
            continue
    raise InputError(
        f"{quoted(name)} is not a key; use a character, or a name such as space, enter, left or escape"
    )
