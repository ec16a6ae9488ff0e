"""A lab's view of what comes next: each outcome's chance, and with payoffs what each test is worth."""

from itertools import islice

from bayes_arcade.core.games.generic.prospects import Prospects
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink


def draw_outcomes(area: Area, prospects: Prospects) -> None:
    """As many tests as there is room for."""
    y, shown = 0, {test: prospects.outcomes(test) for test in islice(prospects.predictions, area.height)}
    width = controls.name_width(["", *(name for rows in shown.values() for name, _ in rows)], area.width - 16)
    for test, rows in shown.items():
        if y and y + len(rows) >= area.height:
            area.text(0, min(y, area.height - 1), "… solve lists the rest", Ink.DIM)
            return
        area.text(0, y, f"next {test}", Ink.STRONG)
        for row, (name, chance) in enumerate(rows, y + 1):
            controls.chance_row(area.row(row), name, width, chance, Ink.ACCENT)
        y += len(rows) + (2 if area.height > 3 * len(prospects.predictions) + 4 else 1)
    if not y:
        area.text(0, 0, "No test is left.", Ink.DIM)


def draw_stakes(area: Area, prospects: Prospects) -> int:
    """The mean where there is one, and the worth of tests where there are payoffs. Returns the rows used."""
    y = 0
    for sentence in prospects.quantity_in_words():
        y = area.paragraph(sentence, Ink.STRONG, y) + 1
    if prospects.scenario.payoffs:
        rows = prospects.worth_table(max(area.height - y - 7, 1))
        y += controls.table(area.part(y=y), rows, [Ink.TEXT] * (len(rows) - 2) + [Ink.DIM]) + 1
        for sentence in prospects.thresholds_in_words(most=1):
            y = area.paragraph(sentence, y=y) + 1
    return y
