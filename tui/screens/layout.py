"""What play and the debrief share: words above and below, a panel, and a chart in the spare room."""

from typing import NamedTuple

from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.stages.base import Stage

WIDEST_TEXT = 110


class Layout(NamedTuple):
    top: Area
    art: Area
    menu: Area
    chart: Area
    talk: Area


def arrange(area: Area, stage: Stage, top_rows: int, talk_rows: int, least_panel: int = 0) -> Layout:
    air = int(area.height > 26)
    top, rest = area.part(y=air).above(top_rows, gap=int(air or top_rows < 3 <= area.height - 19))
    middle, talk = rest.part(height=rest.height - air).above(-talk_rows, gap=air)
    least = max(stage.panel_width, least_panel)
    panel, chart = middle.beside(min(least + max(area.width - 78, 0) // 4, 60), gap=1 + 2 * air)
    art, menu = panel.above(stage.art_rows, gap=int(bool(stage.art_rows) and panel.height > 12))
    return Layout(top.part(width=WIDEST_TEXT), art, menu, chart, talk.part(width=WIDEST_TEXT))
