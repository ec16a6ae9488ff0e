"""The footer of keys.

Textual's own mounts and styles a widget for each key whenever one changes, which costs more than drawing a
whole round. In a full class that would be most of the work, so this one is a row of canvas.
"""

from functools import partial
from itertools import groupby

from textual.binding import Binding

from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.widgets.canvas_view import CanvasView


class KeyBar(CanvasView):
    """The screen's bindings that are to be shown. A click presses one."""

    def __init__(self, *, show_command_palette: bool) -> None:
        super().__init__(self._draw_keys)
        self._has_palette = show_command_palette
        self._keys: list[Binding] | None = None

    @property
    def allow_select(self) -> bool:
        return False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.update_keys())

    def update_keys(self) -> None:
        """Look at the screen's bindings again."""
        self._keys = None
        self.redraw()

    def redraw(self) -> None:
        if self._keys is None or self._look != self.arcade.look:
            super().redraw()

    def _draw_keys(self, area: Area) -> None:
        if self._keys is None:
            shown = [one.binding for one in self.screen.active_bindings.values() if one.binding.show]
            self._keys = [
                one for one in shown if one is next(first for first in shown if first.action == one.action)
            ]
        if self._has_palette:
            more, x = "^p more ", area.width - len("^p more ")
            area.spans(x, 0, ("^p", Ink.KEY), (more[2:], Ink.DIM))
            area.part(x).on_click(partial(self.app.simulate_key, self.app.COMMAND_PALETTE_BINDING))
            area = area.part(width=x - 1)
        x = 1
        for _, same in groupby(self._keys, lambda binding: binding.group or binding.key):
            *others, last = same
            gap = "" if last.group and last.group.compact else " "
            for binding in others:
                x = self._draw_key(area, x, binding, gap)
            x = self._draw_key(area, x, last, f" {last.description}") + 1

    def _draw_key(self, area: Area, x: int, binding: Binding, label: str) -> int:
        end = area.spans(x, 0, (self.app.get_key_display(binding), Ink.KEY), (label, Ink.DIM))
        area.part(x, 0, end - x).on_click(partial(self.app.simulate_key, binding.key))
        return end
