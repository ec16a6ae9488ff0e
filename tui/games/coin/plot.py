"""Beliefs about a coin, as curves over its chance of heads."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from bayes_arcade.core.games.coin.model import CoinModel
from bayes_arcade.core.games.coin.terms import Terms
from bayes_arcade.core.inference.belief import Floats, logistic
from bayes_arcade.core.inference.rate.density import merged
from bayes_arcade.core.inference.rate.posterior import Certainty, Posterior
from bayes_arcade.core.wording import shortened
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import hue


def plot(area: Area, model: CoinModel) -> None:
    """For `solve`: a curve for each prior."""
    named_curves(area, [(curve.prior.name, curve) for curve in model.posteriors], model.terms)


def named_curves(
    area: Area,
    curves: Sequence[tuple[str, Posterior]],
    terms: Terms,
    chosen: int = -1,
    underlay: Callable[[Chart], None] | None = None,
) -> Chart:
    """Each in its own colour, with the `chosen` one on top and the first to be named."""
    order = sorted(enumerate(curves), key=lambda one: one[0] == chosen)
    chart = density_chart(area, [(curve, hue(row)) for row, (_, curve) in order], terms, underlay)
    for row, (name, curve) in reversed(order):
        label_peak(chart, curve, shortened(name, 16), hue(row))
    return chart


def density_chart(
    area: Area,
    curves: Sequence[tuple[Posterior, int]],
    terms: Terms,
    underlay: Callable[[Chart], None] | None = None,
    *,
    zoom: bool = True,
) -> Chart:
    """Curves over the rate with any band shaded, zoomed to where the mass is. A point prior is a spike."""
    curves = [(curve, ink) for curve, ink in curves if not curve.is_ruled_out]
    ends = [end for curve, _ in curves for end in curve.chances_at(curve.rough_quantiles([2e-4, 1 - 2e-4]))]
    x = (
        _zoomed(min(ends), max(ends), area.width)
        if zoom and len(set(ends)) > 1
        else _zoomed(0, 1, area.width)
    )
    grids = [_grid(curve, x, area.width) for curve, _ in curves]
    heights = [curve.density(grid) for (curve, _), grid in zip(curves, grids)]
    # A curve that is infinite at an edge would flatten the rest, so its edges may leave the picture.
    tallest = max(
        (
            float(np.sort(height)[-3 if min(curve.prior.a, curve.prior.b) < 1 else -1])
            for (curve, _), height in zip(curves, heights)
        ),
        default=0,
    )
    ceiling = 1.25 ** math.ceil(math.log(max(tallest, 1.2), 1.25) + 0.1)
    band = f" · ░ {terms.claim}" if terms.has_band else ""
    chart = Chart(area, f"belief by {terms.rate}{band}", x, Axis(0, ceiling, {}))
    if terms.has_band:
        chart.shade(*terms.band)
    if underlay:
        underlay(chart)
    chart.curves(
        [
            Curve([curve.mean] * 2, [0, ceiling], ink)
            if isinstance(curve, Certainty)
            else Curve(grid, height, ink)
            for grid, height, (curve, ink) in zip(grids, heights, curves)
        ]
    )
    return chart


def label_peak(chart: Chart, curve: Posterior, name: str, ink: int) -> None:
    """Name a curve as near its top as there is room."""
    if isinstance(curve, Certainty):
        if not curve.is_ruled_out:
            chart.label(curve.mean, chart.y.high, name, ink, either_side=True)
        return
    places = curve.chances_at(curve.rough_quantiles([0.6, 0.4, 0.75, 0.25, 0.9, 0.1, 0.97]))
    for p, height in zip(places, curve.density(np.array(places)).tolist()):
        if chart.label(p, height, name, ink, either_side=True):
            return


def _grid(curve: Posterior, x: Axis, width: int) -> Floats:
    """Even steps across the view, and more where this curve's mass is, however narrow."""
    own = curve.chances_at(
        curve.rough_quantiles([1e-4, 0.003, 0.03, 0.12, 0.3, 0.5, 0.7, 0.88, 0.97, 0.997, 1 - 1e-4])
    )
    own += [logistic(t + side) for t in curve.prior.corners for side in (-1e-9, 1e-9)]
    edge = (x.high - x.low) / (8 * max(width, 1))
    return merged(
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
