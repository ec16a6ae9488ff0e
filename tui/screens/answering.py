"""The control that answers a question: a slider for a chance, a count or a weight, or a row of options.

It starts with no answer, so that none can be given by accident.
"""

import math
from collections.abc import Callable
from fractions import Fraction

from bayes_arcade.core.play.view import Prompt, View
from bayes_arcade.core.wording import rate, times
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink

POWERS = 2  # the weight's slider runs from 1/100 to 100
_STOPS = [ratio for ratio in controls.RATIOS if Fraction(1, 10**POWERS) <= ratio <= 10**POWERS]


def moved(prompt: Prompt, answer: float | None, steps: int) -> float:
    """The answer after so many steps of its control, whose start says nothing about the truth."""
    if answer is None:
        answer = {"ratio": 1.0, "count": 0, "choice": 0}.get(prompt.kind, 0.5)
    if prompt.kind == "choice":
        return min(max(answer + steps, 0), len(prompt.options) - 1)
    if prompt.kind == "ratio":
        return float(controls.next_stop(_STOPS, Fraction(answer).limit_denominator(10**4), steps))
    if prompt.kind == "count":
        return min(max(answer + steps, 0), prompt.most)
    return min(max(round(100 * answer) + steps, 0), 100) / 100


def draw(area: Area, view: View, answer: float | None, set_to: Callable[[float], None]) -> None:
    """The control, on one row."""
    if not (prompt := view.prompt):
        return
    if prompt.kind == "choice":
        controls.tabs(area, prompt.options, None if answer is None else int(answer), set_to)
        return
    at: Callable[[float], float]
    value = moved(prompt, None, 0) if answer is None else answer
    if prompt.kind == "ratio":
        ends, shown = (f"1/{10**POWERS}", f"{10**POWERS}"), f"× {times(math.log(value))}"
        share, at = (
            0.5 + math.log10(value) / (2 * POWERS),
            lambda share: float(controls.ratio_at(share, POWERS)),
        )
    elif prompt.kind == "count":
        ends, shown = ("0", str(prompt.most)), f"{value:g}"
        share, at = value / prompt.most, lambda share: round(share * prompt.most)
    else:
        ends, shown = ("0%", "100%"), rate(value)
        share, at = value, lambda share: round(100 * share) / 100
    track, box = area.beside(-11)
    controls.slider(track, ends, None if answer is None else share, lambda share: set_to(at(share)))
    box.text(0, 0, f" {'?' if answer is None else shown} ", Ink.CHOSEN)
