"""What a large window has room to keep beside a round: the evidence so far, and the method."""

from bayes_arcade.core.play.levels import STORY, Level
from bayes_arcade.core.play.view import View
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.games.generic.panel import Panel
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.layout import RoundLayout
from bayes_arcade.tui.screens.previews import STORY_STEPS

FIRST_STEPS = (
    ("Guess", "Say how likely it is. Type a number, or move the slider with ← and →."),
    ("Count", "See the exact answer, and the crowd of cases behind it."),
    ("Weigh", "Get there yourself, on scales where one chip doubles the odds."),
)
WELCOME = (
    "Most people are far out on a question like this, doctors and judges included.\n\n"
    "You are never marked on whether you won. Stars go by how close you came to the best play, "
    "so bad luck costs nothing.\n\n"
    "Press ? to have any screen explained, and h for a hint. Your first three are free."
)


def evidence(area: Area, view: View, panel: Panel) -> None:
    """Each clue in the order that it came, the latest few if there are many, and then the facts that fit."""
    seen = list(enumerate(view.seen, 1))[-max(area.height // 2, 1) :]
    for y, (number, (test, outcome)) in enumerate(seen):
        offer = view.offers[test]
        area.spans(0, y, (f"{number:>2}  {offer.name}: ", Ink.DIM), (offer.outcomes[outcome], Ink.STRONG))
    y = len(seen) + (1 if seen else 0)
    for fact in panel.facts(view):
        if len(wrapped(fact, area.width)) <= area.height - y:
            y = area.paragraph(fact, Ink.DIM, y)


def method(area: Area, level: Level) -> None:
    """The level's rule, and what chips are worth."""
    y = area.paragraph(level.rule or level.lesson, Ink.ACCENT) + 1
    y += cards.chip_table(area.part(y=y)) + 1
    if level.rule and len(wrapped(level.lesson, area.width)) <= area.height - y:
        area.paragraph(level.lesson, Ink.DIM, y)


def first_steps(layout: RoundLayout, view: View, panel: Panel) -> None:
    """A guess has no instruments. In their place is what will follow it."""
    area = layout.main.part(y=1)
    if layout.is_large:
        area = controls.framed(layout.main, "how it goes").part(2, 1)
        evidence(controls.framed(layout.notes, "what you know"), view, panel)
        controls.framed(layout.chart.joined(layout.method), "good to know").part(2, 1).paragraph(
            WELCOME, Ink.DIM
        )
    steps = STORY_STEPS if view.game == STORY else FIRST_STEPS
    cards.entries(area, steps if layout.is_large or view.game == STORY else steps[:1])
