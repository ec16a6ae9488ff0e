"""The lab for any scenario: the Sunday brunch, the classics, and the user's own."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType

from bayes_arcade.core import numbers
from bayes_arcade.core.files.library import story_after
from bayes_arcade.core.games.generic import working
from bayes_arcade.core.games.generic.model import ScenarioModel
from bayes_arcade.core.inference import what_if
from bayes_arcade.core.wording import crowd_for, listed, percent, rate, tally
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls, plots
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.chart import PERCENT, Chart, Curve
from bayes_arcade.tui.drawing.crowd import SHAPES, crowd
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.generic.sequence_lab import SequenceLab
from bayes_arcade.tui.routes import ToShippedLab
from bayes_arcade.tui.screens.form import Field, Form

WHAT_IF = 3


class ScenarioLab(SequenceLab):
    """Curves, counts, the table, and what happens if an input is wrong."""

    topic = "scenario"
    talk_rows = 2
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("up down", "move", "choose"),
        Binding("o", "observe", "observe"),
        *pair("left right", "nudge", "change"),
        *pair("left right", "step", ""),
        Binding("t", "type", "type", show=False),
        Binding("c", "coach", "coach", show=False),
        Binding("m", "next_story", "next story", show=False),
    ]

    def __init__(self, model: ScenarioModel, seed: str) -> None:
        super().__init__(model, seed)
        self.row = 0  # among the outcomes that can be chosen
        self.input_row = 0
        self._editable: list[int] = []
        self._next_story = story_after(model.options.subject)

    @property
    def inputs(self) -> list[what_if.Input | what_if.NetworkInput]:
        """The chances that can be changed."""
        return what_if.inputs(self.scenario, self._editable)

    def how_to_type(self) -> str:
        outcomes = dict.fromkeys(outcome for test in self.scenario.tests for outcome in test.outcomes)
        return f"Outcomes, separated by commas: {listed(outcomes, 'or', 8)}."

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {
            "curves": self._curves,
            "counts": self._counts,
            "table": self.table_view,
            "what if": self._what_if,
            **({"causes": self._causes} if self.scenario.network and self.scenario.network.causes else {}),
            "next": self.next_view,
        }

    def show_view(self, view: int) -> None:
        super().show_view(view)
        # Fixed while the view is open, so that editing a chance cannot pull its row away.
        self._editable = self.scenario.belief(self.state.counts).leaders(plots.MOST_CURVES)
        self.input_row = min(self.input_row, len(self.inputs) - 1)

    def labels(self) -> Mapping[str, str]:
        labels = {**super().labels(), "next_story": "next story" if self._next_story else ""}
        if self.view == WHAT_IF:
            return labels | {"move": "input", "observe": ""}
        return labels | ({"nudge": ""} if self.scenario.tests else {"nudge": "", "move": "", "observe": ""})

    def action_move(self, step: int) -> None:
        if self.view == WHAT_IF:
            self._choose_input(self.input_row + step)
        else:
            self._choose(self.row + step)

    def action_observe(self) -> None:
        self.move_to(self.state.observed([self.row]))

    def action_next_story(self) -> None:
        self.arcade.go(ToShippedLab(self._next_story), in_place=True)

    def action_edit(self) -> None:
        def change(text: str) -> None:
            self._set(numbers.probability(text, percent_field=True))

        if self.view != WHAT_IF:
            self.show_view(WHAT_IF)
            return
        field = Field("chance", "Such as 25%, 0.25 or 1 in 4. The rest of its row keeps its proportions.")
        Form.single(self.inputs[self.input_row].label(self.scenario), field, change).open(self.arcade)

    def working(self) -> str:
        return "\n\n".join(
            [super().working(), *working.causes(self.scenario, self.state.counts), self.scenario.story]
        )

    def remark(self) -> str:
        state, scenario = self.state, self.scenario
        if not state.step:
            return (
                "Press space to draw an outcome from a hidden truth, or choose one and press o."
                if state.at_end
                else "Press space to replay the observations."
            )
        # Of two answers the first is the one in question, however unlikely.
        leader = state.verdict.leader if len(scenario.answers) > 2 else 0
        fitting, _ = working.joint_shares(scenario, state.counts)
        size = crowd_for([fitting[leader], sum(fitting[:leader] + fitting[leader + 1 :])])
        if size <= 100_000:
            text = (
                f"Of {size:,} cases, {tally(size * sum(fitting))} go like this, "
                f"and {tally(size * fitting[leader])} of these are “{scenario.answers[leader]}”."
            )
        else:
            text = f"{working.counted(scenario, state.counts)}."
        return f"{text} {working.INDEPENDENT}" if max(scenario.uses(state.counts)) > 1 else text

    def draw(self, area: Area) -> None:
        story, rest = area.above(
            min(len(wrapped(self.scenario.story, area.width)), 3 if area.height < 30 else 6),
            gap=1 if area.height > 30 else 0,
        )
        story.paragraph(self.scenario.story, Ink.DIM)
        super().draw(rest)

    def _choose(self, row: int) -> None:
        self.row = row % self.scenario.first_events[-1]
        self.test = self.scenario.split(self.row)[0]

    def _choose_input(self, row: int) -> None:
        self.input_row = row % len(self.inputs)

    def action_nudge(self, steps: int) -> None:
        value = Fraction(self.inputs[self.input_row].value(self.scenario)).limit_denominator(10**9)
        self._set(controls.next_stop(controls.CHANCES, value, steps))

    def _set(self, chance: Fraction) -> None:
        self.remodel(
            self.inputs[self.input_row].set(self.scenario, numbers.log(chance), numbers.log(1 - chance))
        )

    def _curves(self, area: Area) -> None:
        panel, scenario = self.split(area, 38), self.scenario
        events = scenario.first_events[-1]
        menu, bars = panel.part(y=1).above(min(events, max(panel.height - len(self.shown) - 3, 4), 10), gap=1)
        for y, event in enumerate(controls.window(self.row, events, menu.height)):
            seen = f"seen {self.state.counts[event]:,}×" if self.state.counts[event] else ""
            _menu_row(menu.row(y), scenario.describe(event), seen, chosen=event == self.row)
            menu.row(y).on_click(partial(self._choose, event))
        self.draw_bars(bars)

    def _counts(self, area: Area) -> None:
        panel, shown = self.split(area, 41), self.shown
        fitting, rest = working.joint_shares(self.scenario, self.state.counts)
        has_observations = self.state.counts.any()
        if not has_observations or sum(fitting) < 1e-250:
            # Too rare for a float, so only the proportions are drawn.
            share = 1e-200 if has_observations else 1
            fitting, rest = [share * chance for chance in self.state.verdict.chances], [0.0] * len(rest)
        legend = self.state.verdict.leaders(4)
        grid = panel.part(height=panel.height - len(legend) - 1)
        # Whatever is not among the leaders is one more, grey, kind of case.
        with_evidence, without = (
            [*np.take(shares, shown), np.delete(shares, shown).sum()] for shares in (fitting, rest)
        )
        y = crowd(grid, with_evidence, without, [*map(hue, shown), Ink.FAINT], "case")
        if len(fitting) > len(shown):
            panel.text(0, y, "+ all but the leaders", Ink.DIM)
        for row, index in enumerate(legend, y + 1):
            panel.text(
                0,
                row,
                f"{SHAPES[shown.index(index)]} {self.scenario.answers[index]}",
                hue(index),
                width=panel.width - 8,
            )
            panel.right(row, percent(self.state.verdict.chances[index]))

    def _causes(self, area: Area) -> None:
        """Each hidden cause's chance now, beside what it was before any evidence."""
        panel = self.split(area, 46)
        rows = [
            (f"{cause}: {one}", before, now)
            for cause, shifts in working.cause_shifts(self.scenario, self.state.counts).items()
            for one, before, now in shifts
        ]
        panel.right(0, "now  at first", Ink.DIM)
        width = controls.name_width([name for name, _, _ in rows], panel.width - 24)
        for y, (name, was, chance) in enumerate(rows):
            line = panel.row(1 + y * controls.spacing(len(rows), panel.height))
            controls.chance_row(line.part(width=line.width - 10), name, width, chance, Ink.ACCENT)
            line.right(0, percent(was), Ink.DIM)

    def _what_if(self, area: Area) -> None:
        scenario, inputs = self.scenario, self.inputs
        panel, right = area.beside(min(40 + max(area.width - 78, 0) // 4, 60))
        for y, row in enumerate(controls.window(self.input_row, len(inputs), panel.height - 3), 1):
            label, value = inputs[row].label(scenario), rate(inputs[row].value(scenario))
            _menu_row(panel.row(y), label, value, chosen=row == self.input_row)
            panel.row(y).on_click(partial(self._choose_input, row))
        chosen = inputs[self.input_row]
        controls.slider(
            panel.row(min(len(inputs) + 2, panel.height - 1)),
            ("0%", "100%"),
            chosen.value(scenario),
            lambda share: self._set(Fraction(round(100 * share), 100)),
        )

        answer = chosen.answer(scenario)
        values = np.linspace(0.001, 0.999, 41)
        chart = Chart(right, f"{scenario.answers[answer]} against this input", PERCENT, PERCENT)
        chart.curves(
            [Curve(values, chosen.sweep(scenario, self.state.counts, values)[:, answer], hue(answer))]
        )
        now = self.state.verdict.chances[answer]
        chart.mark(chosen.value(scenario), now, "●", Ink.STRONG, percent(now))


def _menu_row(area: Area, label: str, value: str, *, chosen: bool) -> None:
    end = area.right(0, value, Ink.STRONG)
    x = area.spans(0, 0, controls.pointer(chosen))
    area.text(x, 0, label, Ink.ACCENT if chosen else Ink.TEXT, width=end - 3)


LAB = ScenarioLab
