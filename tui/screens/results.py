"""The table that ends a match: the player against three bots on the same luck."""

from functools import partial
from itertools import accumulate, pairwise

from bayes_arcade.core.play.levels import FILE, all_levels
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.core.wording import points
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.lines.verdicts import players, standings, summary
from bayes_arcade.tui.page import Key, Page, window
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.screens.debrief import Debrief, match_status
from bayes_arcade.tui.screens.play import open_level, open_match
from bayes_arcade.tui.widgets import controls
from bayes_arcade.tui.widgets.chart import Axis, Chart, Curve

VERDICTS = ("The evidence would like a word.", "A start.", "Sound judgement.", "The Reverend Bayes nods.")


class Results(Page):
    topic = "results"

    def __init__(self, arcade: Arcade, journal: Journal) -> None:
        super().__init__(arcade)
        self.journal, self.match = journal, journal.match
        self.title = f"{self.match.level.title} · results"
        self.row = max(
            range(len(self.match.reviews)), key=lambda row: round(self.match.reviews[row].ledger.shortfall, 6)
        )
        assigned = arcade.visit.assignment.levels if arcade.visit.assignment else ()
        course = assigned if self.match.level in assigned else all_levels()
        self.following = next(
            (after for before, after in pairwise(course) if before.key == self.match.level.key), None
        )

    def status(self) -> str:
        return match_status(self.match, self.arcade)

    def commands(self) -> list[Key]:
        return [
            Key("enter", "next level" if self.following else "home", self._go_on),
            Key("r", "new cases", self._again),
            Key.pair("up down", "round", lambda step: self._choose(self.row + step)),
            Key("d", "debrief", lambda: self.arcade.open(Debrief(self.arcade, self.journal, self.row))),
        ]

    def draw(self, area: Area) -> None:
        match, level = self.match, self.match.level
        x = area.spans(0, 1, *controls.stars(match.stars))
        area.text(x + 2, 1, VERDICTS[match.stars], Ink.STRONG)
        y = area.paragraph(summary(match), y=2)
        main, foot = area.part(y=y + 1).above(-2)
        panel, right = main.beside(min(37 + (area.width - 78) // 3, 64))

        ledgers = players(match)
        inks = {
            name: Ink.STRONG if name == "You" else hue(["Hasty", "Perfectionist", "Bayes"].index(name))
            for name in ledgers
        }
        y = controls.table(panel, standings(match), list(inks.values())) + 1
        for y, row in enumerate(window(self.row, len(match.reviews), panel.height - y), y):  # noqa: B020
            review = match.reviews[row]
            panel.spans(
                0,
                y,
                controls.pointer(row == self.row),
                (f"{row + 1}  ", Ink.DIM),
                (f"lost {abs(review.ledger.shortfall):>5.1f}  ", Ink.TEXT),
            )
            panel.text(
                17,
                y,
                review.sentence
                if panel.width > 60
                else f"luck {round(review.ledger.luck):+}" * (review.call is not None),
                Ink.DIM,
            )
            panel.row(y).on_click(partial(self._choose, row))

        losses = {
            name: list(accumulate((ledger.shortfall for ledger in rounds), initial=0.0))
            for name, rounds in ledgers.items()
        }
        y_axis = Axis.spanning(0, max(1, *(row[-1] for row in losses.values())), 4, points)
        chart = Chart(
            right,
            "loss so far, by round",
            Axis.steps(level.rounds, right.width, level.rounds),
            y_axis,
            margin=14,
        )
        chart.curves(
            [
                Curve(range(len(losses[name])), losses[name], inks[name], name)
                for name in sorted(losses, key=lambda name: name == "You")
            ]
        )
        command = "FILE" if level.game == FILE else f"{level.game} --level {level.number}"
        foot.spans(
            0, 1, ("Dare a friend: ", Ink.DIM), (f"bayes-arcade play {command} --seed {match.seed}", Ink.TEXT)
        )

    def _choose(self, row: int) -> None:
        self.row = row % len(self.match.reviews)

    def _go_on(self) -> None:
        self.arcade.back()
        if self.following:
            open_level(self.arcade, self.following)

    def _again(self) -> None:
        rematch = self.match.rematch(self.arcade.new_seed())
        self.arcade.back()
        open_match(self.arcade, Journal.begin(self.arcade.store, rematch))
