"""An answer to a question, as a player types it."""

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.view import Prompt, View
from bayes_arcade.core.wording import choices, quoted

_EXAMPLES = {"ratio": "Such as 4 or 1/3.", "count": "A whole number.", "choice": "One of the options."}


def example(prompt: Prompt) -> str:
    """How an answer may be written."""
    return _EXAMPLES.get(prompt.kind, "Such as 70, 70% or 7 in 10.")


def read_answer(prompt: Prompt, text: str) -> float:
    """The value of an answer's move: an option's place, a count, a ratio or a chance."""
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


def from_scales(view: View) -> float:
    """The answer that the player's chips give: the latest clue's weight, or a whole percentage."""
    scales, prompt = view.scales, view.prompt
    if not (scales and prompt and scales.is_used):
        raise InputError("Put some chips on the scales first.")
    if prompt.kind == "ratio":
        first, second = scales.clues[-1].chips or (0, 0)
        return float(min(max(2 ** (first - second), 1e-6), 1e6))
    return min(max(round(scales.chances[view.answers.index(prompt.about)], 2), 0.01), 0.99)
