"""The end of a case: what really happened, and a review of each hour."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.casebook.ending import Ending
from bayes_arcade.core.play.debrief import Debrief
from bayes_arcade.core.play.levels import DAILY
from bayes_arcade.core.session import Session
from bayes_arcade.tui.casebook import wall
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.palette import GRADE_INKS, Ink
from bayes_arcade.tui.games.generic import charts
from bayes_arcade.tui.screens.debrief import DebriefScreen

MARKS = {"best": "■", "fine": "□", "mistake": "▲", "blunder": "✗"}


class EndingScreen(DebriefScreen):
    """In a small window the truth comes first, and then the review."""

    topic = "case"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "copy", "copy")]

    def take(self, debrief: Debrief, session: Session | None) -> None:
        super().take(debrief, session)
        self.ending, self._is_reviewing = Ending(debrief), False
        self._streak = self.arcade.player.daily().streak
        steps = {one.step: self.ending.when(one.step) for one in debrief.review.decisions}
        self.graded = [
            replace(one, label=f"{steps[one.order[0]].partition(' ')[2]:<4}{one.label}")
            if one.order[1] == 1
            else replace(one, label=f"{'':<4}{one.label}")
            for one in self.graded
        ]

    def labels(self) -> Mapping[str, str]:
        if self._shows_review:
            return {**super().labels(), "go_on": "done", "turn": "" if self.is_large else "truth"}
        return {"go_on": "review", "step": "", "turn": ""}

    def working(self) -> str:
        return "\n".join([*self.ending.truth(), "", self.ending.wasted(), "", super().working()])

    def opened(self) -> None:
        super().opened()
        if self.session and self.debrief.match.level.game == DAILY:
            self._copy_result()

    def action_go_on(self) -> None:
        if self._shows_review:
            super().action_go_on()
        self._is_reviewing = True

    def action_turn(self) -> None:
        self._is_reviewing = False

    def action_copy(self) -> None:
        self._copy_result()
        self.arcade.tell("Copied, if your terminal allows it. It is also printed when you leave.")

    def draw(self, area: Area) -> None:
        view, ending = self.view, self.ending
        chosen = view.answers.index(view.call) if view.call in view.answers else None
        if self.frame:
            area.text(0, 0, "And the truth is" + "." * (3 - self.frame // 2), Ink.STRONG)
            wall.cards(area.part(y=1, height=wall.card_rows(area)), replace(view, truth=None), chosen)
            return
        area.text(0, 0, ending.verdict, Ink.GOOD if ending.is_right else Ink.BAD)
        rest = area.part(y=1)
        if self.is_large:
            left, right = rest.beside(rest.width * 3 // 5, gap=1)
            rows = wall.card_rows(rest)
            wall.cards(left.part(height=rows), view, chosen)
            strings, truth = left.part(y=rows).above(min(2 * len(view.seen) + 2, (left.height - rows) // 2))
            wall.threads(strings, view)
            self._draw_truth(controls.framed(truth, "what really happened"))
            review, curve = right.above(right.height * 3 // 5)
            self._draw_review(controls.framed(review, "your hours"))
            charts.case_chart(controls.framed(curve), view)
        elif self._is_reviewing:
            self._draw_review(rest)
        else:
            wall.cards(rest.part(height=6), view, chosen)
            truth, result = rest.part(y=7).above(-1)
            y = self._draw_truth(truth)
            if truth.height - y > len(view.seen):
                wall.threads(truth.part(y=y + 1, height=len(view.seen)), view)
            self._draw_result(result)

    @property
    def _shows_review(self) -> bool:
        return self._is_reviewing or self.is_large

    def _result(self) -> list[str]:
        return self.ending.result(self._streak, ascii_only=self.arcade.visit.is_ascii)

    def _copy_result(self) -> None:
        result = self._result()
        self.arcade.visit.parting = result
        self.arcade.copy_to_clipboard("\n".join(result))

    def _draw_truth(self, area: Area) -> int:
        """Returns the rows used."""
        first, *others = self.ending.truth()
        y = area.paragraph(first, Ink.STRONG) + 1
        return area.paragraph(" ".join(others), Ink.TEXT, y)

    def _draw_review(self, area: Area) -> None:
        y = area.paragraph(self.ending.wasted(), Ink.STRONG) + 1
        feedback = self.graded[self.row].feedback
        room = max(area.height - y - len(wrapped(feedback, area.width)) - 3, 2)
        rows = min(len(self.graded), room)
        grades, curve = area.part(y=y, height=max(rows, min(room, 8))).beside(min(area.width, 48))
        self._draw_grades(grades.part(height=rows))
        has_curve = curve.width > 20 and curve.height > 5
        if has_curve:
            charts.case_chart(curve, self.view)
        y = area.paragraph(feedback, Ink.TEXT, y + (grades.height if has_curve else rows) + 1)
        ledger = self.debrief.ledger()
        y = area.paragraph(ledger, Ink.DIM, max(y, area.height - 1 - len(wrapped(ledger, area.width))))
        self._draw_result(area.row(y))

    def _draw_result(self, area: Area) -> None:
        x = area.spans(
            0,
            0,
            ("your moves ", Ink.DIM),
            *((f"{MARKS[one]} ", GRADE_INKS[one]) for one in self.ending.grades),
        )
        title, _, skill = self._result()
        is_copied = self.session and self.debrief.match.level.game == DAILY
        notes = title.split(", ")[1:] if self.debrief.match.level.game == DAILY else []
        area.text(
            x + 1, 0, " · ".join([skill, *notes, "copied to share" if is_copied else "c copies"]), Ink.STRONG
        )
