"""The debrief that ends every round."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.games.registry import model_of_round
from bayes_arcade.core.play.debrief import Debrief
from bayes_arcade.core.session import Session, Step
from bayes_arcade.core.wording import points
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.crowd import SHAPES, crowd
from bayes_arcade.tui.drawing.palette import GRADE_INKS, Ink, hue
from bayes_arcade.tui.games.generic.charts import Perfect
from bayes_arcade.tui.games.generic.panel import Cursor
from bayes_arcade.tui.games.parts import panel_for
from bayes_arcade.tui.routes import ToLab, ToMatch, ToShippedLab
from bayes_arcade.tui.screens import comparing, notes
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.screens.layout import WIDEST_TEXT, RoundLayout, arrange
from bayes_arcade.tui.screens.match import match_status, match_title
from bayes_arcade.tui.text.scales import comparison

REVEAL_FRAMES = 6


class DebriefScreen(ArcadeScreen):
    """With a `session` it leads on through the match. With none it is a look back."""

    topic = "debrief"
    step = Step.DEBRIEF
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "next round"),
        *pair("up down", "step", "moves"),
        Binding("tab", "turn", "view"),
        Binding("v", "turn", show=False),
        Binding("r", "retry", "retry"),
        Binding("l", "lab", "lab"),
    ]

    def take(self, debrief: Debrief, session: Session | None) -> None:
        """Start afresh, on this round."""
        self.debrief, self.session = debrief, session
        self.panel, self.view, self.graded = panel_for(debrief.case.game), debrief.view(), debrief.graded()
        self.row = max(range(len(self.graded)), key=lambda row: (round(self.graded[row].loss, 1), row))
        stop = len(debrief.review.perfect) if debrief.review.decisions else None
        self._perfect = Perfect(stop, debrief.perfect_curve(self.view.answers))
        self._weighed = debrief.weighed()
        self._views: dict[str, Callable[[Area], None]] = {"curve": self._draw_curve}
        if self._weighed:
            self._views = {"scales": self._draw_scales, **self._views}
        if any(one.shares for one in self.graded):
            self._views["counts"] = self._draw_counts
        self._in_front = list(self._views).index("counts") if debrief.case.help == "guess" else 0

    def heading(self) -> str:
        return match_title(self.debrief.match, self.debrief.index)

    def status(self) -> str:
        return match_status(self.debrief.match, self.session.standing if self.session else "")

    def labels(self) -> Mapping[str, str]:
        match = self.debrief.match
        labels = {"step": "moves" if len(self.graded) > 1 else "", "turn": "view" if self._views else ""}
        if self.session and self.debrief.story:
            labels |= {"go_on": "on to the lab", "lab": ""}
        elif not self.session or match.level.rounds == 1:
            labels["go_on"] = "done"
        elif match.finished:
            labels["go_on"] = "results"
        return labels

    def working(self) -> str:
        graded = (f"{one.label}: {one.feedback}" for one in self.graded)
        return "\n".join([self.debrief.case.story, "", *graded, "", *comparison(self.debrief)])

    def opened(self) -> None:
        if self.session:
            self.animate_frames(REVEAL_FRAMES)

    def action_go_on(self) -> None:
        if not self.session:
            self.arcade.back()
        elif self.debrief.story:
            self.arcade.go(ToShippedLab(self.debrief.story, has_example=True), in_place=True)
        else:
            self.session.go_on()

    def action_step(self, step: int) -> None:
        self.row = (self.row + step) % len(self.graded)

    def action_turn(self) -> None:
        self._in_front = (self._in_front + 1) % len(self._views)

    def action_retry(self) -> None:
        match = self.debrief.match
        retry = self.arcade.player.retry(match, self.debrief.index)
        self.arcade.go(ToMatch(retry), in_place=match.level.rounds == 1)

    def action_lab(self) -> None:
        seed = self.arcade.player.new_seed()
        self.arcade.go(ToLab(model_of_round(self.debrief.case, self.debrief.review.events, seed), seed))

    def draw(self, area: Area) -> None:
        review, width = self.debrief.review, min(area.width, WIDEST_TEXT)
        truth = "" if self.debrief.case.is_warm_up else self.panel.truth(self.view)
        headline = f"{truth} {review.sentence}{' (With a hint.)' if review.assisted else ''}".strip()
        top_rows = min(len(wrapped(headline, width)), 2) + 1
        # A long reason takes rows from the picture, so that it is never cut short.
        talk_rows = min(max(len(wrapped(one.feedback, width)) for one in self.graded) + 1, 7)
        layout = arrange(area, self.panel, (top_rows, len(self.graded), max(talk_rows, 4)), least_panel=37)
        if self.frame:
            layout.top.text(
                0, 0, "And the truth is" + "." * (3 - self.frame * 3 // (REVEAL_FRAMES + 1)), Ink.STRONG
            )
            self.panel.art(layout.art, replace(self.view, truth=None), Cursor(frame=self.frame))
            return
        y = layout.top.part(height=top_rows - 1).paragraph(headline, Ink.STRONG)
        layout.top.text(0, y, self.debrief.towards_stars(), Ink.ACCENT)
        self.panel.art(layout.art, self.view, Cursor())
        self._draw_grades(layout.menu)
        self._draw_views(layout)
        y = layout.talk.paragraph(self.graded[self.row].feedback)
        layout.talk.text(0, max(y, layout.talk.height - 1), self.debrief.ledger(), Ink.DIM)

    def _draw_views(self, layout: RoundLayout) -> None:
        names, views = list(self._views), list(self._views.values())
        if not layout.is_large:
            controls.tabs(layout.main.row(0), names, self._in_front, partial(setattr, self, "_in_front"))
            views[self._in_front](layout.main.part(y=1))
            return
        places = [layout.main, layout.chart if len(names) > 1 else layout.method, layout.notes]
        for place, turn in zip(places, range(self._in_front, self._in_front + len(names))):
            views[turn % len(names)](controls.framed(place, names[turn % len(names)]))
        if len(names) < 3:
            notes.evidence(controls.framed(layout.notes, "what you knew"), self.view, self.panel)
        method = layout.method if len(names) > 1 else layout.chart.joined(layout.method)
        notes.method(controls.framed(method, "the method"), self.debrief.match.level)

    def _draw_scales(self, area: Area) -> None:
        if self._weighed:
            comparing.draw(area, self._weighed, self.panel.right_pan)

    def _draw_curve(self, area: Area) -> None:
        self.panel.review_chart(area, self.view, self._perfect)

    def _draw_counts(self, area: Area) -> None:
        """Of the chosen estimate, or else the last."""
        one = next(one for one in (self.graded[self.row], *reversed(self.graded)) if one.shares)
        if one.shares[0] + one.shares[2] == 0:
            area.paragraph("Cases like this one are too rare to count.", Ink.DIM)
            return
        answers, name = self.view.answers, self.debrief.case.scenario.answers[one.about]
        inks = [hue(one.about), hue(1 - one.about) if len(answers) == 2 else Ink.DIM]
        y = crowd(area.part(height=area.height - 3), one.shares[::2], one.shares[1::2], inks, self.view.noun)
        names = (name, answers[1 - one.about] if len(answers) == 2 else "any other")
        for row, (shape, label, ink) in enumerate(zip(SHAPES, names, inks), y):
            area.text(0, row, f"{shape} fits, and {label}", ink)
        area.text(0, y + 2, "· does not fit the evidence", Ink.DIM)

    def _draw_grades(self, area: Area) -> None:
        for y, row in enumerate(controls.window(self.row, len(self.graded), area.height)):
            one, ink = self.graded[row], GRADE_INKS[self.graded[row].grade]
            x = area.spans(0, y, controls.pointer(row == self.row))
            label = one.label if len(one.label) <= area.width - 18 else one.label.partition(": ")[0]
            area.text(x, y, label, width=area.width - 18)
            area.text(area.width - 15, y, one.grade, ink)
            if one.grade not in ("best", "guess"):
                area.right(y, points(-one.loss), ink, area.width - 1)
            area.row(y).on_click(partial(setattr, self, "row", row))
