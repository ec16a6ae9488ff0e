"""What play and the debrief share: words above and below, the game's panel, and the instruments beside it."""

from typing import NamedTuple

from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.games.generic.panel import Panel
from bayes_arcade.tui.screens.base import LARGE

WIDEST_TEXT = 130


class RoundLayout(NamedTuple):
    """The parts of a round's screen. The last three are empty in a small window."""

    top: Area
    art: Area
    menu: Area
    main: Area  # the scales or, by turns, whatever else there is no room for
    talk: Area
    chart: Area
    notes: Area
    method: Area

    @property
    def is_large(self) -> bool:
        """Whether every part has a place of its own."""
        return self.chart.height > 0


def arrange(area: Area, panel: Panel, rows: tuple[int, int, int], least_panel: int = 0) -> RoundLayout:
    """`rows` are those that the top, the menu and the talk need."""
    top_rows, menu_rows, talk_rows = rows
    air = 1 if area.height > 26 else 0
    top, rest = area.part(y=air).above(
        top_rows, gap=1 if air or area.height - top_rows - talk_rows > 14 else 0
    )
    middle, talk = rest.above(-talk_rows, gap=0)
    top, talk, nowhere = top.part(width=WIDEST_TEXT), talk.part(width=WIDEST_TEXT), area.part(height=0)
    least = least_panel or panel.width
    if area.width + 2 < LARGE[0] or area.height + 2 < LARGE[1]:
        left, main = middle.beside(min(least + max(area.width - 78, 0) // 4, 60), gap=1 + air)
        art, menu = left.above(panel.art_rows, gap=1 if panel.art_rows and left.height > 13 else 0)
        main = main.part(height=main.height - air)
        return RoundLayout(top, art, menu, main, talk, chart=nowhere, notes=nowhere, method=nowhere)
    left, right = middle.beside(min(max(area.width * 2 // 5, least + 4), 72), gap=1)
    art_rows = 2 * panel.art_rows
    table, notes = left.above(min(art_rows + menu_rows + 3, left.height - 6))
    art, menu = controls.framed(table).above(art_rows, gap=1 if art_rows else 0)
    main, lower = right.above(right.height * 3 // 5 - 1)
    chart, method = lower.beside(-min(lower.width * 2 // 5 + 2, 48), gap=1)
    return RoundLayout(top, art, menu, main, talk, chart=chart, notes=notes, method=method)
