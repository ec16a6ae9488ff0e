"""The teacher's live board."""

import math
from collections.abc import Container, Mapping, Sequence
from statistics import median
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from bayes_arcade.core.games.registry import all_levels
from bayes_arcade.core.wording import listed, plural, times
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.classroom import report
from bayes_arcade.tui.classroom.joining import Invitation, qr_code
from bayes_arcade.tui.classroom.lesson import Lesson
from bayes_arcade.tui.classroom.roster import Roster
from bayes_arcade.tui.classroom.work import Questions, Work, questions, ranked
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.drawing.pictures import picture
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.screens.form import Field, Form
from bayes_arcade.tui.widgets.canvas_view import CanvasView
from bayes_arcade.tui.widgets.stock import Words
from bayes_arcade.tui.widgets.table import Table

RATIOS = Axis(-2, 2, {power: times(power * math.log(10)) for power in range(-2, 3)})
ERRORS = Axis(-0.5, 0.5, {-0.5: "-50", 0: "0", 0.5: "+50"})


class JoinScreen(ArcadeScreen):
    """For the projector: the link as a QR code, the class code, and anything to know about the lesson."""

    topic = "classroom"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "app.back", "to the board"),
        Binding("j", "app.back", show=False),
    ]

    def __init__(self, invitation: Invitation, notes: Sequence[str]) -> None:
        super().__init__()
        self._invitation, self._notes = invitation, notes

    def heading(self) -> str:
        return "Bayes Arcade · how to join"

    def draw(self, area: Area) -> None:
        invitation = self._invitation
        code = qr_code(invitation.link, draws_dark=not self.arcade.look.is_dark) if invitation.link else []
        zoom = 2 if code and area.height >= 2 * len(code) and area.width > 2 * len(code[0]) + 50 else 1
        if code and len(code) <= area.height and not self.arcade.visit.is_ascii:
            left, area = area.beside(zoom * len(code[0]) + (area.width // 12 if zoom > 1 else 0), gap=2)
            picture(left.centred(zoom * len(code[0]), zoom * len(code)), (0, 0), code, Ink.STRONG, zoom)
        y = max((area.height - 22) // 2, 0)
        for line in invitation.lines:
            label, found, value = line.partition(": ")
            y = area.paragraph(label, Ink.DIM, y)
            y = area.paragraph(value, Ink.DIM if label == "Host key" else Ink.ACCENT, y) + (1 if found else 0)
        area.paragraph("\n".join(self._notes), Ink.TEXT, y)


class TeachersBoard(ArcadeScreen):
    """How to join, the standings, and the class's answers to one question."""

    topic = "classroom"
    is_root = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("left right", "turn", "question", priority=True),
        Binding("a", "toggle_answer", "hide answer"),
        Binding("r", "reset_pin", "reset PIN"),
        Binding("j", "invite", "how to join"),
    ]

    def __init__(
        self, roster: Roster, lesson: Lesson, invitation: Invitation, notes: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self._roster, self._lesson, self._invitation, self._notes = roster, lesson, invitation, notes
        self.works: list[Work] = []
        self.playing: Container[str] = ()
        self.unsaved: Container[str] = ()
        self.news = ""
        self._question: int | None = None  # until one is chosen, the board follows the class
        self.shows_exact = True

    def heading(self) -> str:
        return (
            "Bayes Arcade · class · "
            f"{self._lesson.assign or 'any level'}{' · marked' if self._lesson.is_marked else ''}"
        )

    def status(self) -> str:
        return f"{sum(work.name in self.playing for work in self.works)} of {len(self.works)} on"

    def labels(self) -> Mapping[str, str]:
        return {} if self.shows_exact else {"toggle_answer": "show answer"}

    def body(self) -> ComposeResult:
        yield Words("\n".join(self._invitation.lines), id="welcome")
        yield Horizontal(Table(gap=1), CanvasView(self._draw_answers), id="class")
        yield self.extra(self._draw_lesson, "glossary")
        yield CanvasView(self._draw_news, id="news")

    def redraw(self) -> None:
        heading, *rows = report.standings(self._lesson, self.works, self.unsaved)
        for row, (_, work) in zip(rows, ranked(self.works)):
            row[0] = f"{'●' if work.name in self.playing else '○'}{row[0]}"
        self.query_one(Table).show([heading, *rows])
        super().redraw()

    def on_mount(self) -> None:
        if self._invitation.link or self._notes:
            self.action_invite()

    def action_invite(self) -> None:
        self.arcade.hold_input(self.app.push_screen(JoinScreen(self._invitation, self._notes)))

    def action_turn(self, step: int) -> None:
        if asked := questions(self._lesson, self.works):
            self._question = self._place(asked) + step

    def action_toggle_answer(self) -> None:
        self.shows_exact = not self.shows_exact

    def action_reset_pin(self) -> None:
        chosen = ranked(self.works)[self.query_one(Table).cursor_row :]
        field = Field(
            "student", "This frees the name of its PIN and its browser.", chosen[0][1].name if chosen else ""
        )
        Form.single("Reset a PIN", field, lambda name: self.arcade.tell(self._roster.reset_pin(name))).open(
            self.arcade
        )

    def _draw_answers(self, area: Area) -> None:
        chart, slips = (controls.framed(area, "the class's answers") if self.is_large else area).above(-4)
        asked = questions(self._lesson, self.works)
        self._draw_question(chart, asked)
        level = asked[self._place(asked)][0][:2] if asked else None
        slips.text(0, 0, f"Commonest slips in {level[0]}" if level else "Commonest slips", Ink.ACCENT)
        slips.block(0, 1, report.commonest_slips(self.works, level) or ["none yet"])

    def _draw_lesson(self, area: Area) -> None:
        """For the projector: what is being taught."""
        left, right = area.beside(area.width // 2, gap=1)
        levels = [task.level for task in self._lesson.assignment().tasks if task.level.rule] or all_levels()
        rules = tuple((level.key, level.rule) for level in levels)
        cards.entries(controls.framed(left, "rules of thumb"), rules)
        cards.method(right)

    def _draw_news(self, area: Area) -> None:
        if unsaved := [work.name for work in self.works if work.name in self.unsaved]:
            area.text(0, 0, f" Not saved: {listed(unsaved, most=4)}. Is the disk full? ", Ink.ALERT)
        else:
            area.text(0, 0, self.news or report.MERIT, Ink.DIM)

    def _place(self, asked: Questions) -> int:
        """The chosen question, or else the latest that at least half of the class has answered."""
        if self._question is not None:
            return self._question % len(asked)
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
            f"{question.place} · {self._place(asked) + 1} of {len(asked)}",
            Ink.ACCENT,
        )
        y = area.paragraph(question.prompt, y=1)
        axis, places = ERRORS if question.is_error else PERCENT, [*answers, question.exact]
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
            chart.mark(
                exact,
                tallest,
                "◆",
                Ink.GOOD,
                "exact" if question.is_error else f"exact {question.worded(question.exact)}",
            )
