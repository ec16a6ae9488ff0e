"""The table that ends a match: the player against three bots on the same luck."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from bayes_arcade.core.draws import shown
from bayes_arcade.core.play.assignment import Task
from bayes_arcade.core.play.bots import BOTS
from bayes_arcade.core.play.debrief import YOU, Debrief, players, standings, summary
from bayes_arcade.core.session import Session, Step
from bayes_arcade.core.wording import points
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.routes import ToDebrief, ToMatch
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.screens.match import match_status
from bayes_arcade.tui.widgets.canvas_view import CanvasView
from bayes_arcade.tui.widgets.stock import Menu, Words, plain
from bayes_arcade.tui.widgets.table import Table

VERDICTS = ("The evidence would like a word.", "A start.", "Sound judgement.", "The Reverend Bayes nods.")
BUYERS = "Bots had your cases: Hasty looks once, Perfectionist overbuys, Bayes is exact."
GUESSERS = "Bots had your cases: Hasty jumps, Perfectionist hedges, Bayes is exact."


class Results(ArcadeScreen):
    """The stars, the standings, and each round to look back at."""

    topic = "results"
    session: Session
    step = Step.RESULTS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "next level"),
        Binding("r", "again", "new cases"),
        *pair("up down", "step", "round"),
        Binding("d", "debrief", "debrief"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.match = session, session.match
        self._following = self.arcade.player.after(self.match)
        self._rounds = Menu(self._round_lines(), takes_keys=False)

    def heading(self) -> str:
        return f"{self.match.level.title} · results"

    def status(self) -> str:
        return match_status(self.match, self.session.standing)

    def labels(self) -> Mapping[str, str]:
        return {} if self._following else {"go_on": "home"}

    def body(self) -> ComposeResult:
        level = self.match.level
        command = "FILE" if level.is_scenario else f"{level.game} --level {level.number}"
        yield CanvasView(self._draw_verdict, id="verdict")
        with Horizontal(id="results"):
            yield Vertical(Table(takes_keys=False), self._rounds)
            yield CanvasView(self._draw_losses)
        yield self.extra(cards.method_and_words, "glossary")
        if shown(self.match.seed) == self.match.seed:
            yield Words(f"Dare a friend: bayes-arcade play {command} --seed {self.match.seed}", id="dare")

    def on_mount(self) -> None:
        self.query_one(Table).show(standings(self.match))
        losses = [round(review.ledger.shortfall, 6) for review in self.match.reviews]
        self._rounds.highlighted = losses.index(max(losses))

    def on_option_list_option_selected(self, _: OptionList.OptionSelected) -> None:
        self.action_debrief()

    def action_step(self, step: int) -> None:
        self._rounds.highlighted = ((self._rounds.highlighted or 0) + step) % len(self.match.reviews)

    def action_debrief(self) -> None:
        self.arcade.go(ToDebrief(Debrief(self.match, self._rounds.highlighted or 0)))

    def action_go_on(self) -> None:
        player, following = self.arcade.player, self._following
        if following:
            session = player.start_task(following) if isinstance(following, Task) else player.start(following)
            self.arcade.go(ToMatch(session), in_place=True)
        else:
            self.session.go_on()

    def action_again(self) -> None:
        self.arcade.go(ToMatch(self.arcade.player.rematch(self.match)), in_place=True)

    def _round_lines(self) -> Iterator[Content]:
        for number, review in enumerate(self.match.reviews, 1):
            luck = "" if review.call is None else f"luck {round(review.ledger.luck):+}"
            verdict = review.sentence.partition(":")[0].partition(", but")[0].rstrip(".")
            note = f"{luck:<11}{verdict}" if self.is_large else luck
            note = "first guess" if self.match.rounds[number - 1].case.is_warm_up else note
            yield plain(f"{number}  lost {abs(review.ledger.shortfall):>5.1f}  {note}")

    def _draw_verdict(self, area: Area) -> None:
        x = area.spans(0, 0, *controls.stars(self.match.stars))
        area.text(x + 2, 0, VERDICTS[self.match.stars], Ink.STRONG)
        rivals = BUYERS if any(review.decisions for review in self.match.reviews) else GUESSERS
        area.paragraph(rivals, Ink.DIM, area.paragraph(summary(self.match), y=1))

    def _draw_losses(self, area: Area) -> None:
        rounds = self.match.level.rounds
        inks = {YOU: Ink.STRONG} | {name: hue(index) for index, name in enumerate(BOTS)}
        losses = {
            name: list(accumulate((ledger.shortfall for ledger in ledgers), initial=0.0))
            for name, ledgers in players(self.match).items()
        }
        heights = Axis.spanning(0, max(1, *(row[-1] for row in losses.values())), 4, points)
        chart = Chart(
            area, "loss so far, by round", Axis.steps(rounds, area.width, rounds), heights, margin=14
        )
        order = sorted(losses, key=lambda name: name == YOU)
        chart.curves([Curve(range(len(losses[name])), losses[name], inks[name], name) for name in order])
