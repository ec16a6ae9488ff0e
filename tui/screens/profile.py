"""The profile: how a player's judgement is doing."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import DataTable, OptionList, Tab, Tabs

from bayes_arcade.core.draws import shown
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.registry import all_levels, level_to_practise
from bayes_arcade.core.play.debrief import Debrief
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.storage.profile import Played, read_profile, write_history
from bayes_arcade.core.wording import plural, points, quoted
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.routes import ToDebrief, ToMatch, ToRun
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.screens.form import Field, Form
from bayes_arcade.tui.screens.profile_charts import calibration_chart, progress_chart, rules_to_learn
from bayes_arcade.tui.text.stats import calibration_rows, circuit_sentence, run_rows
from bayes_arcade.tui.widgets.canvas_view import CanvasView
from bayes_arcade.tui.widgets.stock import Menu, Words, plain
from bayes_arcade.tui.widgets.table import Table

MOST_SLIPS, MOST_RUNS = 4, 200
ROUNDS_AT_A_TIME = 100  # a table of thousands would take seconds to fill
VIEWS = ("habits", "levels", "progress", "calibration", "runs", "rounds")
DIAGONAL = "When you say 70%, it should happen about 70% of the time: on the diagonal."


class ProfileScreen(ArcadeScreen):
    """Six views on tabs. Each is made as it is turned to."""

    topic = "profile"
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("left right", "turn", "view", priority=True),
        Binding("tab", "turn(1)", show=False),
        Binding("enter", "debrief", "debrief", priority=True),
        *(Binding(str(place + 1), f"practise({place})", show=False) for place in range(MOST_SLIPS)),
        Binding("x", "export", "export"),
        Binding("e", "erase", "erase"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.profile = read_profile(self.arcade.player.store)
        self.view = "runs" if self.profile.standing.runs and not self.profile.history else VIEWS[0]
        self._tabs = Tabs(*(Tab(view, id=view) for view in VIEWS), active=self.view)
        self._tabs.can_focus = False

    def heading(self) -> str:
        return "Your profile"

    def status(self) -> str:
        runs = f" · {plural(len(self.profile.standing.runs), 'run')}" if self.profile.standing.runs else ""
        return plural(len(self.profile.history), "round") + runs

    def labels(self) -> Mapping[str, str]:
        labels = {} if self.view == "rounds" and self.profile.history else {"debrief": ""}
        if self.view == "runs" and self.profile.standing.runs:
            labels = {"debrief": "open"}
        return {**labels, "export": "", "erase": ""} if self.arcade.visit.student else labels

    def body(self) -> ComposeResult:
        yield self._tabs
        with Horizontal():
            with Vertical():
                yield Vertical(*self._widgets(), id="view")
                yield self.extra(cards.method, "glossary")
            yield self.extra(lambda area: rules_to_learn(area, self.profile.bests), "rules")

    def resumed(self) -> None:
        old, self.profile = self.profile, read_profile(self.arcade.player.store)
        if (len(old.history), old.standing) != (len(self.profile.history), self.profile.standing):
            self.arcade.hold_input(self._show_view())

    def on_mount(self) -> None:
        self._fill_tables()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if event.tab.id == self._tabs.active != self.view:
            self.view = self._tabs.active
            self.arcade.hold_input(self._show_view())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_practise(event.option_index)

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        table = event.data_table
        if self.view == "rounds" and isinstance(table, Table) and event.cursor_row >= table.row_count - 1:
            table.extend(self._round_rows(table.row_count))

    def on_data_table_row_selected(self) -> None:
        self.app.simulate_key("enter")

    def action_turn(self, step: int) -> None:
        self._tabs.active = VIEWS[(VIEWS.index(self.view) + step) % len(VIEWS)]

    def action_debrief(self) -> None:
        player, row = self.arcade.player, self.query_one(Table).cursor_row
        if self.view == "runs":
            self.arcade.go(ToRun(player.resume_run(self.profile.standing.runs[-1 - row].id)))
        else:
            played = self.profile.history[-1 - row]
            self.arcade.go(ToDebrief(Debrief(player.resume(played.match).match, played.round)))

    def action_practise(self, place: int) -> None:
        for slip, _ in self.profile.slips[place : place + 1]:
            self.arcade.go(ToMatch(self.arcade.player.start(level_to_practise(slip))))

    def action_export(self) -> None:
        field = Field("file", "A new file; none is overwritten.", "bayes-arcade-history.csv")
        Form.single("Export your history as CSV", field, self._export).open(self.arcade)

    def action_erase(self) -> None:
        field = Field("confirm", "Type erase. This cannot be undone.")
        Form.single("Erase all your history?", field, self._erase).open(self.arcade)

    async def _show_view(self) -> None:
        page = self.query_one("#view")
        with self.app.batch_update():
            await page.remove_children()
            await page.mount_all(self._widgets())
            self._fill_tables()

    def _fill_tables(self) -> None:
        for table in self.query(Table):
            table.show(self._table_rows())
            self.set_focus(table if table.can_focus else None)

    def _widgets(self) -> Iterator[Widget]:
        if self.view == "habits":
            yield from self._habits()
        elif self.view == "progress":
            yield CanvasView(lambda area: progress_chart(area, self.profile.judged))
        elif self.view == "calibration":
            figures = Vertical(
                Table(takes_keys=False), Words(DIAGONAL, classes="aside"), id="calibration-table"
            )
            yield Horizontal(figures, CanvasView(lambda area: calibration_chart(area, self.profile.bins)))
        else:
            if self.view == "runs":
                yield Words(circuit_sentence(self.profile.standing), classes="spaced")
            yield Table(id="listing")

    def _habits(self) -> Iterator[Widget]:
        yield Words("How you weigh things", classes="heading")
        yield Words("\n".join(self.profile.weighing), classes="spaced")
        yield Words("Your commonest slips", classes="heading")
        lines = []
        for number, (name, count) in enumerate(self.profile.slips[:MOST_SLIPS], 1):
            slip, level = SLIPS[name], level_to_practise(name)
            practice = f"practise {level.game} {level.number}, {level.name}"
            heading = plain(f"[{number}] ", "$accent") + plain(f"{f'{count} × {slip.name}':<36}", "bold")
            lines.append(heading + plain(f"{practice}\n      {slip.advice}"))
        if lines:
            menu = Menu(lines, id="slips", takes_keys=False)
            menu.highlighted = None
            yield menu
        else:
            yield Words(
                "None so far." if self.profile.history else "None: you have played no level yet.",
                classes="spaced",
            )

    def _table_rows(self) -> list[list[str]]:
        if self.view == "calibration":
            return calibration_rows(self.profile.bins)
        if self.view == "runs":
            return run_rows(self.profile.standing.runs[::-1][:MOST_RUNS])
        if self.view == "rounds":
            return [["level", "round", "seed", "score", "luck", "loss", ""], *self._round_rows(0)]
        rows = [["level", "stars", "least loss", "matches"]]
        for level in all_levels():
            best = self.profile.bests.get(level.key)
            figures = [points(best.shortfall), str(best.matches)] if best else ["", ""]
            rows.append([level.title, ("★" * (best.stars if best else 0)).ljust(3, "☆"), *figures])
        return rows

    def _round_rows(self, skipped: int) -> Iterator[list[str]]:
        """The latest first."""
        for one in self.profile.history[::-1][skipped : skipped + ROUNDS_AT_A_TIME]:
            name = one.name[:24] if not one.level else f"{one.game} {one.level} {one.name}"
            figures = [f"{one.score:,.0f}", f"{round(one.luck):+,}", f"{abs(one.shortfall):,.1f}"]
            yield [name, str(one.round + 1), shown(one.seed)[:12], *figures, _why_unjudged(one)]

    def _export(self, name: str) -> None:
        store = self.arcade.player.store
        if store.path is None:
            raise InputError("No history is being saved, so there is none to export.")
        try:
            with Path(name).expanduser().open("x", encoding="utf-8", newline="") as file:
                write_history(store, file)
        except (OSError, RuntimeError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise InputError(f"Cannot create {quoted(name)}: {reason}. Choose another name.") from None
        self.arcade.tell(
            f"Saved {plural(len(self.profile.history), 'round')} to {Path(name).expanduser().resolve()}"
        )

    def _erase(self, word: str) -> None:
        if word.lower() != "erase":
            raise InputError("Type the word erase to go ahead, or press esc to keep everything.")
        self.arcade.player.store.erase()
        self.resumed()


def _why_unjudged(played: Played) -> str:
    if played.practice:
        return "practice"
    if played.is_guess:
        return "first guess"
    return "assisted" if played.assisted else ""
