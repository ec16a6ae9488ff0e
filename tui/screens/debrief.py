"""The debrief that ends every round."""

from functools import partial

from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.view import curve_of, final_view
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.core.wording import points
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.lines.verdicts import counts_in_class, graded_lines, ledger_spans
from bayes_arcade.tui.page import Key, Page, window
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.screens.layout import arrange
from bayes_arcade.tui.stages import stage_for
from bayes_arcade.tui.stages.base import Cursor
from bayes_arcade.tui.stages.charts import Perfect
from bayes_arcade.tui.widgets import controls
from bayes_arcade.tui.widgets.crowd import crowd

TERMS = "par: what perfect play expects · luck: how it fell · loss: what you gave away"
GRADE_INKS = {"best": Ink.GOOD, "fine": Ink.TEXT, "mistake": Ink.ACCENT, "blunder": Ink.BAD}


def match_title(match: Match, index: int) -> str:
    return f"{match.level.title} · " + (
        f"round {index + 1}/{match.level.rounds}" if match.level.rounds > 1 else "retry"
    )


def match_status(match: Match, arcade: Arcade) -> str:
    parts = []
    if assignment := arcade.visit.assignment:
        parts.append("counts" if counts_in_class(match, assignment) else "does not count")
    elif match.practice:
        parts.append("practice")
    if match.round.case.scenario.calls and not (match.practice or assignment):
        parts.append(f"score {match.total.score:,.0f}")
    return " · ".join([*parts, f"seed {match.seed}"])


class Debrief(Page):
    topic = "debrief"

    def __init__(self, arcade: Arcade, journal: Journal, index: int, *, in_play: bool = False) -> None:
        super().__init__(arcade)
        self.journal, self.in_play = journal, in_play
        match = journal.match
        self.title = match_title(match, index)
        self.case, self.review = match.rounds[index].case, match.reviews[index]
        self.stage = stage_for(self.case.game)
        self.view = final_view(self.case, self.review.events, self.review.marks, self.review.call)
        self.lines = graded_lines(self.review, self.case.scenario.answers)
        self.row = max(range(len(self.lines)), key=lambda row: (round(self.lines[row].loss, 1), row))
        events, perfect = self.review.events, self.review.perfect
        further = (
            curve_of(self.case.scenario, perfect, self.view.answers)
            if perfect[: len(events)] == events
            else ()
        )
        self.perfect = Perfect(len(perfect) if self.review.decisions else None, further)

    def status(self) -> str:
        return match_status(self.journal.match, self.arcade)

    def commands(self) -> list[Key]:
        match = self.journal.match
        onward = (
            "done"
            if not self.in_play or match.level.rounds == 1
            else "results"
            if match.finished
            else "next round"
        )
        return [
            Key("enter", onward, self._go_on),
            *[Key.pair("up down", "moves", lambda step: self._choose(self.row + step))]
            * (len(self.lines) > 1),
            Key("r", "retry", self._retry),
            Key(
                "l",
                "open in lab",
                lambda: self.arcade.open(self.stage.lab(self.arcade, self.case, self.review.events)),
            ),
        ]

    def working(self) -> str:
        return "\n".join([self.case.story, "", *(f"{line.label}: {line.feedback}" for line in self.lines)])

    def draw(self, area: Area) -> None:
        review, line = self.review, self.lines[self.row]
        layout = arrange(area, self.stage, 2, 4, least_panel=40)
        headline = f"{self.stage.truth(self.view)} {review.sentence}{' (Assisted.)' * review.assisted}"
        y = layout.top.paragraph(headline, Ink.STRONG)
        if review.call is not None:
            layout.top.text(0, y, TERMS, Ink.DIM)
        self.stage.art(layout.art, self.view, Cursor())
        self.stage.review_chart(layout.chart, self.view, self.perfect)
        used = self._draw_grades(layout.menu)
        grid = layout.menu.part(y=used + (layout.menu.height > used + 6))
        if line.shares and grid.height >= 6 and line.shares[0] + line.shares[2] > 0:
            others = hue(1 - line.about) if len(self.view.answers) == 2 else Ink.DIM
            crowd(grid, line.shares[::2], line.shares[1::2], [hue(line.about), others], self.case.noun)
        layout.talk.spans(0, 0, *ledger_spans(review))
        layout.talk.paragraph(line.feedback, y=1)

    def _draw_grades(self, area: Area) -> int:
        rows = window(self.row, len(self.lines), area.height)
        for y, row in enumerate(rows):
            line, ink = self.lines[row], GRADE_INKS[self.lines[row].grade]
            area.text(
                area.spans(0, y, controls.pointer(row == self.row)), y, line.label, width=area.width - 18
            )
            area.text(area.width - 15, y, line.grade, ink)
            area.right(y, points(-line.loss) if line.loss >= 0.005 else "", ink, area.width - 1)
            area.row(y).on_click(partial(self._choose, row))
        return len(rows)

    def _choose(self, row: int) -> None:
        self.row = row % len(self.lines)

    def _go_on(self) -> None:
        from bayes_arcade.tui.screens.play import open_match
        from bayes_arcade.tui.screens.results import Results

        match = self.journal.match
        if self.in_play and not match.finished:
            self.journal.record(match.next_round())
            self.arcade.give_way()
            open_match(self.arcade, self.journal)
        elif self.in_play and match.level.rounds > 1:
            self.arcade.give_way()
            self.arcade.open(Results(self.arcade, self.journal))
        else:
            self.arcade.back()

    def _retry(self) -> None:
        from bayes_arcade.tui.screens.play import open_match

        if self.journal.match.level.rounds == 1:
            self.arcade.give_way()
        open_match(self.arcade, Journal(self.arcade.store, self.journal.match.retry(self.case)))
