"""The control that answers a question: a slider for a chance, a count or an L, or a row of options."""

import math
from collections.abc import Callable
from fractions import Fraction

from bayes_arcade.core.play.view import Prompt
from bayes_arcade.core.wording import rate, times
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.games.generic.panel import Cursor

POWERS = 2  # the L slider runs from 1/100 to 100
_STOPS = [ratio for ratio in controls.RATIOS if Fraction(1, 10**POWERS) <= ratio <= 10**POWERS]


def opening_answer(prompt: Prompt) -> float:
    """Always the same, so that it says nothing about the answer."""
    return {"ratio": 1.0, "count": 0, "choice": 0}.get(prompt.kind, 0.5)


def moved(prompt: Prompt, answer: float, steps: int) -> float:
    """The answer after so many steps of its control."""
    if prompt.kind == "choice":
        return (answer + steps) % len(prompt.options)
    if prompt.kind == "ratio":
        return float(controls.next_stop(_STOPS, Fraction(answer).limit_denominator(10**4), steps))
    if prompt.kind == "count":
        return min(max(answer + steps, 0), prompt.most)
    return min(max(round(100 * answer) + steps, 0), 100) / 100


def draw(area: Area, prompt: Prompt, cursor: Cursor) -> None:
    """The control, on one row."""

    def set_to(answer: float) -> None:
        cursor.answer = answer

    if prompt.kind == "choice":
        controls.tabs(area, prompt.options, int(cursor.answer), set_to)
        return
    at: Callable[[float], float]
    if prompt.kind == "ratio":
        ends, shown = (f"1/{10**POWERS}", f"{10**POWERS}"), f"L = {times(math.log(cursor.answer))}"
        share, at = (
            0.5 + math.log10(cursor.answer) / (2 * POWERS),
            lambda share: float(controls.ratio_at(share, POWERS)),
        )
    elif prompt.kind == "count":
        ends, shown = ("0", str(prompt.most)), f"{cursor.answer:g}"
        share, at = cursor.answer / prompt.most, lambda share: round(share * prompt.most)
    else:
        ends, shown = ("0%", "100%"), rate(cursor.answer)
        share, at = cursor.answer, lambda share: round(100 * share) / 100
    track, value = area.beside(-11)
    controls.slider(track, ends, share, lambda share: set_to(at(share)))
    value.text(0, 0, f" {shown} ", Ink.CHOSEN)
