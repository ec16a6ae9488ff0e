"""The charts that labs, games and `solve` have in common."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from bayes_arcade.core.belief import Flags, Floats, logistic
from bayes_arcade.core.bias.posterior import Posterior, Span
from bayes_arcade.core.trail import Trail
from bayes_arcade.core.wording import percent, times
from bayes_arcade.tui.canvas import Area, cells_of
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.widgets.chart import PERCENT, Axis, Chart, Curve

MOST_CURVES = 8
DEEPEST_POWER = -12
STUB = 0.08  # of the axis


def label_margin(names: Sequence[str]) -> int:
    return min(max(len(cells_of(name)) for name in names), 9) + 1


def belief_curves(
    steps: ArrayLike, rows: Floats, names: Sequence[str], inks: Sequence[int], dead: Flags, stub: float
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


def trail_chart(
    area: Area, trail: Trail, step: int, shown: list[int], unit: str, *, log: bool = False
) -> Chart:
    scenario = trail.scenario
    steps, logs = trail.curves(step, shown)
    names = [scenario.answers[answer] for answer in shown]
    y, rows = PERCENT, logs / math.log(10) if log else np.exp(np.maximum(logs, -30))
    if log:
        lowest = max(math.floor(rows[np.isfinite(rows)].min(initial=-1) / 3) * 3, DEEPEST_POWER)
        y = Axis(lowest, 0, {power: _power_label(power) for power in range(0, lowest - 1, lowest // 3)})
    limit = scenario.limit or (len(scenario.tests) if all(test.once for test in scenario.tests) else None)
    x = Axis.steps(len(trail), area.width, limit)
    title = "chance since the tally" if trail.tally.any() else f"chance after each {unit}"
    chart = Chart(
        area,
        (title if area.width > 30 else "chance") + ", log scale" * log,
        x,
        y,
        label_margin(names),
    )
    chart.curves(
        belief_curves(steps, rows, names, [hue(answer) for answer in shown], logs == -np.inf, x.high * STUB),
        growing=True,
    )
    return chart


def ratio_chart(area: Area, prior_log_odds: float, log_ratio: float, powers: int = 3) -> Chart:
    """The chance of guilt against L, with the current point."""
    x = Axis(-powers, powers, {power: times(power * math.log(10)) for power in (-powers, 0, powers)})
    chart = Chart(area, "chance of guilt against L", x, PERCENT)
    grid = np.linspace(-powers, powers, 41)
    chart.curves([Curve(grid, [logistic(prior_log_odds + power * math.log(10)) for power in grid], hue(0))])
    if not math.isnan(after := prior_log_odds + log_ratio):
        chart.mark(log_ratio / math.log(10), logistic(after), "●", Ink.STRONG, percent(logistic(after)))
    return chart


def density_chart(
    area: Area,
    curves: Sequence[tuple[Posterior, int]],
    fair: Span,
    underlay: Callable[[Chart], None] | None = None,
    *,
    zoom: bool = True,
) -> Chart:
    """Curves over the chance of heads with the fair band shaded, zoomed to where the mass is."""
    ends = [end for curve, _ in curves for end in curve.chances_at(curve.rough_quantiles([2e-4, 1 - 2e-4]))]
    x = _zoomed(min(ends), max(ends), area.width) if zoom else _zoomed(0, 1, area.width)
    grids = [_grid(curve, x, area.width) for curve, _ in curves]
    heights = [curve.density(grid) for (curve, _), grid in zip(curves, grids)]
    # A curve that is infinite at an edge would flatten the rest, so its edges may leave the picture.
    tallest = max(
        float(np.sort(height)[-3 if min(curve.prior.a, curve.prior.b) < 1 else -1])
        for (curve, _), height in zip(curves, heights)
    )
    ceiling = 1.25 ** math.ceil(math.log(max(tallest, 1.2), 1.25) + 0.1)
    chart = Chart(area, "belief by chance of heads · ░ fair", x, Axis(0, ceiling, {}))
    chart.shade(*fair)
    if underlay:
        underlay(chart)
    chart.curves([Curve(grid, height, ink) for grid, height, (_, ink) in zip(grids, heights, curves)])
    return chart


def label_peak(chart: Chart, curve: Posterior, name: str, ink: int) -> None:
    places = curve.chances_at(curve.rough_quantiles([0.6, 0.4, 0.75, 0.25, 0.9, 0.1, 0.97]))
    for p, height in zip(places, curve.density(np.array(places)).tolist()):
        if chart.label(p, height, name, ink, either_side=True):
            return


def _grid(curve: Posterior, x: Axis, width: int) -> Floats:
    """Even steps across the view, and more where this curve's mass is, however narrow."""
    own = curve.chances_at(
        curve.rough_quantiles([1e-4, 0.003, 0.03, 0.12, 0.3, 0.5, 0.7, 0.88, 0.97, 0.997, 1 - 1e-4])
    )
    edge = (x.high - x.low) / (8 * max(width, 1))
    return np.unique(
        np.clip(
            [*np.linspace(x.low, x.high, min(max(width * 2 // 3, 8), 70)), *own], x.low + edge, x.high - edge
        )
    )


def _zoomed(low: float, high: float, width: int) -> Axis:
    """The ends snap to round numbers, so that the axis holds still from one toss to the next."""
    if high - low > 0.35:
        return Axis.spanning(0, 1, 5 if width < 90 else 10, lambda p: f"{p:.0%}")
    power = math.floor(math.log10(max(high - low, 1e-14) / 2))
    step = next(10.0**power * size for size in (1, 2, 5, 10) if 10.0**power * size * 4 >= high - low)
    low, high = math.floor(low / step) * step, min((math.floor(high / step) + 1) * step, 1)
    digits = max(-power - 2, 0)
    label = (lambda p: f"{100 * p:.3g}%") if high < 1e-4 else (lambda p: f"{100 * p:.{digits}f}%")
    return Axis.spanning(
        min(low, high - step), high, min(width // (digits + 8), 8), label, least_step=10.0**power
    )


def _power_label(power: int) -> str:
    return f"{100 * 10.0**power:g}%" if power > -4 else f"1e{power}"


def powers_for(log_ratio: float) -> int:
    """An L axis runs to 1,000 each way, or to a million when it must."""
    return 6 if math.exp(min(abs(log_ratio), 50)) > 1000.1 and math.isfinite(log_ratio) else 3
