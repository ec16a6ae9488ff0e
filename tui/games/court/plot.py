"""The chance of guilt against the likelihood ratio."""

import math

import numpy as np

from bayes_arcade.core.games.court.model import CourtModel
from bayes_arcade.core.inference.belief import logistic
from bayes_arcade.core.wording import percent, times
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import Ink, hue


def plot(area: Area, model: CourtModel) -> None:
    """For `solve`: the last finding's."""
    log_ratio = model.chain.findings[-1].log_ratio
    ratio_chart(area, model.chain.beliefs[-2].log_odds(0), log_ratio, powers_for(log_ratio))


def ratio_chart(area: Area, prior_log_odds: float, log_ratio: float, powers: int = 3) -> Chart:
    """The chance of guilt against L, with the current point."""
    x = Axis(-powers, powers, {power: times(power * math.log(10)) for power in (-powers, 0, powers)})
    chart = Chart(area, "chance of guilt against L", x, PERCENT)
    grid = np.linspace(-powers, powers, 41)
    chart.curves([Curve(grid, [logistic(prior_log_odds + power * math.log(10)) for power in grid], hue(0))])
    if not math.isnan(after := prior_log_odds + log_ratio):
        chart.mark(log_ratio / math.log(10), logistic(after), "●", Ink.STRONG, percent(logistic(after)))
    return chart


def powers_for(log_ratio: float) -> int:
    """An L axis runs to 1,000 each way, or to a million when it must."""
    return 6 if math.exp(min(abs(log_ratio), 50)) > 1000.1 and math.isfinite(log_ratio) else 3
