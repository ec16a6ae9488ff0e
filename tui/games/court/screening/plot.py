"""How much a test's result depends on who takes it."""

import math

import numpy as np

from bayes_arcade.core.games.court.screening.model import ScreeningModel
from bayes_arcade.core.games.court.screening.rates import RESULTS, Rates
from bayes_arcade.core.inference.belief import logistic, logit
from bayes_arcade.core.wording import rate
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import Ink, hue

RAREST = -9  # power of ten


def plot(area: Area, model: ScreeningModel) -> None:
    """For `solve`."""
    prevalence_chart(area, model.rates)


def prevalence_chart(area: Area, rates: Rates) -> None:
    """The chance of illness after one result of each kind, against the prevalence."""
    prevalence = float(rates.prevalence)
    power = max(math.log10(prevalence), RAREST) if prevalence else RAREST
    lowest = min(math.floor(power), -4)
    x = Axis(lowest, 0, {tick: rate(10.0**tick) for tick in range(lowest, 1)})
    chart = Chart(area, "chance of illness, by prevalence", x, PERCENT)
    grid = np.concatenate([np.linspace(lowest, -0.6, 30), np.linspace(-0.5, -1e-6, 14)])
    logs = {result: rates.log_ratio(result) for result in RESULTS if not math.isnan(rates.log_ratio(result))}
    heights = {result: [logistic(logit(10**one) + log) for one in grid] for result, log in logs.items()}
    chart.curves([Curve(grid, heights[result], hue(RESULTS.index(result))) for result in logs])
    for result, log in logs.items():
        if not math.isnan(after := logit(prevalence) + log):
            chart.mark(power, logistic(after), "●", Ink.STRONG)
        nearest = sorted(zip(grid, heights[result]), key=lambda point: abs(point[1] - 0.5))
        any(
            chart.label(*point, result, hue(RESULTS.index(result)), either_side=True)
            for point in nearest[:12]
        )
