"""Press keys with no terminal, and save the screen as text or SVG."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual import events
from textual.strip import Strip

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import quoted
from bayes_arcade.tui.app import ArcadeApp
from bayes_arcade.tui.drawing.canvas import LARGEST
from bayes_arcade.tui.terminal.keys import events_for

STILL_FRAMES = 3  # a footer or a notice takes a frame or two to follow the screen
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
    """Read `80x24`."""
    found = re.fullmatch(r"\s*(\d{1,4})\s*[x×]\s*(\d{1,4})\s*", text.lower())
    if not found or not all(1 <= int(side) <= most for side, most in zip(found.groups(), LARGEST)):
        raise InputError(
            f"{quoted(text)} is not a size; write it like 80x24, up to {LARGEST[0]}x{LARGEST[1]}"
        )
    return int(found[1]), int(found[2])


def read_keys(text: str) -> list[events.Key]:
    """Textual's key names, or single characters."""
    return [_key(name) for name in text.split()]


async def at_rest(app: ArcadeApp) -> list[Strip]:
    """The screen, once every key has landed and nothing on it moves."""
    pictures: list[list[Strip]] = []
    while len(pictures) < STILL_FRAMES or any(one != pictures[-1] for one in pictures[-STILL_FRAMES:]):
        await app.rest()
        if app.return_code is None:
            await app.screen.wait_for_refresh()
        pictures.append(app.strips())
    return pictures[-1]


async def take(app: ArcadeApp, size: tuple[int, int], keys: Sequence[events.Key], *, as_svg: bool) -> str:
    """Run the app with no terminal, press the keys, and return its screen."""
    async with app.run_test(size=size, notifications=True):
        picture = await at_rest(app)
        for key in keys:
            # Quitting takes the screen away, so it is seen first.
            if key.key.lower() in ("q", "ctrl+c", "ctrl+q"):
                picture = await at_rest(app)
            app.post_message(key)
            await app.rest()
            if app.return_code is not None:
                break
        else:
            picture = await at_rest(app)
        return svg_of(app, picture) if as_svg else text_of(app, picture)


def text_of(app: ArcadeApp, picture: list[Strip]) -> str:
    """A screen as lines of text."""
    return "".join(app.as_drawn(row.text).rstrip() + "\n" for row in picture)


def svg_of(app: ArcadeApp, picture: list[Strip]) -> str:
    """A screen as an SVG that loads nothing from elsewhere."""
    width, height = app.size
    console = Console(
        file=io.StringIO(), record=True, width=width, height=height, legacy_windows=False, no_color=False
    )
    for row in picture:
        segments = [Segment(app.as_drawn(text), style) for text, style, _ in Segment.simplify(_cells(row))]
        console.print(Segments([*segments, Segment.line()]), end="")
    ground = app.screen.styles.background.rgb
    colours = TerminalTheme(ground, (128, 128, 128), [(0, 0, 0)] * 8)
    return console.export_svg(title="Bayes Arcade", theme=colours, code_format=_SVG, unique_id="arcade")


def _cells(row: Strip) -> Iterator[Segment]:
    """A blank takes the look of the cell before it where that cannot be seen. Textual's varies by run."""
    before = Style()
    for text, style, _ in row.discard_meta():
        own = _plain(style or Style())
        for character in text:
            if character != " " or own.reverse or own.underline:
                before = own
            elif before.bgcolor != own.bgcolor or before.reverse or before.underline:
                before = own.background_style
            yield Segment(character, before)


def _plain(style: Style) -> Style:
    """The same look, spelt one way, so that neighbours that look alike are joined."""
    ink, ground = (colour and colour.get_truecolor().hex for colour in (style.color, style.bgcolor))
    marks = [name for name in ("bold", "dim", "italic", "underline", "reverse") if getattr(style, name)]
    return Style(color=ink, bgcolor=ground) + Style.parse(" ".join(marks))


def _key(name: str) -> events.Key:
    if len(name) > 1:
        name = {"esc": "escape", "return": "enter"}.get(name.lower(), name.lower())
        if name in _NAMED.split() or re.fullmatch(r"f\d\d?|((ctrl|shift|alt)\+)+\w+", name):
            return events.Key(name, None)
    for event in events_for(_character(name)):
        if isinstance(event, events.Key):
            return event
    raise InputError(
        f"{quoted(name)} is not a key; use a character, or a name such as space, enter, left or escape"
    )


def _character(name: str) -> str:
    if len(name) == 1 or name in _SIGNS:
        return _SIGNS.get(name, name)
    for spelling in (name.replace("_", " "), name.replace("_", "-", 1).replace("_", " ")):
        with suppress(KeyError):
            return unicodedata.lookup(spelling)
    return ""
