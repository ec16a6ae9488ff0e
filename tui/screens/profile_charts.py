"""The profile's two charts."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_arcade.core.storage.diagnosis import Bin
from bayes_arcade.core.storage.profile import Played
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.text.stats import progress_sentence


def progress_chart(area: Area, judged: Sequence[Played]) -> None:
    """Loss above and luck below, round by round."""
    y = area.paragraph(progress_sentence(judged))
    if len(judged) < 2:
        return
    span = max(len(judged) // 10, 1)
    x = Axis.steps(len(judged), area.width)
    losses, lucks = area.part(y=y).above((area.height - y) // 2)
    for place, name, values, ink in (
        (losses, "loss", [one.shortfall for one in judged], hue(0)),
        (lucks, "luck", [one.luck for one in judged], hue(1)),
    ):
        means = np.convolve(values, np.ones(span) / span, "valid")
        low, high = min(math.floor(means.min()), 0), max(math.ceil(means.max()), 1)
        axis = Axis(low, high, {tick: f"{tick:>4}" for tick in (0, low, high)})
        title = f"{name} a round" + (f", averaged over the last {span:,}" if span > 1 else "")
        Chart(place, title, x, axis).curves([Curve(np.arange(span, len(judged) + 1), means, ink)])


def calibration_chart(area: Area, bins: Sequence[Bin]) -> None:
    """How often things happened, against how likely they were said to be."""
    chart = Chart(area, "happened, against what you said", PERCENT, PERCENT)
    used = [
        (one.mean_forecast, one.happened / one.count, one.interval)
        for one in bins
        if one.interval and one.mean_forecast is not None
    ]
    chart.curves(
        [
            Curve([0, 1], [0, 1], Ink.FAINT),
            *(Curve([said, said], interval, hue(1)) for said, _, interval in used),
        ]
    )
    for said, share, _ in used:
        chart.mark(said, share, "●", Ink.STRONG)
