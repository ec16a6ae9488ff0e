"""The plot that ends `solve`, as lines of text."""

import os

import click

from bayes_arcade.core.games.model import WIDTH, Model
from bayes_arcade.tui.drawing.canvas import Canvas
from bayes_arcade.tui.drawing.palette import colour_code
from bayes_arcade.tui.games.parts import plot

HEIGHT = 14


def picture(model: Model, *, colour: bool) -> str:
    """In `colour` only if the environment allows that too."""
    canvas = Canvas(WIDTH, HEIGHT)
    plot(canvas.area, model)
    if not colour or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return "\n".join(canvas.lines())
    rows = map(canvas.runs, range(canvas.height))
    return "\n".join(
        "".join(click.style(text, colour_code(ink), reset=True) for text, ink in row) for row in rows
    )
