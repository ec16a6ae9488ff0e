"""The debrief that ends every round."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.games.registry import model_of_round
from bayes_arcade.core.play.debrief import Debrief
from bayes_arcade.core.session import Session, Step
from bayes_arcade.core.wording import points
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.crowd import crowd
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.generic.charts import Perfect
from bayes_arcade.tui.games.generic.panel import Cursor
from bayes_arcade.tui.games.parts import panel_for
from bayes_arcade.tui.routes import ToLab, ToMatch
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.screens.layout import arrange
from bayes_arcade.tui.screens.match import match_status, match_title

TERMS = "par: what perfect play expects · luck: how it fell · loss: what you gave away"
GRADE_INKS = {"best": Ink.GOOD, "fine": Ink.TEXT, "mistake": Ink.ACCENT, "blunder": Ink.BAD}


class DebriefScreen(ArcadeScreen):
    """With a `session` it leads on through the match. With none it is a look back."""

    topic = "debrief"
    step = Step.DEBRIEF
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "next round"),
        *pair("up down", "step", "moves"),
        Binding("r", "retry", "retry"),
        Binding("l", "lab", "open in lab"),
    ]

    def __init__(self, debrief: Debrief, session: Session | None = None) -> None:
        super().__init__()
        self.debrief, self.session = debrief, session
        self.panel, self.view, self.graded = panel_for(debrief.case.game), debrief.view(), debrief.graded()
        self.row = max(range(len(self.graded)), key=lambda row: (round(self.graded[row].loss, 1), row))
        stop = len(debrief.review.perfect) if debrief.review.decisions else None
        self._perfect = Perfect(stop, debrief.perfect_curve(self.view.answers))

    def heading(self) -> str:
        return match_title(self.debrief.match, self.debrief.index)

    def status(self) -> str:
        return match_status(self.debrief.match, self.session.counts if self.session else None)

    def labels(self) -> Mapping[str, str]:
        match = self.debrief.match
        labels = {"step": "moves" if len(self.graded) > 1 else ""}
        if not self.session or match.level.rounds == 1:
            labels["go_on"] = "done"
        elif match.finished:
            labels["go_on"] = "results"
        return labels

    def working(self) -> str:
        return "\n".join(
            [self.debrief.case.story, "", *(f"{one.label}: {one.feedback}" for one in self.graded)]
        )

    def action_go_on(self) -> None:
        if self.session:
            self.session.go_on()
        else:
            self.arcade.back()

    def action_step(self, step: int) -> None:
        self.row = (self.row + step) % len(self.graded)

    def action_retry(self) -> None:
        match = self.debrief.match
        retry = self.arcade.player.retry(match, self.debrief.index)
        self.arcade.go(ToMatch(retry), in_place=match.level.rounds == 1)

    def action_lab(self) -> None:
        seed = self.arcade.player.new_seed()
        self.arcade.go(ToLab(model_of_round(self.debrief.case, self.debrief.review.events, seed), seed))

    def draw(self, area: Area) -> None:
        review, chosen = self.debrief.review, self.graded[self.row]
        layout = arrange(area, self.panel, 2, 4, least_panel=40)
        assisted = " (Assisted.)" if review.assisted else ""
        y = layout.top.paragraph(f"{self.panel.truth(self.view)} {review.sentence}{assisted}", Ink.STRONG)
        if review.call is not None:
            layout.top.text(0, y, TERMS, Ink.DIM)
        self.panel.art(layout.art, self.view, Cursor())
        self.panel.review_chart(layout.chart, self.view, self._perfect)
        used = self._draw_grades(layout.menu)
        grid = layout.menu.part(y=used + (1 if layout.menu.height > used + 6 else 0))
        if chosen.shares and grid.height >= 6 and chosen.shares[0] + chosen.shares[2] > 0:
            others = hue(1 - chosen.about) if len(self.view.answers) == 2 else Ink.DIM
            crowd(grid, chosen.shares[::2], chosen.shares[1::2], [hue(chosen.about), others], self.view.noun)
        layout.talk.spans(0, 0, *zip(self.debrief.ledger(), (Ink.STRONG, Ink.TEXT, Ink.ACCENT)))
        layout.talk.paragraph(chosen.feedback, y=1)

    def _draw_grades(self, area: Area) -> int:
        rows = controls.window(self.row, len(self.graded), area.height)
        for y, row in enumerate(rows):
            one, ink = self.graded[row], GRADE_INKS[self.graded[row].grade]
            area.text(
                area.spans(0, y, controls.pointer(row == self.row)), y, one.label, width=area.width - 18
            )
            area.text(area.width - 15, y, one.grade, ink)
            area.right(y, points(-one.loss) if one.loss >= 0.005 else "", ink, area.width - 1)
            area.row(y).on_click(partial(setattr, self, "row", row))
        return len(rows)
