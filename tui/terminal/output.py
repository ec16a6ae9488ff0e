"""What is sent to the terminal: only the cells that changed, and no colour where none is wanted."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual.color import Color
from textual.filter import LineFilter
from textual.strip import Strip

Stretch = tuple[int, int, Iterable[Segment]]  # a column, a row, and the cells from there on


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
        return Stretches(strips).render_segments(console)


class Stretches(CompositorUpdate):
    """Cells that need no compositing."""

    def __init__(self, stretches: Sequence[Stretch]) -> None:
        self._stretches = stretches

    def render_segments(self, console: Console) -> str:
        colours, codes = console._color_system or ColorSystem.TRUECOLOR, []
        for x, y, segments in self._stretches:
            codes.append(f"\x1b[{y + 1};{x + 1}H")
            codes += [
                Strip.render_style(style, text, colours) if style else text for text, style, _ in segments
            ]
        return "".join(codes)


class Colourless(LineFilter):
    """For NO_COLOR, where Textual itself would still paint in greys."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return list(Segment.remove_color(segments))
