"""The charts of play. Each draws from a view, so none can show more than the player may know."""

from typing import NamedTuple

import numpy as np

from bayes_arcade.core.inference.scenario import forecast_pay
from bayes_arcade.core.play.view import Figures, View
from bayes_arcade.core.wording import percent, points, rate
from bayes_arcade.tui.drawing import plots
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import Ink, hue

_FORECASTS = np.linspace(0, 1, 21)
_PAY = Axis(-100, 100, {-100: "-100", 0: "0", 100: "100"})


class Perfect(NamedTuple):
    """Where perfect play stopped, and its curve if it went on along the player's path."""

    stop: int | None
    curve: tuple[Figures, ...] = ()


def steps_axis(area: Area, view: View, at_least: int = 0) -> Axis:
    """An x axis for the round's observations."""
    seen = len(view.seen)
    limit = seen + view.left if view.left is not None else len(view.offers)
    return Axis.steps(max(seen, at_least), area.width, limit)


def belief_chart(
    area: Area, view: View, unit: str, guess: float | None = None, perfect: Perfect | None = None
) -> None:
    """The posterior as far as it is revealed, with the player's estimates on it and fog beyond."""
    seen, known = len(view.seen), len(view.curve) - 1
    stop = perfect.stop if perfect else None
    title = f"chance after each {unit}" if stop is None else "▲ you stopped  ◆ perfect play"
    chart = Chart(area, title, steps_axis(area, view, stop or 0), PERCENT, plots.label_margin(view.answers))
    if view.foggy:
        chart.shade(known + 0.15 * (seen - known), seen, "·")
    rows = np.array(view.curve).T
    inks = [hue(index) for index in range(len(view.answers))]
    curves = plots.belief_curves(
        range(known + 1), rows, view.answers, inks, dead=rows == 0, stub=chart.x.high * plots.STUB
    )
    if view.foggy and known:
        curves = [curve._replace(label="") for curve in curves]
    if perfect and len(perfect.curve) > len(view.curve):
        later = np.array(perfect.curve[known:]).T
        curves = [Curve(range(known, len(perfect.curve)), row, Ink.FAINT) for row in later if row[0]] + curves
    about = (
        view.answers.index(view.prompt.about) if view.prompt and view.prompt.about in view.answers else None
    )
    if guess is not None and about is not None:
        curves.append(Curve([known, seen], [rows[about, -1], guess], Ink.ACCENT))
    chart.curves(curves)
    for mark in view.marks:
        if mark.chance is not None:
            chart.mark(mark.question.after, mark.chance, "×", Ink.STRONG, "you")
    if guess is not None:
        chart.mark(seen, guess, "●", Ink.ACCENT, "you")
    if stop is not None:
        chart.mark_floor(seen, "▲", Ink.STRONG)
        chart.mark_floor(stop, "◆", Ink.GOOD)


def case_chart(area: Area, view: View) -> None:
    """The suspects' chances, clue by clue. Their cards are the legend, so a small one has no names."""
    rows, names = np.array(view.curve).T, view.answers if area.width > 40 else [""] * len(view.answers)
    x = Axis.steps(max(len(view.seen), 8), area.width, max(len(view.seen), 8))
    y = PERCENT if area.height > 7 else Axis(0, 1, {0: "0%", 1: "100%"})
    chart = Chart(area, "chance after each clue", x, y, plots.label_margin(names) if names[0] else 0)
    inks = [hue(index) for index in range(len(names))]
    chart.curves(
        plots.belief_curves(range(rows.shape[1]), rows, names, inks, dead=rows == 0, stub=x.high * plots.STUB)
    )


def pay_chart(area: Area, view: View, forecast: float | None) -> None:
    """What each forecast pays under each outcome."""
    chart = Chart(area, "what each forecast pays", PERCENT, _PAY)
    chart.curves(
        [Curve(_FORECASTS, [forecast_pay(f, not index) for f in _FORECASTS], hue(index)) for index in (0, 1)]
    )
    if forecast is not None:
        for index in (1, 0):
            chart.mark(forecast, forecast_pay(forecast, not index), "●", hue(index))
    legend = chart.plot.part(max(chart.plot.width // 2 - 6, 0), chart.plot.height - 2)
    for index, name in enumerate(view.answers):
        legend.text(0, index, f"{'╱╲'[index]} if {name}", hue(index))


def expected_pay_chart(area: Area, view: View) -> None:
    """Its peak is at the true odds, which is the whole lesson of a forecast."""
    mark = view.marks[-1]
    exact = mark.question.exact

    def expected(forecast: float) -> float:
        return exact * forecast_pay(forecast, True) + (1 - exact) * forecast_pay(forecast, False)

    chart = Chart(area, "average pay by forecast", PERCENT, _PAY)
    chart.curves([Curve(_FORECASTS, [expected(f) for f in _FORECASTS], hue(0))])
    chart.mark(exact, expected(exact), "◆", Ink.GOOD)
    chart.mark(mark.answer, expected(mark.answer), "×", Ink.STRONG)
    # The two are often side by side, so each is named beside its own glyph, under the curve.
    legend = chart.plot.part(max(chart.plot.width // 2 - 6, 0), chart.plot.height - 2)
    legend.text(0, 0, f"◆ exact {percent(exact)}", Ink.GOOD)
    legend.text(0, 1, f"× you {rate(mark.answer)}", Ink.STRONG)


def stakes_chart(area: Area, view: View) -> None:
    """Each call's average pay against the first answer's chance. Where they cross is sure enough."""
    calls = list(view.calls.items())[: plots.MOST_CURVES]
    pays = [pay for _, row in calls for pay in row]
    y = Axis.spanning(min(pays), max(pays), 3, points)
    chart = Chart(area, f"pay by chance of {view.answers[0]}", PERCENT, y)
    chart.curves([Curve([0, 1], row[::-1], hue(index)) for index, (_, row) in enumerate(calls)])
    for index, (name, row) in enumerate(calls):
        for place in (0.25, 0.75, 0.5) if row[0] >= row[1] else (0.5, 0.75, 0.25):
            if chart.label(place, row[1] + place * (row[0] - row[1]), name, hue(index), either_side=True):
                break
