"""Pick-a-hand's lab."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

import numpy as np
from textual.binding import BindingType

from bayes_arcade.core.games.generic.model import ScenarioModel
from bayes_arcade.core.games.hand.dice import YES_NO
from bayes_arcade.core.games.hand.model import HANDS
from bayes_arcade.core.inference.scenario import PRIZE
from bayes_arcade.core.wording import odds, percent, points, rate, times
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.generic.sequence_lab import OptionsLab
from bayes_arcade.tui.games.hand import art

LEFT, RIGHT = 0, 1
USUAL_COST = 2


class HandLab(OptionsLab):
    """The fists, the tree, the odds and the four outcomes."""

    topic = "hand"
    right_pan = RIGHT
    fields = ("dice", "target", "prior", "cost", "limit")
    unit = "roll"
    verb = "ask"
    usual_cost = USUAL_COST
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("left right", (f"choose({LEFT})", f"choose({RIGHT})"), "hand")
    ]

    def __init__(self, model: ScenarioModel, seed: str) -> None:
        super().__init__(model, seed)
        self.test = RIGHT

    def how_to_type(self) -> str:
        return "R+ is a yes from the right hand and L- a no from the left, such as R+ L-."

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {
            "hands": self._hands,
            "tree": self._tree,
            "odds": self._ledger,
            "outcomes": self._outcomes,
            "table": self.table_view,
            "next": self.next_view,
        }

    def remark(self) -> str:
        if not self.state.step:
            return f"{self.scenario.story} Choose a hand and press space."
        event = int(self.state.events[-1])
        hand, answer = self.scenario.split(event)
        logs = self.scenario.log_chances[event]
        good, other = (rate(float(np.exp(logs[holder]))) for holder in (hand, 1 - hand))
        return (
            f"The {HANDS[hand]} hand says {YES_NO[answer]}. "
            f"The good die does that {good} of the time and the "
            f"other {other}, so the odds on that hand are multiplied by {times(logs[hand] - logs[1 - hand])}."
        )

    def action_choose(self, hand: int) -> None:
        self.test = hand

    def _hands(self, area: Area) -> None:
        fists, bars = self.split(area, 30).above(art.HEIGHT + 1, gap=1)
        words = ["", ""]
        if self.state.step:
            hand, answer = self.scenario.split(int(self.state.events[-1]))
            words[hand] = f"“{YES_NO[answer]}”"
        held = (
            ["good" if hand == self.state.truth else "poor" for hand in (LEFT, RIGHT)]
            if self.is_revealed
            else []
        )
        for hand, place in enumerate(art.fists(fists, HANDS, self.test, words, held)):
            place.on_click(partial(self.action_choose, hand))
        bars.text(0, 0, "the good die is in the", Ink.DIM)
        self.draw_bars(bars.part(y=1))

    def _tree(self, area: Area) -> None:
        """Of the latest roll or, before the first, of the one to come."""
        panel, state = self.split(area, 44), self.state
        hand, heard = self.scenario.split(int(state.events[-1])) if state.step else (self.test, None)
        before = state.at(state.step - 1).verdict.chances
        chances = np.exp(self.scenario.tests[hand].log_chances)
        panel.text(0, 0, f"good die is   {HANDS[hand]} hand says", Ink.DIM)
        panel.right(0, "joint", Ink.DIM, 42)
        for holder, y, corner in ((RIGHT, 3, "┌"), (LEFT, 7, "└")):
            end = panel.spans(
                0,
                y,
                (f"{corner}─ ", Ink.DIM),
                (f"{HANDS[holder]} {percent(before[holder])} ", hue(holder)),
            )
            panel.text(end, y, "─" * (17 - end) + "┤", Ink.DIM)
            for answer, dy in ((0, -1), (1, 1)):
                ink = {None: Ink.TEXT, answer: Ink.STRONG}.get(heard, Ink.FAINT)
                panel.text(17, y + dy, "┌─ " if dy < 0 else "└─ ", Ink.DIM)
                panel.text(20, y + dy, f"{YES_NO[answer]:<3} {rate(chances[answer, holder])}", ink)
                panel.right(
                    y + dy,
                    f"{'▸ ' if answer == heard else ''}{percent(before[holder] * chances[answer, holder])}",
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
                f"which is {percent(state.verdict.chances[RIGHT])}. That posterior is the next tree's prior."
            )
        panel.paragraph(text, Ink.TEXT, 10)

    def _ledger(self, area: Area) -> None:
        panel, state = self.split(area, 44), self.state
        rows = [["roll", "factor", "right:left", "right"]]
        for step in range(max(state.step - panel.height + 2, 0), state.step + 1):
            verdict = state.at(step).verdict
            row = ["prior", "", odds(verdict.log_odds(RIGHT)), percent(verdict.chances[RIGHT])]
            if step:
                event = int(state.history.events[step - 1])
                logs = self.scenario.log_chances[event]
                row[:2] = f"{step:,} {self.scenario.describe(event)}", f"× {times(logs[RIGHT] - logs[LEFT])}"
            rows.append(row)
        controls.table(panel, rows, [*[Ink.TEXT] * (len(rows) - 2), Ink.STRONG])

    def _outcomes(self, area: Area) -> None:
        panel, chances = self.split(area, 44), self.state.verdict.chances
        cost = self.scenario.tests[0].cost if self.scenario.calls else USUAL_COST
        spent = cost * self.state.step
        rows = [["", "it is left", "it is right", "average"], ["chance", *map(percent, chances), ""]]
        for call, name in enumerate(HANDS):
            cells = [
                f"win {points(PRIZE - spent, signed=True)}"
                if truth == call
                else f"lose {points(-spent, signed=True)}"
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


LAB = HandLab
