"""Cases as countable cells: "56 of these 62"."""

from collections.abc import Sequence

from bayes_arcade.core.wording import crowd_for, tally
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.controls import cells, whole_counts
from bayes_arcade.tui.drawing.palette import Ink

SHAPES = "●○◆◇■□▲▼"  # they tell the answers apart where colour cannot


def crowd(area: Area, fitting: Sequence[float], rest: Sequence[float], inks: Sequence[int], noun: str) -> int:
    """Each answer's share of all cases, with the evidence and without. Returns the rows used.

    Where the whole crowd will not fit, only the cases with the evidence are drawn.
    """
    size = crowd_for([share for share in fitting if share > max(fitting) / 1000])
    found = size * sum(fitting)
    room = area.height - 1
    if size == 100 or size <= room * 50 <= room * area.width:
        counts = whole_counts([share for pair in zip(fitting, rest) for share in pair], size)
        groups = [(count, "·" if index % 2 else "●", inks[index // 2]) for index, count in enumerate(counts)]
        caption = f"{size:,} {noun}s; {tally(found)} fit the evidence"
    elif size <= 10**6 and 1 <= found <= room * (20 if area.width < 60 else 30):
        groups = [(count, "●", ink) for count, ink in zip(whole_counts(fitting, size), inks)]
        caption = f"the {tally(found)} of {size:,} {noun}s that fit"
    else:
        groups = [
            (count, "●", ink)
            for count, ink in zip(whole_counts([share / sum(fitting) for share in fitting], 100), inks)
        ]
        caption = f"100 {noun}s that fit the evidence"
    shapes = dict(zip(inks, SHAPES))
    groups = [(count, shapes.get(ink, "+") if glyph == "●" else glyph, ink) for count, glyph, ink in groups]
    area.text(0, 0, caption, Ink.DIM)
    total = sum(count for count, _, _ in groups)
    across = next((across for across in (20, 30) if total <= across * room), 50)
    return 1 + cells(area.part(y=1), groups, across)
