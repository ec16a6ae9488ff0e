"""The end of a run: skill and luck in hearts, the costliest moves, and another go."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import OptionList

from bayes_arcade.core.circuit import unlocks
from bayes_arcade.core.circuit.content import HEART, content
from bayes_arcade.core.circuit.ending import Ending
from bayes_arcade.core.circuit.run import Sitting
from bayes_arcade.core.circuit.session import RunSession
from bayes_arcade.core.wording import points
from bayes_arcade.tui.circuit import art
from bayes_arcade.tui.circuit.base import RunScreen
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.routes import Place, ToRun
from bayes_arcade.tui.widgets.canvas_view import CanvasView
from bayes_arcade.tui.widgets.stock import Menu, Words, plain

TROPHY = ("▄█▀█████▀█▄", " ▀▄█████▄▀ ", "    ▀█▀    ", "   ▄███▄   ")
NOT_GRADED = (
    "Each bar is over the tables that you played, with your deck. "
    "Shopping, swaps and your choice of tables are not graded."
)


class RunEnding(RunScreen):
    """Its first choice is a new run."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new_run", "new run"),
        Binding("d", "lobby", "decks and stakes"),
    ]

    def __init__(self, run_session: RunSession) -> None:
        super().__init__(run_session)
        self.ending = Ending(run_session)

    def heading(self) -> str:
        return "The circuit · how it went"

    def working(self) -> str:
        return f"{self.ending.verdict} {NOT_GRADED}"

    def body(self) -> ComposeResult:
        ending = self.ending
        replays = (
            plain("Replay ", "bold") + plain(regret.text.replace("Table", "table", 1))
            for regret in ending.regrets
        )
        with Vertical(id="page"), Vertical(id="run-ending"):
            yield CanvasView(self._draw_account, id="account")
            yield Words(f"{ending.verdict} {ending.odds}", id="robbed")
            yield Menu([plain("New run", "bold"), *replays])
            yield Words(ending.unlocked, classes="heading")
            yield Words(f"{ending.clean} {ending.ahead}", id="earned")
        yield self.extra(self._draw_tables, "tables")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index:
            table, step, _ = self.ending.regrets[event.option_index - 1]
            self.arcade.go(ToRun(self.run_session.replay(table, step)))
        else:
            self.action_new_run()

    def action_new_run(self) -> None:
        run, player = self.run_session.run, self.arcade.player
        deck = next((deck for deck in content().decks if deck.name == run.deck_name), content().decks[0])
        is_open = unlocks.is_open(player.standing(), deck, run.stakes)
        session = player.start_run(player.new_seed(), *((deck, run.stakes) if is_open else (None, None)))
        self.arcade.go(ToRun(session), in_place=True)

    def action_lobby(self) -> None:
        self.arcade.go(Place.LOBBY, in_place=True)

    def _draw_account(self, area: Area) -> None:
        run, account = self.run_session.run, self.ending.account
        picture, ink = (TROPHY, Ink.YELLOW) if run.is_won else (art.BREAKING[-1], Ink.BAD)
        area.block(0, 0, picture, ink)
        beside = area.part(14)
        beside.text(0, 0, self.ending.headline, Ink.GOOD if run.is_won else Ink.STRONG)
        art.road(beside.row(2), run)
        pitch = min((area.width - 40) / max(4, *(amount for _, amount in account)), 9)
        for y, ((label, amount), ink) in enumerate(zip(account, (Ink.GOOD, Ink.ACCENT, Ink.BAD)), 5):
            area.text(0, y, label)
            area.right(y, f"{amount:.1f} ♥", Ink.STRONG, 32)
            area.text(34, y, controls.bar(max(amount, 0) * pitch / area.width, area.width), ink)

    def _draw_tables(self, area: Area) -> None:
        heading = ["table", "host", "bag", "should cost", "perfect", "cost", "coins", "given away", "play"]
        rows = [
            _row(table, sitting)
            for table, sitting in enumerate(self.run_session.run.sittings, 1)
            if sitting.review
        ]
        inks = [Ink.GOOD if sitting.is_hit else Ink.BAD for sitting in self.run_session.run.sittings]
        inside = controls.framed(area, "table by table, in hearts and coins")
        controls.table(
            inside.part(y=1 if inside.height > 14 else 0),
            [heading, *rows],
            inks,
            gap=min(inside.width // 40, 4),
        )


def _row(table: int, sitting: Sitting) -> list[str]:
    posting, review = sitting.terms.posting, sitting.review
    assert review
    return [
        f"{table:>2} {'✓' if sitting.is_hit else '✗'} {posting.room}",
        posting.host.name if posting.is_boss else "",
        f"{len(posting.bag)} dice",
        f"{review.expected_hearts:.2f}",
        f"{review.perfect_hearts:.2f}",
        points(sitting.damage / HEART),
        str(sitting.coins),
        f"{review.loss:.1f}",
        "clean" if review.is_clean else max(review.moves, key=lambda move: move.loss).grade,
    ]
