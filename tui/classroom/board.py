"""The teacher's live board."""

import math
from collections import deque
from collections.abc import Container
from functools import partial
from statistics import median

import numpy as np

from bayes_arcade.core.wording import listed, plural, times
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.classroom import report
from bayes_arcade.tui.classroom.roster import Lesson, Roster
from bayes_arcade.tui.classroom.work import Questions, Work, questions, ranked
from bayes_arcade.tui.form import Field, Form
from bayes_arcade.tui.page import Key, Page, window
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.widgets import controls
from bayes_arcade.tui.widgets.chart import PERCENT, Axis, Chart, Curve

RATIOS = Axis(-2, 2, {power: times(power * math.log(10)) for power in range(-2, 3)})


class TeachersBoard(Page):
    topic = "classroom"

    def __init__(
        self,
        arcade: Arcade,
        roster: Roster,
        lesson: Lesson,
        welcome: list[str],
        playing: Container[str],
        unsaved: Container[str] = (),
    ) -> None:
        super().__init__(arcade)
        self.title = f"Bayes Arcade · class · {lesson.assign or 'any level'}"
        self.roster, self.lesson, self.welcome, self.playing = roster, lesson, welcome, playing
        self.unsaved = unsaved
        self.works: list[Work] = []
        self.news: deque[str] = deque([""], maxlen=1)
        self.row = 0
        self.question: int | None = None  # until one is chosen, the board follows the class
        self.shows_exact = True

    def status(self) -> str:
        return f"{sum(work.name in self.playing for work in self.works)} of {len(self.works)} on"

    def commands(self) -> list[Key]:
        return [
            Key.pair("up down", "student", lambda step: self._choose(self.row + step)),
            Key.pair("left right", "question", self._turn),
            Key("a", "hide answer" if self.shows_exact else "show answer", self._toggle_exact),
            Key("r", "reset PIN", self._reset_pin),
        ]

    def draw(self, area: Area) -> None:
        y = area.paragraph("\n".join(self.welcome[:2]), Ink.STRONG)
        main, foot = area.part(y=area.paragraph("\n".join(self.welcome[2:]), Ink.DIM, y) + 1).above(-1)
        left, right = main.beside(42 + (area.width - 78) // 6)
        self._choose(self.row)
        heading, *rows = report.standings(self.lesson.assignment, self.works, self.unsaved)
        order = [work for _, work in ranked(self.works)]
        shown = window(self.row, len(rows), left.height - 1)
        controls.table(left.part(3), [heading, *(rows[row] for row in shown)], gap=1)
        for y, row in enumerate(shown, 1):
            is_on = order[row].name in self.playing
            left.spans(
                0,
                y,
                controls.pointer(row == self.row),
                ("●" if is_on else "○", Ink.GOOD if is_on else Ink.DIM),
            )
            left.row(y).on_click(partial(self._choose, row))
        chart, slips = right.above(-4)
        asked = questions(self.lesson.assignment, self.works)
        self._draw_question(chart, asked)
        level = asked[self._place(asked)][0].level if asked else None
        slips.text(0, 0, "Commonest slips" + f" in {level}" * bool(level), Ink.ACCENT)
        slips.block(0, 1, report.commonest_slips(self.works, level) or ["none yet"])
        if unsaved := [work.name for work in self.works if work.name in self.unsaved]:
            foot.text(0, 0, f" Not saved: {listed(unsaved, most=4)}. Is the disk full? ", Ink.ALERT)
        else:
            foot.text(0, 0, self.news[-1], Ink.DIM)

    def _place(self, asked: Questions) -> int:
        """The chosen question, or else the latest that at least half of the class has answered."""
        if self.question is not None:
            return self.question % len(asked)
        enough = max(len(answers) for _, answers in asked) / 2
        return max(place for place, (_, answers) in enumerate(asked) if len(answers) >= enough)

    def _draw_question(self, area: Area, asked: Questions) -> None:
        if not asked:
            area.paragraph("The class's estimates will be plotted here, as rounds are finished.", Ink.DIM)
            return
        question, answers = asked[self._place(asked)]
        area.text(
            0,
            0,
            f"{question.level} round {question.round + 1} · {self._place(asked) + 1} of {len(asked)}",
            Ink.ACCENT,
        )
        y = area.paragraph(question.prompt, y=1)
        axis, places = PERCENT, [*answers, question.exact]
        if question.prior is not None:
            axis = RATIOS
            places = [question.log_ratio(chance) / math.log(10) for chance in places]
        counts = np.bincount((axis.share(places[:-1]).clip(0, 1) * 20).round().astype(int), minlength=21)
        tallest, exact = int(counts.max()) + 1, places[-1]
        title = f"{plural(len(answers), 'answer')}, median {question.worded(median(answers))}"
        heights = Axis.spanning(0, tallest, 3, lambda count: f"{count:.0f}", least_step=1)
        chart = Chart(area.part(y=y), title, axis, heights)
        chart.curves([Curve(np.linspace(axis.low, axis.high, 21), counts, hue(0))])
        if self.shows_exact:
            chart.curves([Curve([exact, exact], [0, tallest], Ink.GOOD)])
            chart.mark(exact, tallest, "◆", Ink.GOOD, f"exact {question.worded(question.exact)}")

    def _choose(self, row: int) -> None:
        self.row = row % max(len(self.works), 1)

    def _turn(self, step: int) -> None:
        if asked := questions(self.lesson.assignment, self.works):
            self.question = self._place(asked) + step

    def _toggle_exact(self) -> None:
        self.shows_exact = not self.shows_exact

    def _reset_pin(self) -> None:
        name = ranked(self.works)[self.row][1].name if self.works else ""
        field = Field("student", "They will choose a new PIN on next joining.", name)
        self.arcade.ask(
            Form.single("Reset a PIN", field, lambda name: self.arcade.tell(self.roster.reset_pin(name)))
        )
