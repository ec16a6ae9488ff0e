"""The hidden die's lab."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.die.model import STORY_ROLLS
from bayes_arcade.core.games.generic.model import ScenarioModel
from bayes_arcade.core.wording import listed, percent, times
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.die import art
from bayes_arcade.tui.games.generic.sequence_lab import OptionsLab
from bayes_arcade.tui.screens.form import Field, Form

STORY_MOMENTS = (0, 1, 4, 8, 12, 16, 20)
_STORY_EVENTS = [int(face) - 1 for face in STORY_ROLLS.split()]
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
    """Curves, bars side by side, and the story of twenty rolls."""

    topic = "die"
    fields = ("dice", "prior", "misread", "noise", "cost", "limit")
    unit = verb = "roll"
    usual_cost = 3
    talk_rows = 2
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("left right", "step", ""),
        Binding("m", "choose_moments", "choose rolls", show=False),
    ]

    def __init__(self, model: ScenarioModel, seed: str) -> None:
        super().__init__(model, seed)
        self.example = STORY_ROLLS
        self.moments: tuple[int, ...] = ()  # the rolls after which bars are drawn side by side

    def how_to_type(self) -> str:
        return "Faces, separated by spaces or commas, such as 6 5 5."

    def check(self, edited: ScenarioModel) -> None:
        edited.read_events(str(np.flatnonzero(self.state.history.counts).max(initial=0) + 1))

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {
            "curves": self._curves,
            "side by side": self._side_by_side,
            "table": self.table_view,
            "next": self.next_view,
        }

    def typed(self, text: str) -> bool:
        if text[0].isdigit():
            self.action_type(text)
        return text[0].isdigit()

    def _is_story(self) -> bool:
        history, texts = self.state.history, self.texts
        is_plain = not (history.tally.any() or any(texts[name] for name in ("prior", "misread", "noise")))
        is_usual = is_plain and texts["dice"] == self.options.option("dice").default
        return (
            is_usual and 7 < len(history) <= 20 and history.events.tolist() == _STORY_EVENTS[: len(history)]
        )

    def remark(self) -> str:
        state, scenario = self.state, self.scenario
        if state.step in _COMMENTARY and self._is_story():
            return _COMMENTARY[state.step].format(
                **{name: percent(p) for name, p in state.verdict.as_dict().items()}
            )
        faults = [f"{name} {self.texts[name]}" for name in ("misread", "noise") if self.texts[name]]
        warning = f" The reporter is faulty: {listed(faults)}." if faults else ""
        if not state.step:
            return (
                "One of these dice is hidden. Press space to roll it, "
                f"type real rolls, or press s for the story.{warning}"
            )
        event = int(state.events[-1])
        logs = scenario.log_chances[event]
        was_alive = state.at(state.step - 1).verdict.logs > -np.inf
        if killed := [scenario.hypotheses[index] for index in np.flatnonzero(was_alive & (logs == -np.inf))]:
            return f"The {event + 1} rules out the {listed(killed, most=6)}.{warning}"
        first, *others = state.verdict.ranking[:2].tolist()
        if not others or not state.verdict.chances[others[0]]:
            return f"Only the {scenario.hypotheses[first]} is left, so no roll can move anything.{warning}"
        names = scenario.hypotheses
        return (
            f"That roll multiplied the odds of the {names[first]} against the "
            f"{names[others[0]]} by {times(logs[first] - logs[others[0]])}.{warning}"
        )

    def _curves(self, area: Area) -> None:
        tray, bars = self.split(area, 30).above(art.HEIGHT, gap=1)
        recent = (self.state.events[-10 * art.HEIGHT :] + 1).tolist()
        art.dice_tray(tray, recent, self.state.step, recent[-1] if recent else None)
        self.draw_bars(bars)

    def _side_by_side(self, area: Area) -> None:
        state, shown = self.state, self.shown
        evenly = np.linspace(0, state.step, 7).round().astype(int).tolist()
        wanted = self.moments or (STORY_MOMENTS if state.step <= 20 else evenly)
        moments = sorted({min(moment, state.step) for moment in wanted})
        left = controls.name_width([state.verdict.names[index] for index in shown], 6) + 1
        width = (area.width - left) // max(len(moments), 4)
        pitch = max((area.height - 2) // len(shown), 1)
        for column in range(len(moments), 4):
            to_come = area.part(left + column * width, 1, width - 1)
            to_come.text(0, 0, "to come", Ink.FAINT)
            for row in range(len(shown)):
                to_come.text(0, 1 + row * pitch, "·" * to_come.width, Ink.FAINT)
        for column, moment in enumerate(moments):
            chances = state.at(moment).verdict.chances
            panel = area.part(left + column * width, 1, width - 1)
            panel.text(0, 0, f"roll {moment:,}" if width > 12 or moment < 100 else f"{moment:,}", Ink.STRONG)
            for row, index in enumerate(shown):
                y, chance = 1 + row * pitch, chances[index]
                area.text(0, y + 1, state.verdict.names[index], hue(index), width=left - 1)
                panel.block(0, y, [controls.bar(chance, panel.width)] * max(pitch - 2, 1), hue(index))
                if not chance:
                    panel.text(0, y, "out", Ink.FAINT)
                elif pitch > 1:
                    panel.text(0, y + max(pitch - 2, 1), percent(chance), Ink.DIM)

    def action_choose_moments(self) -> None:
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
        Form.single("Bars side by side", field, choose).open(self.arcade)


LAB = DieLab
