"""What `solve` prints: the answer, and a plot as lines of text."""

import os
import sys

import click

from bayes_arcade.core.games.model import WIDTH, Model
from bayes_arcade.tui.drawing.canvas import Canvas
from bayes_arcade.tui.drawing.palette import colour_code
from bayes_arcade.tui.games.parts import plot
from bayes_arcade.tui.terminal.ascii import to_ascii
from bayes_arcade.tui.text.output import print_lines

HEIGHT = 14


def print_solution(model: Model, *, ascii_only: bool) -> None:
    """The working, and then any plot."""
    print_lines(model.lines(), ascii_only=ascii_only)
    if model.is_drawn:
        drawn = picture(model, colour=sys.stdout.isatty())
        click.echo(f"\n{to_ascii(drawn) if ascii_only else drawn}")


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
