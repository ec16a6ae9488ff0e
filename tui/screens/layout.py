"""What play and the debrief share: words above and below, a panel, and a chart in the spare room."""

from typing import NamedTuple

from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.games.generic.panel import Panel

WIDEST_TEXT = 110


class RoundLayout(NamedTuple):
    """The parts of a round's screen."""

    top: Area
    art: Area
    menu: Area
    chart: Area
    talk: Area


def arrange(area: Area, panel: Panel, top_rows: int, talk_rows: int, least_panel: int = 0) -> RoundLayout:
    """A tall window gets a blank row between its parts."""
    air = 1 if area.height > 26 else 0
    has_spare_row = top_rows < 3 <= area.height - 19
    top, rest = area.part(y=air).above(top_rows, gap=1 if air or has_spare_row else 0)
    middle, talk = rest.part(height=rest.height - air).above(-talk_rows, gap=air)
    least = max(panel.width, least_panel)
    left, chart = middle.beside(min(least + max(area.width - 78, 0) // 4, 60), gap=1 + 2 * air)
    art, menu = left.above(panel.art_rows, gap=1 if panel.art_rows and left.height > 12 else 0)
    return RoundLayout(top.part(width=WIDEST_TEXT), art, menu, chart, talk.part(width=WIDEST_TEXT))
