"""The profile: how a player's judgement is doing."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.play.levels import FILE, GAMES, Level, find_level, game
from bayes_arcade.core.play.slips import SLIPS
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.core.storage.profile import read_profile, write_history
from bayes_arcade.core.wording import plural, points, quoted
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.form import Field, Form
from bayes_arcade.tui.lines.stats import calibration_rows, progress_sentence
from bayes_arcade.tui.page import Key, Page, window
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.screens.debrief import Debrief
from bayes_arcade.tui.screens.play import open_level
from bayes_arcade.tui.widgets import controls
from bayes_arcade.tui.widgets.chart import PERCENT, Axis, Chart, Curve

MOST_SLIPS = 4
ROUNDS = 4  # the view that lists them


class ProfilePage(Page):
    title = "Your profile"
    topic = "profile"

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        self.view = self.row = 0
        self.resumed()

    def resumed(self) -> None:
        self.profile = read_profile(self.arcade.store)

    def status(self) -> str:
        return plural(len(self.profile.history), "round")

    def commands(self) -> list[Key]:
        keys = [
            Key.pair("left right", "view", lambda step: self._show(self.view + step)),
            Key("tab", "view", lambda: self._show(self.view + 1), footer=False),
        ]
        if self.view == ROUNDS and self.profile.history:
            move = lambda step: self._choose(self.row + step)  # noqa: E731
            keys += [
                Key.pair("up down", "round", move),
                Key.pair("pageup pagedown", "by 20", move, 20, footer=False),
                Key("enter", "debrief", self._debrief),
            ]
        for number, (slip, _) in enumerate(self.profile.slips[:MOST_SLIPS], 1):
            keys.append(Key(str(number), "practise", partial(self._practise, slip), footer=False))
        if not self.arcade.visit.student:
            keys += [Key("x", "export", self._export), Key("e", "erase", self._erase)]
        return keys

    def draw(self, area: Area) -> None:
        views = self._views()
        controls.tabs(area.row(0), list(views), self.view, self._show)
        list(views.values())[self.view](area.part(y=2))

    def _views(self) -> dict[str, Callable[[Area], None]]:
        return {
            "habits": self._habits,
            "levels": self._levels,
            "progress": self._progress,
            "calibration": self._calibration,
            "rounds": self._rounds,
        }

    def _habits(self, whole: Area) -> None:
        area, profile = whole.part(width=110), self.profile
        area.text(0, 0, "How you weigh things", Ink.ACCENT)
        y = area.paragraph("\n".join(profile.weighing), y=1) + 1
        area.text(0, y, "Your commonest slips", Ink.ACCENT)
        if not profile.slips:
            area.text(0, y + 1, "None so far." if profile.history else "None: you have not played yet.")
        for number, (name, count) in enumerate(profile.slips[:MOST_SLIPS], 1):
            slip, rows = SLIPS[name], area.part(y=y + 2 * number - 1, height=2)
            rows.spans(0, 0, (f" {number} ", Ink.CHOSEN), (f" {count} × {slip.name}", Ink.STRONG))
            rows.right(
                0,
                f"practise {slip.game} {slip.level}, {find_level(slip.game, str(slip.level)).name}",
                Ink.DIM,
            )
            rows.text(4, 1, slip.advice)
            rows.on_click(partial(self._practise, name))
        if whole.height > 32:
            self._progress(whole.part(y=y + 2 * MOST_SLIPS + 2))

    def _levels(self, area: Area) -> None:
        rows: list[Level | str] = []
        for name in GAMES:
            rows += [name, *game(name).levels]
        # The second column starts at the first game that is past the middle.
        split = next(at for at, row in enumerate(rows) if at >= len(rows) / 2 and isinstance(row, str))
        for column, part in zip(
            area.part(width=90).beside(min(area.width, 90) // 2 - 2, 4), (rows[:split], rows[split:])
        ):
            column.right(0, "least loss", Ink.DIM)
            for y, row in enumerate(part):
                if isinstance(row, str):
                    column.text(0, y, game(row).title, hue(GAMES.index(row)))
                    continue
                best = self.profile.bests.get(row.key)
                column.text(1, y, f"{row.number} {row.name}")
                column.spans(22, y, *controls.stars(best.stars if best else 0))
                column.right(y, points(best.shortfall) if best else "")

    def _progress(self, area: Area) -> None:
        judged = self.profile.judged
        y = area.paragraph(progress_sentence(judged))
        if len(judged) < 2:
            return
        span = max(len(judged) // 10, 1)
        x = Axis.steps(len(judged), area.width)
        losses, lucks = area.part(y=y).above((area.height - y) // 2)
        for place, name, values, ink in (
            (losses, "loss", [one.shortfall for one in judged], hue(0)),
            (lucks, "luck", [one.luck for one in judged], hue(1)),
        ):
            means = np.convolve(values, np.ones(span) / span, "valid")
            low, high = min(math.floor(means.min()), 0), max(math.ceil(means.max()), 1)
            axis = Axis(low, high, {tick: f"{tick:>4}" for tick in (0, low, high)})
            title = f"{name} a round" + (f", averaged over the last {span:,}" if span > 1 else "")
            Chart(place, title, x, axis).curves([Curve(np.arange(span, len(judged) + 1), means, ink)])

    def _calibration(self, area: Area) -> None:
        panel, right = area.beside(40)
        y = controls.table(panel, calibration_rows(self.profile.bins))
        panel.paragraph(
            "When you say 70%, it should happen about 70% of the time: on the diagonal.", Ink.DIM, y + 1
        )
        chart = Chart(right, "happened, against what you said", PERCENT, PERCENT)
        used = [
            (one.mean_forecast, one.happened / one.count, one.interval)
            for one in self.profile.bins
            if one.interval and one.mean_forecast is not None
        ]
        chart.curves(
            [
                Curve([0, 1], [0, 1], Ink.FAINT),
                *(Curve([said, said], interval, hue(1)) for said, _, interval in used),
            ]
        )
        for said, share, _ in used:
            chart.mark(said, share, "●", Ink.STRONG)

    def _rounds(self, area: Area) -> None:
        history = self.profile.history
        shown = window(self.row, len(history), area.height - 1)
        rows = [["  level", "round", "seed", "score", "luck", "loss", ""]]
        for row in shown:
            one = history[-1 - row]
            name = one.name if one.game == FILE else f"{one.game} {one.level} {one.name}"
            note = "practice" if one.practice else "assisted" if one.assisted else ""
            figures = [f"{one.score:,.0f}", f"{round(one.luck):+,}", f"{abs(one.shortfall):,.1f}"]
            rows.append(
                [
                    f"{'▸' if row == self.row else ' '} {name}",
                    str(one.round + 1),
                    one.seed[:12],
                    *figures,
                    note,
                ]
            )
            area.row(len(rows) - 1).on_click(partial(self._choose, row))
        controls.table(area, rows, [Ink.ACCENT if row == self.row else Ink.TEXT for row in shown])

    def _show(self, view: int) -> None:
        self.view = view % len(self._views())

    def _choose(self, row: int) -> None:
        self.row = min(max(row, 0), len(self.profile.history) - 1)

    def _debrief(self) -> None:
        one = self.profile.history[-1 - self.row]
        self.arcade.open(Debrief(self.arcade, Journal.resume(self.arcade.store, one.match), one.round))

    def _practise(self, slip: str) -> None:
        open_level(self.arcade, find_level(SLIPS[slip].game, str(SLIPS[slip].level)))

    def _export(self) -> None:
        def export(name: str) -> None:
            if self.arcade.store.path is None:
                raise InputError("No history is being saved, so there is none to export.")
            try:
                with Path(name).expanduser().open("x", encoding="utf-8", newline="") as file:
                    write_history(self.arcade.store, file)
            except (OSError, RuntimeError, ValueError) as error:
                raise InputError(
                    f"Cannot create {quoted(name)}: {getattr(error, 'strerror', error)}. Choose another name."
                ) from None
            self.arcade.tell(
                f"Saved {plural(len(self.profile.history), 'round')} to {Path(name).expanduser().resolve()}"
            )

        self.arcade.ask(
            Form.single(
                "Export your history as CSV",
                Field("file", "A new file; none is overwritten.", "bayes-arcade-history.csv"),
                export,
            )
        )

    def _erase(self) -> None:
        def erase(word: str) -> None:
            if word.lower() != "erase":
                raise InputError("Type the word erase to go ahead, or press esc to keep everything.")
            self.arcade.store.erase()
            self.row = 0
            self.resumed()

        self.arcade.ask(
            Form.single(
                "Erase all your history?", Field("confirm", "Type erase. This cannot be undone."), erase
            )
        )
