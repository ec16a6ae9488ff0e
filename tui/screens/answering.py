"""The control that answers a question: a slider for a chance, a count or an L, or a row of options."""

import math
from collections.abc import Callable
from fractions import Fraction

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.view import Prompt
from bayes_arcade.core.wording import choices, quoted, rate, times
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.page import Key
from bayes_arcade.tui.palette import Ink
from bayes_arcade.tui.stages.base import Cursor
from bayes_arcade.tui.widgets import controls

POWERS = 2  # the L slider runs from 1/100 to 100
EXAMPLES = {"ratio": "Such as 4 or 1/3.", "count": "A whole number.", "choice": "One of the options."}
_STOPS = [ratio for ratio in controls.RATIOS if Fraction(1, 10**POWERS) <= ratio <= 10**POWERS]


def opening_answer(prompt: Prompt) -> float:
    """Always the same, so that it says nothing about the answer."""
    return {"ratio": 1.0, "count": 0, "choice": 0}.get(prompt.kind, 0.5)


def example(prompt: Prompt) -> str:
    return EXAMPLES.get(prompt.kind, "Such as 70, 70% or 7 in 10.")


def read_answer(prompt: Prompt, text: str) -> float:
    if prompt.kind == "choice":
        options = [option.lower() for option in prompt.options]
        if text.lower() in options:
            return options.index(text.lower())
        if text.isdecimal():
            return numbers.count(text, 1, len(options)) - 1
        raise InputError(f"{quoted(text)} is not an option; {choices(text, prompt.options)}")
    if prompt.kind == "count":
        return numbers.count(text, most=prompt.most)
    if prompt.kind == "ratio":
        return float(min(numbers.ratio(text), 1e300))
    return float(numbers.probability(text, percent_field=True))


def keys(prompt: Prompt, cursor: Cursor) -> list[Key]:
    def move(steps: int) -> None:
        if prompt.kind == "choice":
            cursor.answer = (cursor.answer + steps) % len(prompt.options)
        elif prompt.kind == "ratio":
            cursor.answer = float(
                controls.next_stop(_STOPS, Fraction(cursor.answer).limit_denominator(10**4), steps)
            )
        elif prompt.kind == "count":
            cursor.answer = min(max(cursor.answer + steps, 0), prompt.most)
        else:
            cursor.answer = min(max(round(100 * cursor.answer) + steps, 0), 100) / 100

    if prompt.kind in ("choice", "ratio"):
        label = "choose" if prompt.kind == "choice" else "move"
        return [Key.pair("left right", label, move), Key.pair("up down", label, move, footer=False)]
    return [Key.pair("left right", "by 5", move, 5), Key.pair("down up", "by 1", move)]


def draw(area: Area, prompt: Prompt, cursor: Cursor) -> None:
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
