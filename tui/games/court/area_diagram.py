"""All cases as a rectangle. C parts guilty from innocent, and the band from A to B has the evidence."""

from collections.abc import Callable, Sequence
from functools import partial

from bayes_arcade.core.wording import crowd_for, tally
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue

Shares = tuple[float, float, float, float]


def area_diagram(
    area: Area,
    shares: Shares,
    labels: Sequence[str],
    focus: str,
    drag: Callable[[str, float], None],
    *,
    shrunk: bool,
) -> None:
    """`shares` are guilty with the evidence and without, then innocent with and without.

    `labels` name the four parts, from left to right.
    """
    guilty_with, guilty_without, innocent_with, innocent_without = shares
    crowd = crowd_for([guilty_with, innocent_with])
    parts = [
        (guilty_without, " ", 0, labels[0]),
        (guilty_with, "▒", 0, labels[1]),
        (innocent_with, "▒", 1, labels[2]),
        (innocent_without, " ", 1, labels[3]),
    ]
    widths = [0.0 if shrunk and fill == " " else share for share, fill, _, _ in parts]
    last = area.width - 1
    edges = [0]
    for index, width in enumerate(widths):
        edge = round(round(last * sum(widths[: index + 1]) / sum(widths), 6))
        # Whatever is possible keeps one column inside its walls, however rare it is.
        edges.append(
            min(
                max(edge, edges[-1] + (2 if width else 0)),
                last - 2 * sum(later > 0 for later in widths[index + 1 :]),
            )
        )

    box = area.part(y=1)
    inside = box.height - 2
    box.text(0, 0, "┌" + "─" * (last - 1) + "┐", Ink.DIM)
    box.text(0, inside + 1, "└" + "─" * (last - 1) + "┘", Ink.DIM)
    for (share, fill, side, label), left, right in zip(parts, edges, edges[1:]):
        region = box.part(left + 1, 1, right - left - 1, inside)
        region.fill(fill, hue(side))
        count = tally(crowd * share)
        for text in (f" {label}: {count} ", f" {label.partition(',')[0]}: {count} ", f" {count} ", count):
            if len(text) <= region.width:
                region.middle(inside // 2, text, Ink.STRONG if fill != " " else hue(side))
                break
    for edge in edges:
        box.block(edge, 1, "│" * inside, Ink.DIM)

    free = 0
    for order, (letter, edge) in enumerate(zip("ACB", edges[1:])):
        ink = Ink.ACCENT if letter == focus else Ink.TEXT
        if 0 < edge < last:
            box.block(edge, 0, "┬" + "│" * inside + "┴", ink)
        free = area.text(
            min(max(edge, free), last - 2 + order), 0, letter, Ink.CHOSEN if letter == focus else Ink.STRONG
        )
    if not shrunk:
        # Each column belongs to its nearest boundary, and keeps it for the whole drag.
        a, c, b = edges[1:4]
        cuts = [0, (a + c + 1) // 2, (c + b) // 2 + 1, area.width]
        for letter, left, right in zip("ACB", cuts, cuts[1:]):
            area.part(left, 0, right - left).on_press(partial(_dragged, drag, letter, left, last), drags=True)


def _dragged(drag: Callable[[str, float], None], letter: str, left: int, last: int, x: int, _y: int) -> None:
    drag(letter, min(max((left + x) / last, 0), 1))
