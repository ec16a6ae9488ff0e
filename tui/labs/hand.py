"""Pick-a-hand's lab."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bayes_arcade.core import models
from bayes_arcade.core.dice import YES_NO
from bayes_arcade.core.options import Options
from bayes_arcade.core.scenario import PRIZE, Scenario
from bayes_arcade.core.wording import odds, percent, points, rate, times
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.labs.base import OptionsLab
from bayes_arcade.tui.page import Key
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.widgets import art, controls

LEFT, RIGHT = 0, 1


class HandLab(OptionsLab):
    topic = kind = "hand"
    fields = ("dice", "target", "prior", "cost", "limit")
    unit = "roll"
    verb = "ask"
    usual_cost = 2
    how_to_type = "R+ is a yes from the right hand and L- a no from the left, such as R+ L-."
    test = RIGHT

    def read(self, text: str) -> list[int]:
        return models.read_answers(text)

    def build(self, options: Options) -> Scenario:
        return models.read_hand(options).scenario

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {
            "hands": self._hands,
            "tree": self._tree,
            "odds": self._ledger,
            "outcomes": self._outcomes,
            "table": self.table_view,
        }

    def own_keys(self) -> list[Key]:
        return [
            Key(
                "left right",
                f"{models.HANDS[self.test]} hand",
                partial(self._choose, LEFT),
                partial(self._choose, RIGHT),
            )
        ]

    def remark(self) -> str:
        if not self.bench.step:
            return f"{self.scenario.story} Choose a hand and press space."
        event = int(self.bench.events[-1])
        hand, answer = self.scenario.split(event)
        logs = self.scenario.log_chances[event]
        good, other = (rate(float(np.exp(logs[holder]))) for holder in (hand, 1 - hand))
        return (
            f"The {models.HANDS[hand]} hand says {YES_NO[answer]}. "
            f"The good die does that {good} of the time and the "
            f"other {other}, so the odds on that hand are multiplied by {times(logs[hand] - logs[1 - hand])}."
        )

    def _choose(self, hand: int) -> None:
        self.test = hand

    def _hands(self, area: Area) -> None:
        fists, bars = self.split(area, 30).above(art.HEIGHT + 1, gap=1)
        words = ["", ""]
        if self.bench.step:
            hand, answer = self.scenario.split(int(self.bench.events[-1]))
            words[hand] = f"“{YES_NO[answer]}”"
        held = (
            ["good" if hand == self.bench.truth else "poor" for hand in (LEFT, RIGHT)]
            if self.revealed
            else []
        )
        for hand, place in enumerate(art.fists(fists, models.HANDS, self.test, words, held)):
            place.on_click(partial(self._choose, hand))
        bars.text(0, 0, "the good die is in the", Ink.DIM)
        self.draw_bars(bars.part(y=1))

    def _tree(self, area: Area) -> None:
        """Of the latest roll or, before the first, of the one to come."""
        panel, bench = self.split(area, 44), self.bench
        hand, heard = self.scenario.split(int(bench.events[-1])) if bench.step else (self.test, None)
        before = bench.at(bench.step - 1).verdict.chances
        chances = np.exp(self.scenario.tests[hand].log_chances)
        panel.text(0, 0, f"good die is   {models.HANDS[hand]} hand says", Ink.DIM)
        panel.right(0, "joint", Ink.DIM, 42)
        for holder, y, corner in ((RIGHT, 3, "┌"), (LEFT, 7, "└")):
            end = panel.spans(
                0,
                y,
                (f"{corner}─ ", Ink.DIM),
                (f"{models.HANDS[holder]} {percent(before[holder])} ", hue(holder)),
            )
            panel.text(end, y, "─" * (17 - end) + "┤", Ink.DIM)
            for answer, dy in ((0, -1), (1, 1)):
                ink = Ink.TEXT if heard is None else Ink.STRONG if answer == heard else Ink.FAINT
                panel.text(17, y + dy, "┌─ " if dy < 0 else "└─ ", Ink.DIM)
                panel.text(20, y + dy, f"{YES_NO[answer]:<3} {rate(chances[answer, holder])}", ink)
                panel.right(
                    y + dy,
                    f"{'▸ ' * (answer == heard)}{percent(before[holder] * chances[answer, holder])}",
                    ink,
                    42,
                )
        panel.block(0, 4, "│┤│", Ink.DIM)
        text = "Multiply along a branch for its joint chance. The answer will leave two branches standing."
        if heard is not None:
            joint = before * chances[heard]
            text = (
                f"Only the “{YES_NO[heard]}” branches are left. "
                f"Right has {percent(joint[RIGHT])} of their {percent(joint.sum())}, "
                f"which is {percent(bench.verdict.chances[RIGHT])}. That posterior is the next tree's prior."
            )
        panel.paragraph(text, Ink.TEXT, 10)

    def _ledger(self, area: Area) -> None:
        panel, bench = self.split(area, 44), self.bench
        rows = [["roll", "factor", "right:left", "right"]]
        for step in range(max(bench.step - panel.height + 2, 0), bench.step + 1):
            verdict = bench.at(step).verdict
            row = ["prior", "", odds(verdict.log_odds(RIGHT)), percent(verdict.chances[RIGHT])]
            if step:
                event = int(bench.trail.events[step - 1])
                logs = self.scenario.log_chances[event]
                row[:2] = f"{step:,} {self.scenario.describe(event)}", f"× {times(logs[RIGHT] - logs[LEFT])}"
            rows.append(row)
        controls.table(panel, rows, [*[Ink.TEXT] * (len(rows) - 2), Ink.STRONG])

    def _outcomes(self, area: Area) -> None:
        panel, chances = self.split(area, 44), self.bench.verdict.chances
        cost = self.scenario.tests[0].cost if self.scenario.calls else self.usual_cost
        spent = cost * self.bench.step
        rows = [["", "it is left", "it is right", "average"], ["chance", *map(percent, chances), ""]]
        for call, name in enumerate(models.HANDS):
            cells = [
                f"{'win' if truth == call else 'lose'} {points(PRIZE * (truth == call) - spent, signed=True)}"
                for truth in (LEFT, RIGHT)
            ]
            rows += [
                ["", "", "", ""],
                [f"call {name}", *cells, points(PRIZE * chances[call] - spent, signed=True)],
            ]
        y = controls.table(panel.part(y=1), rows, [Ink.TEXT, Ink.TEXT, hue(LEFT), Ink.TEXT, hue(RIGHT)])
        text = (
            f"A correct call pays 100, and rolls at {points(cost)} each have cost {points(spent)}. "
            "Data costs money, and so does being wrong."
        )
        panel.paragraph(text, Ink.TEXT, y + 2)
