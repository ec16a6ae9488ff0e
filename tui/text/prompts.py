"""Line mode's prompts in a round, and how their answers are read."""

from collections.abc import Iterable

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play import answers
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import choices, folded, hours, points, quoted
from bayes_arcade.tui.text import scales


def moves_of(view: View) -> dict[str, Move]:
    """The purchases and calls on offer, by name."""
    tests = {offer.name: Move("buy", index) for index, offer in enumerate(view.offers) if offer.is_open}
    return tests | {name: Move("call", index) for index, name in enumerate(view.call_names)}


def _numbered(names: Iterable[str]) -> str:
    return ", ".join(f"{number}) {name}" for number, name in enumerate(names, 1))


def prompt_for(view: View) -> str:
    """One line that lists what may be typed."""
    also = ""
    if view.scales:
        also = f", scales, {scales.HOW_TO_PUT}" if view.scales.open_clues else ", scales"
        also += ", use (the scales' answer)" if view.prompt and view.scales.is_used else ""
    if view.prompt:
        how = (
            f"Type {_numbered(view.prompt.options)}"
            if view.prompt.options
            else answers.example(view.prompt).rstrip(".")
        )
        return f"{view.prompt.text} {how}{also}, or hint:"
    if view.phase == "see":
        return "Press enter for the next piece of evidence:"
    left = "" if view.hours_left is None else f", {hours(view.hours_left)} left"
    purse = f"{points(view.spent)} spent{left}" if view.spent or not left else left.removeprefix(", ")
    return f"{purse}. Type {_numbered(moves_of(view))}{also}, or hint:"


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
    moves = moves_of(view)
    known = {folded(name): move for name, move in moves.items()}
    if move := known.get(folded(text)) or known.get(folded(f"call {text}")):
        return move
    if text.isdecimal():
        return list(moves.values())[numbers.count(text, 1, len(moves)) - 1]
    raise InputError(f"{quoted(text)} is not a move; {choices(text, list(moves))}")
