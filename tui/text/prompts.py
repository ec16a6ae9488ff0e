"""Line mode's prompts in a round, and how their answers are read."""

from bayes_arcade.core.play import answers
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import hours, points
from bayes_arcade.tui.text import scales
from bayes_arcade.tui.text.console import numbered, read_choice


def moves_of(view: View) -> dict[str, Move]:
    """The purchases and calls on offer, by name."""
    tests = {offer.name: Move("buy", index) for index, offer in enumerate(view.offers) if offer.is_open}
    return tests | {name: Move("call", index) for index, name in enumerate(view.call_names)}


def prompt_for(view: View, *, has_hints: bool = True) -> str:
    """One line that lists what may be typed."""
    also = ""
    if view.scales:
        also = f", scales, {scales.HOW_TO_PUT}" if view.scales.open_clues else ", scales"
        also += ", use (the scales' answer)" if view.prompt and view.scales.is_used else ""
    also += ", or hint" if has_hints else ""
    if view.prompt:
        how = (
            f"Type {numbered(view.prompt.options)}"
            if view.prompt.options
            else answers.example(view.prompt).rstrip(".")
        )
        return f"{view.prompt.text} {how}{also}:"
    if view.phase == "see":
        return "Press enter for the next piece of evidence:"
    left = "" if view.hours_left is None else f", {hours(view.hours_left)} left"
    purse = f"{points(view.spent)} spent{left}" if view.spent or not left else left.removeprefix(", ")
    return f"{purse}. Type {numbered(moves_of(view))}{also}:"


def read_move(view: View, text: str) -> Move:
    """What was typed, as a move, or an InputError."""
    if view.phase == "see":
        return Move("see")
    if text.lower() == "hint":
        return Move("hint")
    if view.prompt and text.lower() == "use":
        return Move("answer", answers.from_scales(view))
    if view.prompt:
        return Move("answer", answers.read_answer(view.prompt, text))
    return read_choice(moves_of(view), {}, text)
