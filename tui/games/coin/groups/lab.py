"""The lab for several groups' rates: which is best, by how much, and whether more data would settle it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.games.coin import working
from bayes_arcade.core.games.coin.groups.lab import GroupsLabState
from bayes_arcade.core.games.coin.groups.model import GroupsModel, loss_in_points, short
from bayes_arcade.core.games.coin.model import CoinModel
from bayes_arcade.core.games.registry import options_of
from bayes_arcade.core.wording import percent, rate
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.coin.groups import plot
from bayes_arcade.tui.screens.form import Field, Form
from bayes_arcade.tui.screens.lab import Lab


class GroupsLab(Lab):
    """The groups at the left, a view at the right, and the chosen group's figures below."""

    topic = "groups"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "imagine", "imagine more"),
        *pair("up down", "choose", "group"),
        Binding("tab", "next_view", "view"),
        Binding("t", "type", "type"),
        Binding("e", "edit", "edit"),
        Binding("b", "baseline", "make baseline", show=False),
        Binding("l", "flip", "lowest is best", show=False),
        Binding("u", "undo", "undo", show=False),
        Binding("n", "afresh", "real data only", show=False),
    ]

    def __init__(self, model: GroupsModel, seed: str) -> None:
        super().__init__()
        self.state = GroupsLabState(model, seed)
        if model.source:
            self.echo = " ".join([f"Read from {model.source}.", *model.notes])

    @property
    def row(self) -> int:
        """The chosen group's."""
        return list(self.state.model.groups).index(self.state.chosen)

    def heading(self) -> str:
        return f"The {self.state.model.terms.rate}, by group · lab"

    def status(self) -> str:
        real = f"{sum(tosses.total for tosses in self.state.real.groups.values()):,}"
        if imagined := self.state.imagined:
            return f"{real} real + {imagined:,} imagined"
        return f"{real} {self.state.model.terms.units}"

    def labels(self) -> Mapping[str, str]:
        return {"flip": "highest is best"} if self.state.model.best == "lowest" else {}

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {"rates": self._rates, "difference": self._difference, "table": self._table}

    def working(self) -> str:
        model, name = self.state.model, self.state.chosen
        curve = model.curves[name]
        beta = f", which gives {working.beta_name(curve)}" if curve.beta else ""
        counted = model.terms.counted(curve.tosses)
        return f"{short(name)} starts from {model.prior.name}, and has {counted}{beta}."

    def action_imagine(self) -> None:
        self.state.imagine()

    def action_choose(self, step: int) -> None:
        self.state.choose(step)

    def action_baseline(self) -> None:
        self.state.make_baseline()

    def action_flip(self) -> None:
        self.state.flip_best()

    def action_undo(self) -> None:
        self.state.undo()

    def action_afresh(self) -> None:
        self.state.afresh()

    def action_type(self) -> None:
        terms = self.state.model.terms
        title = f"Add real {terms.units} to {short(self.state.chosen)}"
        Form.single(title, Field(terms.units, terms.how_to_type), self.state.add_typed).open(self.arcade)

    def action_edit(self) -> None:
        Form.of_options(options_of(CoinModel.game), self.state.fields, self.state.edit).open(self.arcade)

    def draw(self, area: Area) -> None:
        main, below = area.above(-6, gap=1 if area.height > 30 else 0)
        self._draw_figures(below)
        if self.is_large:
            main, more = main.above(-16)
            table, difference = more.beside(more.width * 11 // 20, gap=1)
            self._table(controls.framed(table, "the working"))
            self._difference(controls.framed(difference))
        if list(self.views())[self.view] != "table" or self.is_large:
            panel, main = main.beside(min(26 + (area.width - 78) // 5, 44))
            self._draw_groups(panel)
        self.draw_view(main)

    def _draw_groups(self, area: Area) -> None:
        model = self.state.model
        area.text(0, 0, f"chance of being {model.best}", Ink.DIM)
        pitch = 2 if area.height >= 2 + 2 * len(model.groups) else 1
        for row, (name, standing) in enumerate(model.standings.items()):
            line = area.part(y=pitch + row * pitch, height=pitch)
            best, is_chosen = standing.p_best, name == self.state.chosen
            controls.pointed_bar(line, name, percent(best), best, hue(row), is_chosen=is_chosen)
            line.on_click(partial(self.action_choose, row - self.row))

    def _draw_figures(self, area: Area) -> None:
        state, model, name = self.state, self.state.model, self.state.chosen
        curve, share = model.curves[name], rate(model.mass)
        mean, _, central, _ = working.figures(curve, model.mass, model.terms)
        rows = [
            (
                short(name),
                mean.value,
                f"{share}: {central.value}; from {curve.tosses.heads:,} of {curve.tosses.total:,}",
            )
        ]
        if name != model.baseline:
            gap, span, higher = model.difference_in_words(name)
            rows.append(
                (
                    f"less {short(model.baseline)}",
                    gap,
                    f"{share}: {span} points; {higher} to be higher",
                )
            )
        loss = loss_in_points(model.standings[name])
        rows.append(("expected loss", loss, f"points short of the {model.best} rate, on average"))
        width = max(len(value) for _, value, _ in rows)
        for y, (label, value, meaning) in enumerate(rows):
            area.text(0, y, label, hue(self.row), width=13)
            area.spans(15, y, (f"{value:<{width}}  ", Ink.STRONG), (meaning, Ink.DIM))
        y = area.paragraph(model.advice(), y=3)
        if state.imagined:
            area.text(
                0, y, "Some of this is imagined, from rates that fit your data. n takes it away.", Ink.ACCENT
            )

    def _rates(self, area: Area) -> None:
        plot.plot(area, self.state.model, self.row)

    def _difference(self, area: Area) -> None:
        model, name = self.state.model, self.state.chosen
        if name == model.baseline:
            area.part(y=2).paragraph(
                f"{short(name)} is the baseline. Choose another group to see how it differs.", Ink.DIM
            )
        else:
            plot.difference_chart(area, model, name, hue(self.row))

    def _table(self, area: Area) -> None:
        rows = self.state.model.table()
        rest = area.part(y=1 + controls.table(area, rows, list(map(hue, range(len(rows))))))
        if rest.height > 8 and not self.is_large:
            self._rates(rest)
        else:
            rest.paragraph(self.state.model.key, Ink.DIM)


LAB = GroupsLab
