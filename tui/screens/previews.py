"""What a large window shows below a menu: the games, or a story's facts."""

import math
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING

from bayes_arcade.core.games.registry import GAMES, game
from bayes_arcade.core.storage.store import Best
from bayes_arcade.core.wording import rate
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.screens import cards

if TYPE_CHECKING:
    from bayes_arcade.core.inference.scenario import Scenario

LAB_BLURB = "No score and nothing hidden. Change any number, type in real observations, and see the working."
STORY_STEPS = (
    ("Guess", "Say how likely it is, from the story alone."),
    ("Count", "See the exact answer, and the crowd of cases behind it."),
    ("Lab", "Change any number, and watch what follows."),
)


def gallery(
    area: Area, bests: Mapping[str, Best] | None, chosen: int | None, choose: Callable[[int], None]
) -> None:
    """A card for each game, with its stars if `bests` are given, and one for the method."""
    across = 3
    width, height = area.width // across, area.height // -(-(len(GAMES) + 1) // across)
    *places, last = (
        area.part(index % across * width, index // across * height, width - 1, height)
        for index in range(len(GAMES) + 1)
    )
    for index, (name, place) in enumerate(zip(GAMES, places)):
        shown = game(name)
        card = controls.framed(place, f"▸ {shown.title}" if index == chosen else shown.title)
        picture = shown.picture.splitlines()
        card.centred(max(map(len, picture)), card.height).block(0, 0, picture, hue(index))
        y, x = card.paragraph(shown.blurb, Ink.TEXT, len(picture) + 1), 0
        for level in () if bests is None else shown.levels:
            stars = controls.stars(bests[level.key].stars if bests and level.key in bests else 0)
            x = card.spans(x, max(y, card.height - 1), (f"{level.number} ", Ink.DIM), *stars) + 2
        place.on_click(partial(choose, index))
    cards.method(last)


def story(area: Area, name: str) -> None:
    """Its base rates and its clues' chances, which give nothing away."""
    from bayes_arcade.tui.drawing.crowd import SHAPES

    scenario = _scenario(name)
    before, rest = area.beside(area.width // 3, gap=1)
    clues, steps = rest.beside(rest.width // 2, gap=1)
    chances, inside = scenario.after([]).chances, controls.framed(before, "of 100 cases").part(y=1)
    groups = [(count, SHAPES[one], hue(one)) for one, count in enumerate(controls.whole_counts(chances, 100))]
    y = controls.cells(inside, groups) + 1
    for row, (answer, (count, shape, ink)) in enumerate(zip(scenario.answers, groups), y):
        inside.text(0, row, f"{shape} {count} {answer}", ink)
    inside = controls.framed(clues, "how often each clue turns up")
    for test, event in enumerate(scenario.first_events[:-1]):
        rows = inside.part(y=1 + test * (len(scenario.hypotheses) + 2))
        rows.text(0, 0, scenario.describe(event), Ink.STRONG)
        for one, hypothesis in enumerate(scenario.hypotheses):
            chance, ink = math.exp(scenario.log_chances[event, one]), hue(scenario.answer_of(one))
            rows.text(0, one + 1, f"if {hypothesis}", ink, width=22)
            rows.text(23, one + 1, controls.bar(chance, rows.width - 30), ink)
            rows.right(one + 1, rate(chance))
    cards.entries(controls.framed(steps, "how it goes").part(y=1), STORY_STEPS)


@cache
def _scenario(name: str) -> "Scenario":
    from bayes_arcade.core.files.library import shipped
    from bayes_arcade.core.files.scenario_file import load

    return load(str(shipped()[name])).scenario
