"""The profile's pictures."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from bayes_arcade.core.games.registry import GAMES, all_levels, game
from bayes_arcade.core.storage.diagnosis import Bin
from bayes_arcade.core.storage.profile import Played
from bayes_arcade.core.storage.store import Best
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, wrapped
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


def rules_to_learn(area: Area, bests: Mapping[str, Best]) -> None:
    """The stars so far, and the rules of thumb of the levels that lack some: those tried come first."""
    stars = {level: bests[level.key].stars if level.key in bests else 0 for level in all_levels()}
    above, below = area.above(len(GAMES) + 2)
    above = controls.framed(above, "your stars")
    for y, name in enumerate(GAMES):
        above.text(0, y, game(name).title, hue(y))
        for level in game(name).levels:
            above.spans(11 + 6 * level.number, y, *controls.stars(stars[level]))
    below, y = controls.framed(below, "rules of thumb to practise"), 0
    for level in sorted(stars, key=lambda level: (stars[level] == 3, level.key not in bests, level.number)):
        if y + len(wrapped(level.rule, below.width)) < below.height:
            below.text(0, y, level.title, hue(GAMES.index(level.game)))
            y = below.paragraph(level.rule, Ink.TEXT, y + 1) + 1
