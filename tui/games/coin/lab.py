"""The suspect coin's lab: several priors on the same tosses."""

import math
from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType

from bayes_arcade.core.games.coin import working
from bayes_arcade.core.games.coin.dialect import HEADS, TAILS
from bayes_arcade.core.games.coin.lab import Assay, CoinLabState
from bayes_arcade.core.games.coin.model import CoinModel
from bayes_arcade.core.games.coin.terms import Terms
from bayes_arcade.core.games.registry import options_of
from bayes_arcade.core.inference.rate.sampler import Walk
from bayes_arcade.core.wording import percent, rate
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.chart import Chart
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.coin import art, plot
from bayes_arcade.tui.screens.form import Field, Form
from bayes_arcade.tui.screens.lab import Lab

_FACES = {HEADS: "HEADS", TAILS: "tails", None: "?"}
_TRIALS = {HEADS: "YES", TAILS: "no", None: "?"}


class CoinLab(Lab):
    """The priors' curves, the fair band, and the chosen curve's figures."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "toss", "toss"),
        *pair("up down", "prior", "prior"),
        *pair("left right", "band", "band"),
        Binding("t", "type", "type"),
        Binding("e", "edit", "edit"),
        Binding("m", "sample", "sample"),
        *pair("minus plus", "width", "width", show=False),
        Binding("w", "weighting", "weighting", show=False),
        *pair("b f", "see", "seen", show=False),
        Binding("c", "coach", "coach", show=False),
        Binding("u", "undo", "undo", show=False),
        Binding("enter", "reveal", "reveal", show=False),
        Binding("n", "new", "new", show=False),
    ]

    def __init__(self, model: CoinModel, seed: str) -> None:
        super().__init__()
        self.state = CoinLabState(model)
        self.topic = "rate" if model.terms.success else "coin"
        if model.source:
            self.echo = " ".join([f"Read from {model.source}: {model.tosses_seen}.", *model.notes])

    @property
    def terms(self) -> Terms:
        """What the rate is called."""
        return self.state.model.terms

    def heading(self) -> str:
        return f"{self.terms.title} · lab"

    def status(self) -> str:
        model = self.state.model
        return f"{model.tosses.heads:,} of {model.tosses.total:,} {self.terms.word} · seed {model.seed}"

    def labels(self) -> Mapping[str, str]:
        return {"toss": self.terms.unit, "width": "" if self.terms.is_threshold else "width"}

    def working(self) -> str:
        curve = self.state.chosen
        name = f" The curve is {working.beta_name(curve)}." if curve.beta else ""
        verdict = f"Under {curve.prior.name}, {working.verdict(curve, self.terms)}"
        return f"{self.state.model.tosses_seen}. {verdict}: that is the curve's shaded share.{name}"

    def action_toss(self) -> None:
        self.state.toss()

    def action_prior(self, step: int) -> None:
        self.state.choose(self.state.row + step)

    def action_band(self, step: int) -> None:
        self.state.move_band(step, step)

    def action_width(self, step: int) -> None:
        self.state.move_band(-step, step)

    def action_see(self, step: int) -> None:
        self.state.see(step)

    def action_weighting(self) -> None:
        self.state.next_weighting()

    def action_sample(self) -> None:
        self.state.sample()

    def action_undo(self) -> None:
        self.state.undo()

    def action_reveal(self) -> None:
        self.state.is_revealed = not self.state.is_revealed

    def action_new(self) -> None:
        self.state.afresh()

    def action_type(self) -> None:
        field = Field(self.terms.units, self.terms.how_to_type)
        Form.single(f"Type real {self.terms.units}", field, self.state.add_typed).open(self.arcade)

    def action_edit(self) -> None:
        Form.of_options(options_of(CoinModel.game), self.state.fields, self.state.edit).open(self.arcade)

    def draw(self, area: Area) -> None:
        air = 1 if area.height > 30 else 0
        main, below = area.above(-5 - min(max(len(wrapped(self._remark()[0], area.width)), 2), 4), gap=air)
        panel, right = main.beside(min(26 + (area.width - 78) // 5, 44))
        self._draw_priors(panel.part(y=air))
        self._draw_chart(right)
        curve = self.state.chosen
        figures = [
            *working.figures(curve, self.state.model.mass, self.terms),
            *islice(working.factors(curve, self.terms, curve), 1),
        ]
        width = max(len(figure.value) for figure in figures)
        for y, figure in enumerate(figures):
            x = below.text(0, y, f"{figure.name:<13}", hue(self.state.row))
            below.spans(x, y, (f"{figure.value:<{width}}  ", Ink.STRONG), (figure.meaning, Ink.DIM))
        below.paragraph(*self._remark(), y=5)

    def _remark(self) -> tuple[str, Ink]:
        state, model = self.state, self.state.model
        if self.is_coaching:
            assay = Assay(state.chosen, model.terms)
            return self.coach_says(assay, assay.position), Ink.GOOD
        if state.walk:
            return f"Sampler: {working.sampler_report(state.walk, model.terms)}.", Ink.GOOD
        truth = "" if model.seen is None else f" ▲ is their share of {self.terms.word}."
        name = f" The curve is {working.beta_name(state.chosen)}." if state.chosen.beta else ""
        is_usual = model.made.weighting == "exact" and (name or self.terms.success)
        weighting = "" if is_usual else f" Weighting {working.WEIGHTINGS[model.made.weighting]}."
        return f"{model.tosses_seen}.{truth}{name}{weighting}", Ink.TEXT

    def _draw_priors(self, area: Area) -> None:
        state, curves, terms = self.state, self.state.model.posteriors, self.terms
        if terms.success:
            controls.box(area.part(0, 0, 11, 5), Ink.ACCENT).middle(1, _TRIALS[state.last_toss], Ink.ACCENT)
            hidden, revealed = "a hidden rate", f"its rate is {rate(state.truth)}"
        else:
            area.block(0, 0, art.coin(_FACES[state.last_toss]), Ink.ACCENT)
            hidden, revealed = "a hidden coin", f"it lands heads {percent(state.truth)}"
        area.part(13, 1).paragraph(*((revealed, Ink.ACCENT) if state.is_revealed else (hidden, Ink.DIM)))
        area.text(0, 6, f"P({'fair: ' if terms.is_about_fairness else ''}{terms.within})", Ink.DIM)
        pitch = 2 if area.height >= 7 + 2 * len(curves) else 1
        for row, curve in enumerate(curves):
            line = area.part(y=7 + row * pitch, height=pitch)
            within = 0 if curve.is_ruled_out else curve.chance_within(*terms.band)
            figure = "out" if curve.is_ruled_out else percent(within)
            controls.pointed_bar(line, curve.prior.name, figure, within, hue(row), is_chosen=row == state.row)
            line.on_click(partial(state.choose, row))

    def _draw_chart(self, area: Area) -> None:
        state, model = self.state, self.state.model
        curves = [(curve.prior.name, curve) for curve in model.posteriors]
        underlay = partial(_histogram, state.walk) if state.walk else None
        chart = plot.named_curves(area, curves, model.terms, state.row, underlay)
        if model.seen is not None and model.made.total:
            chart.mark_floor(model.made.heads / model.made.total, "▲", Ink.STRONG)
        if state.is_revealed:
            chart.mark_floor(state.truth, "◆", Ink.ACCENT)
        digits = max(2, 1 - math.floor(math.log10(chart.x.high - chart.x.low)))
        chart.plot.on_press(lambda x, _: self._drag_band(round(chart.value_at(x), digits)), drags=True)

    def _drag_band(self, to: float) -> None:
        low, high = self.terms.band
        if self.terms.is_threshold:
            self.state.set_threshold(to)
        else:
            self.state.set_band(*((to, high) if to < (low + high) / 2 else (low, to)))


def _histogram(walk: Walk, chart: Chart) -> None:
    """One bar a column, on the curves' scale."""
    field = chart.plot
    if field.width < 1:
        return
    counts, edges = np.histogram(walk.samples, field.width, (chart.x.low, chart.x.high))
    eighths = (counts / walk.size / np.diff(edges) / chart.y.high * field.height * 8).round().astype(int)
    for row in range(field.height):
        for column, height in enumerate((eighths - 8 * row).clip(0, 8).tolist()):
            if height:
                field.text(column, field.height - 1 - row, " ▁▂▃▄▅▆▇█"[height], Ink.FAINT)


LAB = CoinLab
