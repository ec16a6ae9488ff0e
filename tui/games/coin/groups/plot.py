"""Groups' rates on one chart, and the difference between two."""

import math
from dataclasses import replace

from bayes_arcade.core.games.coin.groups.model import GroupsModel, short
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import Axis, Chart, Curve
from bayes_arcade.tui.games.coin.plot import named_curves


def plot(area: Area, model: GroupsModel, chosen: int = -1) -> None:
    """A curve for each group."""
    named_curves(area, list(model.curves.items()), replace(model.terms, has_band=model.has_band), chosen)


def difference_chart(area: Area, model: GroupsModel, name: str, ink: int) -> None:
    """One group's rate less the baseline's, with the side on which it is the better shaded."""
    gaps, heights = model.difference(name).outline()
    low, high = 100 * min(gaps[0], 0), 100 * max(gaps[-1], 0)
    digits = max(-math.floor(math.log10((high - low) / 8)), 0)
    x = Axis.spanning(
        low, high, min(area.width // (digits + 7), 8), lambda gap: f"{gap:+.{digits}f}" if gap else "0"
    )
    title = f"{short(name)} less {short(model.baseline)}, in points · ░ better"
    chart = Chart(area, title, x, Axis(0, 1.1 * float(heights.max()) or 1, {}))
    chart.shade(*((0, high) if model.best == "highest" else (low, 0)))
    chart.curves([Curve(100 * gaps, heights, ink)])
