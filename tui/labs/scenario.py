"""The lab for any scenario: the Sunday brunch, the classics, and the user's own."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import numpy as np

from bayes_arcade.core import numbers, whatif
from bayes_arcade.core.inquiry import Vocabulary
from bayes_arcade.core.wording import crowd_for, listed, percent, rate, tally
from bayes_arcade.tui.canvas import Area, wrapped
from bayes_arcade.tui.form import Field, Form
from bayes_arcade.tui.labs.base import SequenceLab
from bayes_arcade.tui.lines import working
from bayes_arcade.tui.page import Action, Key, window
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.widgets import controls, plots
from bayes_arcade.tui.widgets.chart import PERCENT, Chart, Curve
from bayes_arcade.tui.widgets.crowd import SHAPES, crowd

WHAT_IF = 3


class ScenarioLab(SequenceLab):
    topic = "scenario"
    talk_rows = 2
    row = 0  # among the outcomes that can be chosen
    input_row = 0
    next_story: Action | None = None

    @property
    def how_to_type(self) -> str:  # type: ignore[override]
        outcomes = dict.fromkeys(outcome for test in self.scenario.tests for outcome in test.outcomes)
        return f"Outcomes, separated by commas: {listed(outcomes, 'or', 8)}."

    @property
    def inputs(self) -> list[whatif.Input]:
        return whatif.inputs(self.scenario, self._editable)

    def read(self, text: str) -> list[int]:
        return Vocabulary(self.scenario).events(text)

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {
            "curves": self._curves,
            "counts": self._counts,
            "table": self.table_view,
            "what if": self._what_if,
        }

    def show_view(self, view: int) -> None:
        super().show_view(view)
        # Fixed while the view is open, so that editing a chance cannot pull its row away.
        self._editable = self.scenario.belief(self.bench.counts).leaders(plots.MOST_CURVES)
        self.input_row = min(self.input_row, len(self.inputs) - 1)

    def own_keys(self) -> list[Key]:
        more = [Key("m", "next story", self.next_story)] if self.next_story else []
        if self.view == WHAT_IF:
            choose = Key.pair("up down", "input", lambda step: self._choose_input(self.input_row + step))
            return [choose, Key.pair("left right", "change", self._nudge), *more]
        if not self.scenario.tests:
            return more
        choose = Key.pair("up down", "choose", lambda step: self._choose(self.row + step))
        observe = Key("o", "observe", lambda: self.move_to(self.bench.observed([self.row])))
        return [choose, observe, Key.pair("left right", "step", self.step, footer=False), *more]

    def edit(self) -> None:
        if self.view != WHAT_IF:
            self.show_view(WHAT_IF)
            return
        chosen = self.inputs[self.input_row]
        field = Field("chance", "Such as 25%, 0.25 or 1 in 4. The rest of its row keeps its proportions.")
        self.arcade.ask(
            Form.single(
                chosen.label(self.scenario),
                field,
                lambda text: self._set(numbers.probability(text, percent_field=True)),
            )
        )

    def working(self) -> str:
        return f"{super().working()}\n\n{self.scenario.story}"

    def remark(self) -> str:
        bench, scenario = self.bench, self.scenario
        if not bench.step:
            return (
                "Press space to draw an outcome from a hidden truth, or choose one and press o."
                if bench.at_end
                else "Press space to replay the observations."
            )
        # Of two answers the first is the one in question, however unlikely.
        leader = bench.verdict.leader if len(scenario.answers) > 2 else 0
        fitting, _ = working.joint_shares(scenario, bench.counts)
        size = crowd_for([fitting[leader], sum(fitting[:leader] + fitting[leader + 1 :])])
        if size <= 100_000:
            text = (
                f"Of {size:,} cases, {tally(size * sum(fitting))} go like this, "
                f"and {tally(size * fitting[leader])} of these are “{scenario.answers[leader]}”."
            )
        else:
            text = f"{working.counted(scenario, bench.counts)}."
        return " ".join([text, *[working.INDEPENDENT] * (max(scenario.uses(bench.counts)) > 1)])

    def draw(self, area: Area) -> None:
        story, rest = area.above(
            min(len(wrapped(self.scenario.story, area.width)), 3 if area.height < 30 else 6),
            gap=area.height > 30,
        )
        story.paragraph(self.scenario.story, Ink.DIM)
        super().draw(rest)

    def _choose(self, row: int) -> None:
        self.row = row % self.scenario.first_events[-1]
        self.test = self.scenario.split(self.row)[0]

    def _choose_input(self, row: int) -> None:
        self.input_row = row % len(self.inputs)

    def _nudge(self, steps: int) -> None:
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
        for y, event in enumerate(window(self.row, events, menu.height)):
            seen = f"seen {self.bench.counts[event]:,}×" if self.bench.counts[event] else ""
            _menu_row(menu.row(y), scenario.describe(event), seen, chosen=event == self.row)
            menu.row(y).on_click(partial(self._choose, event))
        self.draw_bars(bars)

    def _counts(self, area: Area) -> None:
        panel, shown = self.split(area, 41), self.shown
        fitting, rest = working.joint_shares(self.scenario, self.bench.counts)
        if (
            not self.bench.counts.any() or sum(fitting) < 1e-250
        ):  # too rare for a float, so only the proportions are drawn
            fitting, rest = (
                [
                    chance * (1e-200 if self.bench.counts.any() else 1)
                    for chance in self.bench.verdict.chances
                ],
                [0.0] * len(rest),
            )
        legend = self.bench.verdict.leaders(4)
        grid = panel.part(height=panel.height - len(legend) - 1)
        # Whatever is not among the leaders is one more, grey, kind of case.
        with_evidence, without = (
            [*np.take(shares, shown), np.delete(shares, shown).sum()] for shares in (fitting, rest)
        )
        y = crowd(grid, with_evidence, without, [*map(hue, shown), Ink.FAINT], "case")
        panel.text(0, y, "+ all but the leaders" * (len(fitting) > len(shown)), Ink.DIM)
        for row, index in enumerate(legend, y + 1):
            panel.text(
                0,
                row,
                f"{SHAPES[shown.index(index)]} {self.scenario.answers[index]}",
                hue(index),
                width=panel.width - 8,
            )
            panel.right(row, percent(self.bench.verdict.chances[index]))

    def _what_if(self, area: Area) -> None:
        scenario, inputs = self.scenario, self.inputs
        panel, right = area.beside(min(40 + max(area.width - 78, 0) // 4, 60))
        for y, row in enumerate(window(self.input_row, len(inputs), panel.height - 3), 1):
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

        answer = scenario.answer_of(chosen.hypothesis)
        values = np.linspace(0.001, 0.999, 41)
        chart = Chart(right, f"{scenario.answers[answer]} against this input", PERCENT, PERCENT)
        chart.curves(
            [Curve(values, chosen.sweep(scenario, self.bench.counts, values)[:, answer], hue(answer))]
        )
        now = self.bench.verdict.chances[answer]
        chart.mark(chosen.value(scenario), now, "●", Ink.STRONG, percent(now))


def _menu_row(area: Area, label: str, value: str, *, chosen: bool) -> None:
    end = area.right(0, value, Ink.STRONG)
    x = area.spans(0, 0, controls.pointer(chosen))
    area.text(x, 0, label, Ink.ACCENT if chosen else Ink.TEXT, width=end - 3)
