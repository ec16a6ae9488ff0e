"""Beliefs as curves over the observations, for labs, games and `solve`."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from bayes_arcade.core.inference.belief import Flags, Floats
from bayes_arcade.core.inference.history import History
from bayes_arcade.tui.drawing.canvas import Area, cells_of
from bayes_arcade.tui.drawing.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import Ink, hue

MOST_CURVES = 8
DEEPEST_POWER = -12
STUB = 0.08  # of the axis


def label_margin(names: Sequence[str]) -> int:
    """The columns to keep free for these names at the curves' ends."""
    return min(max(len(cells_of(name)) for name in names), 9) + 1


def belief_curves(
    steps: ArrayLike, rows: Floats, names: Sequence[str], inks: Sequence[int], *, dead: Flags, stub: float
) -> list[Curve]:
    """A row for each answer. One that is `dead` at some step ends there and fades; the leader goes on top."""
    x = np.asarray(steps)
    if len(x) == 1:  # the prior alone is a short level line, and unnamed if the names would crowd
        x, rows = np.array([0, stub]), rows.repeat(2, axis=1)
        names = names if len(names) < 4 else [""] * len(names)
    curves = []
    for index in np.argsort(rows[:, -1].round(9), kind="stable").tolist():
        if dead[index, -1]:
            end = max(int(dead[index].argmax()) + 1, 2)
            curves.append(Curve(x[:end], rows[index, :end], Ink.FAINT))
        else:
            curves.append(Curve(x, rows[index], inks[index], names[index]))
    return curves


def history_chart(
    area: Area, history: History, step: int, shown: list[int], unit: str, *, log: bool = False
) -> Chart:
    """The `shown` answers' chances, up to a step of a history."""
    scenario = history.scenario
    steps, logs = history.curves(step, shown)
    names = [scenario.answers[answer] for answer in shown]
    y, rows = PERCENT, logs / math.log(10) if log else np.exp(np.maximum(logs, -30))
    if log:
        lowest = max(math.floor(rows[np.isfinite(rows)].min(initial=-1) / 3) * 3, DEEPEST_POWER)
        y = Axis(lowest, 0, {power: _power_label(power) for power in range(0, lowest - 1, lowest // 3)})
    limit = scenario.limit or (len(scenario.tests) if all(test.once for test in scenario.tests) else None)
    x = Axis.steps(len(history), area.width, limit)
    title = "chance since the tally" if history.tally.any() else f"chance after each {unit}"
    chart = Chart(
        area,
        (title if area.width > 30 else "chance") + (", log scale" if log else ""),
        x,
        y,
        label_margin(names),
    )
    chart.curves(
        belief_curves(
            steps, rows, names, [hue(answer) for answer in shown], dead=logs == -np.inf, stub=x.high * STUB
        ),
        growing=True,
    )
    return chart


def _power_label(power: int) -> str:
    return f"{100 * 10.0**power:g}%" if power > -4 else f"1e{power}"
