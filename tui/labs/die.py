"""The hidden die's lab."""

from collections.abc import Callable

import numpy as np

from bayes_arcade.core import models, numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.options import Options
from bayes_arcade.core.scenario import Scenario
from bayes_arcade.core.wording import listed, percent, times
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.form import Field, Form
from bayes_arcade.tui.labs.base import OptionsLab
from bayes_arcade.tui.page import Key
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.widgets import art, controls

STORY_MOMENTS = (0, 1, 4, 8, 12, 16, 20)
_STORY_EVENTS = [int(face) - 1 for face in models.STORY_ROLLS.split()]
_COMMENTARY = {
    0: "The story: twenty rolls of one of these dice. Press space to replay them.",
    1: (
        "One roll can rule a die out: a d4 cannot show a 6. "
        "The d6 leads with {d6}, since a 6 is commonest on it."
    ),
    8: "Eight rolls, none above 6, and the d6 has {d6}. Experience is hardening into prejudice.",
    9: (
        "A 9, and the favourite is gone. "
        "The bigger dice were never ruled out, only unlikely: now the d10 has {d10}."
    ),
    16: (
        "Wrong again: an 11 ends the d10. The d12 takes over with {d12}. "
        "Press l to see the d15 revive at each upset."
    ),
    20: (
        "The d12 has {d12}, and it is the true die. "
        "Yet the d15 keeps {d15}: no run of rolls can rule a bigger die out."
    ),
}


class DieLab(OptionsLab):
    topic = kind = "die"
    fields = ("dice", "prior", "misread", "noise", "cost", "limit")
    unit = verb = "roll"
    usual_cost = 3
    how_to_type = "Faces, separated by spaces or commas, such as 6 5 5."
    talk_rows = 2
    moments: tuple[int, ...] = ()

    def read(self, text: str) -> list[int]:
        return models.read_rolls(self.scenario, text)

    def build(self, options: Options) -> Scenario:
        scenario = models.read_die(options).scenario
        highest = np.flatnonzero(self.bench.trail.counts).max(initial=0) + 1
        models.read_rolls(scenario, str(highest))  # the rolls so far must still fit
        return scenario

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {"curves": self._curves, "side by side": self._side_by_side, "table": self.table_view}

    def own_keys(self) -> list[Key]:
        return [
            Key.pair("left right", "step", self.step, footer=False),
            Key("m", "choose rolls", self._choose_moments, footer=self.view == 1),
        ]

    def typed(self, text: str) -> None:
        if text[:1].isdigit():
            self.type_in()
            self.arcade.paste(text)

    def remark(self) -> str:
        bench, scenario = self.bench, self.scenario
        plain = not (
            bench.trail.tally.any() or any(self.texts[name] for name in ("prior", "misread", "noise"))
        )
        is_story = plain and len(bench.trail) <= 20 and self.texts["dice"] == Options("die").texts("dice")[0]
        is_story = (
            is_story
            and len(bench.trail) > 7
            and bench.trail.events.tolist() == _STORY_EVENTS[: len(bench.trail)]
        )
        if is_story and bench.step in _COMMENTARY:
            return _COMMENTARY[bench.step].format(
                **{name: percent(p) for name, p in bench.verdict.as_dict().items()}
            )
        faults = [f"{name} {self.texts[name]}" for name in ("misread", "noise") if self.texts[name]]
        warning = f" The reporter is faulty: {listed(faults)}." if faults else ""
        if not bench.step:
            return (
                "One of these dice is hidden. Press space to roll it, "
                f"type real rolls, or press s for the story.{warning}"
            )
        event = int(bench.events[-1])
        logs = scenario.log_chances[event]
        was_alive = bench.at(bench.step - 1).verdict.logs > -np.inf
        if killed := [scenario.hypotheses[index] for index in np.flatnonzero(was_alive & (logs == -np.inf))]:
            return f"The {event + 1} rules out the {listed(killed, most=6)}.{warning}"
        first, *others = bench.verdict.ranking[:2].tolist()
        if not others or not bench.verdict.chances[others[0]]:
            return f"Only the {scenario.hypotheses[first]} is left, so no roll can move anything.{warning}"
        names = scenario.hypotheses
        return (
            f"That roll multiplied the odds of the {names[first]} against the "
            f"{names[others[0]]} by {times(logs[first] - logs[others[0]])}.{warning}"
        )

    def _curves(self, area: Area) -> None:
        tray, bars = self.split(area, 30).above(art.HEIGHT, gap=1)
        recent = (self.bench.events[-10 * art.HEIGHT :] + 1).tolist()
        art.dice_tray(tray, recent, self.bench.step, recent[-1] if recent else None)
        self.draw_bars(bars)

    def _side_by_side(self, area: Area) -> None:
        bench, shown = self.bench, self.shown
        evenly = np.linspace(0, bench.step, 7).round().astype(int).tolist()
        wanted = self.moments or (STORY_MOMENTS if bench.step <= 20 else evenly)
        moments = sorted({min(moment, bench.step) for moment in wanted})
        left = controls.name_width([bench.verdict.names[index] for index in shown], 6) + 1
        width = (area.width - left) // max(len(moments), 4)
        pitch = max((area.height - 2) // len(shown), 1)
        for column, moment in enumerate(moments):
            chances = bench.at(moment).verdict.chances
            panel = area.part(left + column * width, 1, width - 1)
            panel.text(0, 0, f"roll {moment:,}" if width > 12 or moment < 100 else f"{moment:,}", Ink.STRONG)
            for row, index in enumerate(shown):
                y, chance = 1 + row * pitch, chances[index]
                area.text(0, y + 1, bench.verdict.names[index], hue(index), width=left - 1)
                panel.block(0, y, [controls.bar(chance, panel.width)] * max(pitch - 2, 1), hue(index))
                if pitch > 1 or not chance:
                    panel.text(
                        0,
                        y + max(pitch - 2, 1) * bool(chance),
                        percent(chance) if chance else "out",
                        Ink.DIM if chance else Ink.FAINT,
                    )

    def _choose_moments(self) -> None:
        def choose(text: str) -> None:
            moments = tuple(numbers.count(item) for item in numbers.items(text))
            if len(moments) > 8:
                raise InputError("There is room for at most 8.")
            self.moments, self.view = moments, 1

        field = Field(
            "after rolls",
            "Up to 8 roll numbers, such as 0 1 4 8. Leave it empty for an even spread.",
            " ".join(map(str, self.moments)),
        )
        self.arcade.ask(Form.single("Bars side by side", field, choose))
