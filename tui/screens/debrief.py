"""The debrief that ends every round."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.review import Ledger, Review, grade
from bayes_arcade.core.play.view import curve_of, final_view
from bayes_arcade.core.record.journal import Journal
from bayes_arcade.core.wording import points
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area, Span
from bayes_arcade.tui.page import Key, Page, window
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.screens.layout import arrange
from bayes_arcade.tui.stages import stage_for
from bayes_arcade.tui.stages.base import Cursor
from bayes_arcade.tui.stages.charts import Perfect
from bayes_arcade.tui.widgets import controls
from bayes_arcade.tui.widgets.crowd import crowd

GRADE_INKS = {"best": Ink.GOOD, "fine": Ink.TEXT, "mistake": Ink.ACCENT, "blunder": Ink.BAD}


class Line(NamedTuple):
    """One graded move or answer."""

    order: tuple[int, int]
    label: str
    grade: str
    loss: float
    feedback: str
    shares: tuple[float, ...] = ()
    about: int = 0


def graded_lines(review: Review, answers: Sequence[str]) -> list[Line]:
    """In the order played. A run of the same best move is one line."""
    lines = []
    for _, same in groupby(review.decisions, lambda one: (one.move, one.loss < 0.05 or one.step)):
        first, *others = same
        label = f"{first.move} × {len(others) + 1}" if others else first.move
        feedback = "Each time, no other move was worth more." if others else first.feedback
        lines.append(
            Line((first.step, 1), label, first.grade, first.loss + sum(one.loss for one in others), feedback)
        )
    for mark in review.marks:
        question = mark.question
        # An estimate at the call comes after it; any other comes before the next move.
        order = (question.after, 2 * (question.after == len(review.events) and mark is review.marks[-1]))
        feedback = f"{question.prompt} {mark.feedback}" if question.kind == "choice" else mark.feedback
        lines.append(
            Line(
                order,
                ("said " * (question.kind != "choice") + mark.said)
                + f" {answers[question.about]}" * (question.kind in ("chance", "forecast")),
                grade(mark.loss),
                mark.loss,
                feedback,
                question.shares,
                question.about,
            )
        )
    return sorted(lines, key=lambda line: line.order)


def ledger_spans(ledger: Ledger, *, scored: bool, estimated: bool) -> list[Span]:
    spans: list[Span] = []
    if scored:
        sign = "-" if round(ledger.luck, 1) < 0 else "+"
        spans += [
            (f"score {points(ledger.score)}", Ink.STRONG),
            (f" = par {points(ledger.par)} {sign} luck {points(abs(ledger.luck))} - ", Ink.TEXT),
        ]
        spans += [(f"loss {points(ledger.loss)}", Ink.ACCENT), ("    " * estimated, Ink.TEXT)]
    return spans + [(f"estimate loss {points(ledger.estimate_loss)}", Ink.ACCENT)] * estimated


def has_estimates(review: Review) -> bool:
    return any(mark.question.kind != "forecast" for mark in review.marks)


def match_title(match: Match, index: int) -> str:
    return f"{match.level.title} · " + (
        f"round {index + 1}/{match.level.rounds}" if match.level.rounds > 1 else "retry"
    )


def match_status(match: Match) -> str:
    score = [f"score {match.total.score:,.0f}"] * bool(match.round.case.scenario.calls and not match.practice)
    return " · ".join([*["practice"] * match.practice, *score, f"seed {match.seed}"])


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
        return match_status(self.journal.match)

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
        layout = arrange(area, self.stage, 2, 4, least_panel=39)
        layout.top.paragraph(
            f"{self.stage.truth(self.view)} {review.sentence}{' (Assisted.)' * review.assisted}", Ink.STRONG
        )
        self.stage.art(layout.art, self.view, Cursor())
        self.stage.review_chart(layout.chart, self.view, self.perfect)

        menu = layout.menu
        rows = window(self.row, len(self.lines), menu.height)
        for y, row in enumerate(rows):
            one = self.lines[row]
            menu.text(
                menu.spans(0, y, controls.pointer(row == self.row)), y, one.label, width=menu.width - 19
            )
            menu.text(menu.width - 16, y, one.grade, GRADE_INKS[one.grade])
            menu.right(
                y, points(-one.loss) if one.loss >= 0.05 else "", GRADE_INKS[one.grade], menu.width - 1
            )
            menu.row(y).on_click(partial(self._choose, row))
        grid = menu.part(y=len(rows) + (menu.height > len(rows) + 6))
        if line.shares and grid.height >= 6 and line.shares[0] + line.shares[2] > 0:
            crowd(
                grid,
                line.shares[::2],
                line.shares[1::2],
                [hue(line.about), hue(1 - line.about) if len(self.view.answers) == 2 else Ink.DIM],
                self.case.noun,
            )

        layout.talk.spans(
            0,
            0,
            *ledger_spans(review.ledger, scored=review.call is not None, estimated=has_estimates(review)),
        )
        layout.talk.paragraph(line.feedback, y=1)

    def _choose(self, row: int) -> None:
        self.row = row % len(self.lines)

    def _go_on(self) -> None:
        from bayes_arcade.tui.screens.play import open_match
        from bayes_arcade.tui.screens.results import Results

        match = self.journal.match
        if self.in_play and not match.finished:
            self.journal.record(match.next_round())
            self.arcade.back()
            open_match(self.arcade, self.journal)
        elif self.in_play and match.level.rounds > 1:
            self.arcade.replace(Results(self.arcade, self.journal))
        else:
            self.arcade.back()

    def _retry(self) -> None:
        from bayes_arcade.tui.screens.play import open_match

        if self.journal.match.level.rounds == 1:
            self.arcade.back()
        open_match(self.arcade, Journal(self.arcade.store, self.journal.match.retry(self.case)))
