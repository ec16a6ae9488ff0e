"""The scales in words, and a player's chips beside the true ones. The screen and line mode share these."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bayes_arcade.core.play import chips
from bayes_arcade.core.play.scales import Clue, Ghost, PerPan, Scales
from bayes_arcade.core.wording import listed, magnitude, points, shortened

SLIP = 0.5  # a clue that is out by more chips than this is where the slip was


class Compared(NamedTuple):
    """One row of the scales, as the player loaded it and as it should be."""

    label: str
    yours: PerPan  # none if they put nothing down
    true: PerPan

    @property
    def gap(self) -> float:
        """The most chips by which they were out, between any two pans."""
        gaps = [yours - true for yours, true in zip(self.yours, self.true) if true > -math.inf]
        return max(gaps) - min(gaps) if gaps else 0


def label(clue: Clue) -> str:
    """With its repeats."""
    return f"{clue.label} ×{clue.repeats}" if clue.repeats > 1 else clue.label


def fitted(label: str, width: int) -> str:
    """If it is too wide: without the word "ask" or, failing that, without the test's name."""
    label = label if len(label) <= width else label.removeprefix("the ")
    if len(label) <= width:
        return label
    return label.removeprefix("ask ") if label.startswith("ask ") else label.split(": ", 1)[-1]


def tallest(stacks: PerPan) -> list[int]:
    """The pans, from the tallest stack down."""
    return sorted(range(len(stacks)), key=lambda pan: -stacks[pan])


def reading(scales: Scales) -> str:
    """`3 chips = 8 to 1 = 89% guilty` or, with more pans, the leader against the next."""
    first, second = tallest(scales.stacks)[:2]
    name, lead = scales.pans[first], scales.stacks[first] - scales.stacks[second]
    if lead == math.inf:
        return f"only {name} is left"
    if len(scales.pans) == 2:
        return f"{chips.reading(lead)} {name}" if round(lead, 1) else "level = 1 to 1 = 50%"
    if not round(lead, 1):
        level = [pan for pan, stack in zip(scales.pans, scales.stacks) if stack > scales.stacks[first] - 0.05]
        if len(level) > 2:
            return f"{'all ' if len(level) == scales.out.count(False) else ''}{len(level)} are level"
        return f"{name} and {scales.pans[second]} are level"
    return f"{name} leads: {chips.counted(lead)} = {magnitude(lead * chips.CHIP, 2)} to 1"


def share(pans: Sequence[str], stacks: PerPan, pan: int | None = None) -> str:
    """`89% guilty`, for this pan or else the leader."""
    pan = tallest(stacks)[0] if pan is None else pan
    return f"{chips.whole_percent(chips.chances(stacks)[pan])} {pans[pan]}"


def brought(scales: Scales, brings: PerPan) -> str:
    """What a clue puts on the scales: `1.5 guilty`, `d4 out`, or `0.5 d4` over its nearest rival."""
    living = [pan for pan in tallest(brings) if not scales.out[pan]]
    if gone := [scales.pans[pan] for pan in living if brings[pan] == -math.inf]:
        return f"{', '.join(gone)} out"
    lead = brings[living[0]] - brings[living[-1]]
    if not round(lead, 1):
        return "0"
    if len(living) > 2 and round(brings[living[0]] - brings[living[1]], 1) == 0:
        return f"-{chips.amount(lead)} {scales.pans[living[-1]]}"
    return f"+{chips.amount(brings[living[0]] - brings[living[1]])} {scales.pans[living[0]]}"


def crossing(scales: Scales, ghost: Ghost) -> float | None:
    """How many chips beyond a line a ghost would land, if it would cross one."""
    if len(scales.pans) != 2 or math.isinf(scales.lead):
        return None
    lead = scales.lead + ghost.chips[0] - ghost.chips[1]
    best = list(scales.pays)[scales.best_call] if scales.lines else ""
    for line in scales.lines:
        # Scales that stand exactly on a line are on the side of their best call.
        is_above = best == line.above if abs(scales.lead - line.at) < 1e-6 else scales.lead > line.at
        if lead != scales.lead and (lead < line.at + 1e-6 if is_above else lead > line.at - 1e-6):
            return abs(lead - line.at)
    return None


def reach_in_words(scales: Scales, ghosts: Sequence[Ghost]) -> str:
    """A test's ghosts in brief: how far the furthest crosses a line or, with none, their swings in points."""
    if scales.lines:
        beyond = max((one for ghost in ghosts if (one := crossing(scales, ghost)) is not None), default=None)
        if beyond is None:
            return "no"
        return chips.amount(beyond) if math.isfinite(beyond) else "settles"
    swings = [100 * (chips.chances(scales.after(ghost))[0] - scales.chances[0]) for ghost in ghosts]
    return f"+{max(0, *swings):.0f} -{abs(min(0, *swings)):.0f}"


def worked_in_words(scales: Scales) -> str:
    """Each row's chips, to the nearest half."""
    rows = []
    for clue in scales.clues:
        placed = chips_in_words(scales, tuple(map(chips.to_half, clue.chips)))
        if placed != "none":
            rows.append(f"{label(clue)}: {placed}{' each' if clue.repeats > 1 else ''}")
    return f"Chips for {'; '.join(rows) or 'this: none'}."


def ghost_in_words(scales: Scales, ghost: Ghost) -> str:
    """What an outcome would put on the scales, and where that would leave them."""
    text = f"{ghost.outcome}: {brought(scales, ghost.chips)}, to {share(scales.pans, scales.after(ghost))}"
    beyond = crossing(scales, ghost)
    if beyond is None:
        return text
    return f"{text}, {crossing_in_words(beyond)}"


def crossing_in_words(beyond: float) -> str:
    """For a ghost that lands so far beyond a line."""
    if math.isinf(beyond):
        return "settles it"
    return f"crosses by {chips.amount(beyond)}" if round(beyond, 1) else "on the line"


def risk_in_words(scales: Scales, price: float) -> str:
    """The risk, against the price of the clue in question."""
    if not scales.is_loaded:
        return "load the scales to see your risk"
    times = f" = {scales.risk / price:.1f} × the price" if price else ""
    return f"risk {points(round(scales.risk, 1))}{times}"


def margin_in_words(scales: Scales | None) -> list[str]:
    """How far loaded scales stand from the nearest line, if they have one."""
    if (
        not scales
        or not scales.lines
        or math.isinf(scales.lead)
        or not all(one.chips for one in scales.clues)
    ):
        return []
    margin = min(abs(scales.lead - line.at) for line in scales.lines)
    side = shortened(list(scales.pays)[scales.best_call], 10)
    return [f"{side} by {chips.counted(margin)}" if round(margin, 1) else "on the line"]


def chips_in_words(scales: Scales, placed: PerPan) -> str:
    """`2 on guilty`, or each pan's."""
    living = [-math.inf if out else one for one, out in zip(placed, scales.out)]
    piles = zip(scales.pans, chips.above_least(living))
    return listed(f"{chips.amount(one)} on {name}" for name, one in piles if one >= 0.05) or "none"


def compared(yours: Scales, true: Scales) -> list[Compared]:
    """Clue by clue."""
    return [
        Compared(label(worked), () if own.is_given else own.chips, worked.chips)
        for own, worked in zip(yours.clues, true.clues)
    ]
