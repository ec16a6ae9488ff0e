"""The canvas as a Textual widget. It repaints only the cells that changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events, getters
from textual.geometry import Region
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from bayes_arcade.tui.app import ArcadeApp
from bayes_arcade.tui.drawing import palette
from bayes_arcade.tui.drawing.canvas import Area, Canvas, Zone, runs
from bayes_arcade.tui.drawing.palette import Look

_SELECTED = Style(reverse=True)
BLOCK = 20  # cells
NEAR = 6  # changes that are closer than this many cells are repainted as one


class CanvasView(Widget):
    """Calls `draw` for a whole new picture each time, and works out the difference."""

    arcade = getters.app(ArcadeApp)

    def __init__(self, draw: Callable[[Area], None], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self.canvas = Canvas(0, 0)
        self._look = Look()
        self._dragging: Zone | None = None

    @property
    def allow_select(self) -> bool:
        """Text can be selected by a drag that does not start on a control."""
        return self.canvas.zone_at(*(self.app.mouse_position - self.region.offset)) is None

    def redraw(self) -> None:
        """Draw again, if the widget is on show."""
        if not self.size:
            return
        old, old_look = self.canvas, self._look
        new = self._drawn()
        if (old.width, old.height, old_look) != (new.width, new.height, self._look):
            self.refresh()
        elif changed := [region for y in range(new.height) for region in _changes(old, new, y)]:
            if self.arcade.is_uncovered(self.screen) and not self.text_selection:
                x, y = self.content_region.offset
                self.arcade.paint((x + one.x, y + one.y, self._stretch(one)) for one in changed)
            else:
                self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if (self.canvas.width, self.canvas.height) != self.size:
            self._drawn()
        strips = [self._strip(y) for y in crop.line_range]
        return (
            strips
            if crop.width == self.canvas.width
            else [strip.crop(crop.x, crop.right) for strip in strips]
        )

    def render_line(self, y: int) -> Strip:
        """Textual asks for a single line only to find the character under the mouse."""
        return self._strip(y).apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(self.canvas.lines()) + "\n"), "\n"

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if zone := self.canvas.zone_at(event.x, event.y):
            self._press(zone, event)
            if zone.drags:
                self._dragging = zone
                self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragging and event.button:
            self._press(self._dragging, event)

    def on_mouse_up(self) -> None:
        self._dragging = None
        self.release_mouse()

    def on_mouse_scroll_up(self) -> None:
        self.app.simulate_key("up")

    def on_mouse_scroll_down(self) -> None:
        self.app.simulate_key("down")

    def _press(self, zone: Zone, event: events.MouseEvent) -> None:
        with self.arcade.telling_errors():
            zone.press(event.x - zone.area.x, event.y - zone.area.y)

    def _drawn(self) -> Canvas:
        self.canvas.zones.clear()  # they refer back to it, and would keep it until the next collection
        self.canvas, self._look = Canvas(*self.size), self.arcade.look
        self._draw(self.canvas.area)
        return self.canvas

    def _stretch(self, part: Region) -> list[Segment]:
        cells = slice(part.x, part.right)
        return _segments(self.canvas.chars[part.y][cells], self.canvas.inks[part.y][cells], self._look)

    def _strip(self, y: int) -> Strip:
        canvas = self.canvas
        if not 0 <= y < canvas.height:
            return Strip.blank(canvas.width)
        strip = _strip(tuple(canvas.chars[y]), bytes(canvas.inks[y]), self._look)
        if (selection := self.text_selection) and (span := selection.get_span(y)):
            start, end = span[0], canvas.width if span[1] < 0 else span[1]
            selected = strip.crop(start, end).apply_style(_SELECTED)
            return Strip.join([strip.crop(0, start), selected, strip.crop(end)])
        return strip


@lru_cache(maxsize=64)
def _strip(chars: tuple[str, ...], inks: bytes, look: Look) -> Strip:
    return Strip(_segments(chars, inks, look), len(chars))


def _segments(chars: Sequence[str], inks: bytes | bytearray, look: Look) -> list[Segment]:
    styles = palette.styles(look)
    return [Segment(text, styles[ink]) for text, ink in runs(chars, inks)]


def _changes(old: Canvas, new: Canvas, y: int) -> list[Region]:
    """The stretches of a row that differ."""
    if old.chars[y] == new.chars[y] and old.inks[y] == new.inks[y]:
        return []
    if old.has_wide or new.has_wide:  # a stretch must not start in the middle of a character
        return [Region(0, y, new.width, 1)]
    was, now, inks_were, inks = old.chars[y], new.chars[y], old.inks[y], new.inks[y]
    # Most of a wide row is unchanged, and comparing slices is far quicker than comparing cells.
    blocks = (slice(x, x + BLOCK) for x in range(0, new.width, BLOCK))
    suspects = [one for one in blocks if was[one] != now[one] or inks_were[one] != inks[one]]
    columns = range(new.width)
    stretches: list[list[int]] = []
    for x in [x for one in suspects for x in columns[one] if was[x] != now[x] or inks_were[x] != inks[x]]:
        if stretches and x - stretches[-1][1] < NEAR:
            stretches[-1][1] = x
        else:
            stretches.append([x, x])
    return [Region(first, y, last - first + 1, 1) for first, last in stretches]
