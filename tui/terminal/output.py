"""What is sent to the terminal: only the cells that changed, and no colour where none is wanted."""

from bisect import bisect_right
from collections.abc import Sequence

from rich.console import Console
from rich.segment import Segment
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual.color import Color
from textual.filter import LineFilter
from textual.strip import Strip


class ChangedCells(ChopsUpdate):
    """Textual repaints a row from its widget's left edge. This starts where the change does."""

    def render_segments(self, console: Console) -> str:
        strips = []
        for y, left, right in self.spans:
            ends = self.chop_ends[y]
            for (start, strip), end in list(zip(self.chops[y].items(), ends))[bisect_right(ends, left) :]:
                if strip is not None and start < right:
                    x = max(start, left)
                    strips.append((x, y, strip.crop(x - start, min(end, right) - start)))
        return Strips(strips).render_segments(console)


class Strips(CompositorUpdate):
    """Stretches of cells, each with its column and row, that need no compositing."""

    def __init__(self, strips: Sequence[tuple[int, int, Strip]]) -> None:
        self._strips = strips

    def render_segments(self, console: Console) -> str:
        return "".join(f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for x, y, strip in self._strips)


class Colourless(LineFilter):
    """For NO_COLOR, where Textual itself would still paint in greys."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return list(Segment.remove_color(segments))
