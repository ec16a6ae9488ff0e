"""The scales as pictures: a beam that tips, a ruler with the stakes' line on it, and towers of chips."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from bayes_arcade.core.play import chips
from bayes_arcade.core.play.scales import Ghost, Scales
from bayes_arcade.core.wording import shortened
from bayes_arcade.tui.drawing.canvas import Area, cells_of
from bayes_arcade.tui.drawing.palette import Ink, hue

FULL_TILT = 3.0  # chips
_DOTS = "⠉⠒⠤⣀"


class Marker(NamedTuple):
    """A point on the ruler."""

    lead: float
    glyph: str
    ink: int


def pile(amount: float, room: int, *, is_ghost: bool = False) -> str:
    """Chips in a row, to the nearest half, ending in + if they do not fit."""
    halves = round(2 * min(amount, room + 1))
    whole, half = "○◌" if is_ghost else "●◐"
    row = whole * (halves // 2) + half * (halves % 2)
    return row if len(row) <= room else row[: max(room - 1, 0)] + "+"


def beam(area: Area, scales: Scales, right: int, put: Callable[[int], None] | None = None) -> None:
    """The `right` pan is on the right. A click on a side calls `put` with that side's pan."""
    middle = area.width // 2
    width = min(max(area.width // 4, 9), 21) | 1  # of a pan
    arm = min(middle - 1, 40) - width
    lead = scales.lead if right == 0 else -scales.lead
    # Heights are in dots, four to a row. The top row is kept for chips.
    pivot, swing = 2 * area.height + 1, 2 * area.height - 4
    tilt = swing * min(max(lead / FULL_TILT, -1), 1)
    for x in range(-arm, arm + 1):
        y, dot = divmod(round(pivot + tilt * x / arm), 4)
        area.text(middle + x, y, _DOTS[dot], Ink.TEXT)
    for y in range(pivot // 4, area.height):
        area.text(middle, y, "▲" if y == pivot // 4 else "█", Ink.ACCENT)
    for pan, side in ((1 - right, -1), (right, 1)):
        leads = [
            clue.repeats * (clue.chips[pan] - clue.chips[1 - pan]) for clue in scales.clues if clue.chips
        ]
        piled = pile(sum(lead for lead in leads if 0 < lead < math.inf), width - 2)
        place = area.part(middle + arm + 1 if side > 0 else middle - arm - width, 0, width)
        y = round(pivot + tilt * side) // 4
        place.text(0, y, f"╰{'─' * (width - 2)}╯", Ink.FAINT if scales.out[pan] else hue(pan))
        piled = " ".join(piled) if 2 * len(piled) < width else piled
        place.middle(y - 1, "ruled out" if scales.out[pan] else piled, hue(pan))
        if put:
            area.part(middle if side > 0 else 0, 0, middle).on_click(partial(put, pan))


def towers(area: Area, scales: Scales, ghost: Ghost | None = None) -> None:
    """More than two pans, as stacks that stand side by side. A row is one chip, or more if they are tall."""
    living = [pan for pan, is_out in enumerate(scales.out) if not is_out]
    pitch, floor = min(area.width // len(living), 12), area.height - 2
    later = [stack + (ghost.chips[pan] if ghost else 0) for pan, stack in enumerate(scales.stacks)]
    per_row = max(math.ceil(max(later) / max(floor - 1, 1)), 1) if max(later) > floor / 2 - 1 else 0.5
    for place, pan in enumerate(living):
        tower, chip = area.part(place * pitch, 0, pitch), "▄" * min(pitch - 3, 7)
        height = round(scales.stacks[pan] / per_row)
        ghosts = max(round(max(later[pan], 0) / per_row) - height, 0)
        rows = ["╌" * len(chip)] * ghosts + [chip] * height
        tower.block((pitch - len(chip)) // 2, floor - len(rows), rows, hue(pan))
        if scales.heights_to_call and math.isfinite(line := scales.heights_to_call[pan]):
            y = max(floor - 1 - max(round(line / per_row), 0), 0)
            is_past, ink = pan == scales.best_call, Ink.STRONG if pan == scales.best_call else Ink.DIM
            for x in (0, pitch - 2) if is_past else range(pitch - 1):
                tower.text(x, y if is_past else min(y, floor - 1 - height), "━", ink)
        tower.text(0, floor, "─" * pitch, Ink.FAINT)
        label = f"{scales.pans[pan]}: {chips.amount(scales.stacks[pan])}"
        tower.middle(
            floor + 1, label if len(label) < pitch else shortened(scales.pans[pan], pitch - 1), hue(pan)
        )


def names(area: Area, scales: Scales, right: int) -> None:
    """Each pan's, at its own end of a row."""
    most = area.width // 2 - 1
    area.text(0, 0, f"◂ {scales.pans[1 - right]}", hue(1 - right), width=most)
    area.right(0, f"{shortened(scales.pans[right], most - 2)} ▸", hue(right))


def ruler(
    area: Area,
    scales: Scales,
    right: int,
    markers: Sequence[Marker],
    slide: Callable[[float], None] | None = None,
) -> None:
    """Two rows, or three with the stakes' calls above. A drag calls `slide` with the first pan's lead."""
    needed = max([4, *(min(abs(line.at), 6) + 1.5 for line in scales.lines)])
    middle, sign = area.width // 2, 1 if right == 0 else -1
    pitch = 2 * min(max(int((middle - 1) / (2 * needed)), 1), 4)
    reach, y = (middle - 2) // pitch, area.height - 2

    def column(lead: float) -> int:
        return middle + round(min(max(sign * lead * pitch, 1 - middle), middle - 1))

    area.text(1, y, "─" * (2 * middle - 1), Ink.FAINT)
    for chip in range(-reach, reach + 1):
        area.text(middle + chip * pitch, y, "┬", Ink.FAINT)
        if (pitch > 2 or chip % 2 == 0) and abs(chip) < 7:
            chance = chips.whole_percent(chips.chances([abs(chip), 0])[0])
            area.text(
                middle + chip * pitch - 1, y + 1, chance if pitch > 4 or not chip else chance[:2], Ink.DIM
            )
    for line in scales.lines:
        x, (before, after) = column(line.at), (line.below, line.above)[::sign]
        area.text(x, y, "┃", Ink.STRONG)
        if y and len(scales.lines) == 1:
            _name_sides(area.row(y - 1), x, before, after)
    if y and len(scales.lines) > 1:
        calls = [scales.lines[0].below, *(line.above for line in scales.lines)][::sign]
        edges = [-1, *sorted(column(line.at) for line in scales.lines), area.width]
        for call, (start, end) in zip(calls, pairwise(edges)):
            area.text(start, y - 1, "┃", Ink.STRONG)
            area.part(start + 1, y - 1, end - start - 1).middle(0, call, Ink.STRONG)
    for lead, glyph, ink in markers:
        area.text(column(lead), y, glyph, ink)
    if slide:
        area.part(y=y).on_press(lambda x, _: slide(sign * (x - middle) / pitch), drags=True)


def _name_sides(area: Area, x: int, before: str, after: str) -> None:
    """The calls on either side of a line at column `x`, or only the one that there is room for."""
    area.text(x, 0, "┃", Ink.STRONG)
    fitting = [text for text in (f"{after} beyond here", after) if len(cells_of(text)) <= area.width - x - 2]
    if fitting:
        area.text(x + 2, 0, fitting[0], Ink.STRONG)
    if len(cells_of(before)) < x:
        area.part(width=x - 1).right(0, before if fitting else f"{before} up to here", Ink.DIM)
