"""The suspect coin's lab: several priors on the same tosses."""

from collections import deque
from dataclasses import replace
from functools import partial

import numpy as np

from bayes_arcade.core import chance
from bayes_arcade.core.bias import study as studies
from bayes_arcade.core.bias.density import WEIGHTINGS
from bayes_arcade.core.bias.dialect import read_flips
from bayes_arcade.core.bias.posterior import Posterior, Span, posterior
from bayes_arcade.core.bias.sampler import SAMPLES, Chain
from bayes_arcade.core.bias.study import Study
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.coin import coin_believed
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import percent, rate
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.form import Field, Form
from bayes_arcade.tui.labs.base import model_form
from bayes_arcade.tui.labs.coaching import PRIZE_ASSUMED, CoachLine, Position
from bayes_arcade.tui.lines import working
from bayes_arcade.tui.page import Key, Page
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.widgets import art, controls, plots
from bayes_arcade.tui.widgets.chart import Chart

SAMPLE_STAGES = (30, 100, 300, 1_000, 2_500, *range(5_000, SAMPLES + 1, 5_000))
MOST_UNDO = 1_000


class CoinLab(Page):
    title = "Suspect coin · lab"
    topic = "coin"
    footer_rows = 2

    def __init__(self, arcade: Arcade, study: Study) -> None:
        super().__init__(arcade)
        self.study = study
        self.row = self.attempt = 0
        self.last_toss = "?"
        self.coach = CoachLine(arcade)
        self._earlier: deque[Study] = deque(maxlen=MOST_UNDO)
        self._hide_coin()
        if study.source:
            arcade.tell(" ".join([f"Read from {study.source}: {working.tosses_seen(study)}.", *study.notes]))
        self.chain = Chain.start(self.chosen, study.seed).grown(study.sample) if study.sample else None

    @property
    def chosen(self) -> Posterior:
        return posterior(self.study.priors[self.row], self.study.tosses)

    def status(self) -> str:
        return f"{self.study.tosses.heads:,} of {self.study.tosses.total:,} heads · seed {self.study.seed}"

    def commands(self) -> list[Key]:
        return [
            Key("space", "toss", self._toss),
            Key.pair("up down", "prior", lambda step: self._choose(self.row + step)),
            Key.pair("left right", "band", lambda step: self._move_band(step / 100, step / 100)),
            Key.pair("- +", "width", lambda step: self._move_band(-step / 100, step / 100)),
            Key("t", "type", self._type_in),
            Key("e", "edit", self._edit),
            Key("w", "weighting", self._next_weighting),
            Key("m", "sample", self._sample),
            Key.pair("b f", "seen", self._see),
            self.coach.key,
            Key("u", "undo", self._undo),
            Key("enter", "reveal", self._reveal),
            Key("n", "new", self._afresh),
        ]

    def working(self) -> str:
        study = self.study
        return (
            f"{working.tosses_seen(study)}. Under {self.chosen.prior.name}, "
            f"{percent(self.chosen.chance_within(*study.fair))} of the "
            f"curve's area lies between {rate(study.fair[0])} and {rate(study.fair[1])}."
        )

    def draw(self, area: Area) -> None:
        study, curves = self.study, self.study.posteriors
        main, below = area.above(-7, gap=area.height > 30)
        panel, right = main.beside(min(26 + (area.width - 78) // 5, 44))
        panel = panel.part(y=area.height > 30)
        panel.block(0, 0, art.coin(self.last_toss), Ink.ACCENT)
        panel.part(13, 1).paragraph(
            f"it lands heads {percent(self.truth)}" if self.revealed else "a hidden coin",
            Ink.ACCENT if self.revealed else Ink.DIM,
        )
        panel.text(0, 6, f"P(fair: {rate(study.fair[0])} to {rate(study.fair[1])})", Ink.DIM)
        pitch = 2 if panel.height >= 7 + 2 * len(curves) else 1
        for row, curve in enumerate(curves):
            line, fair = panel.part(y=7 + row * pitch, height=pitch), curve.chance_within(*study.fair)
            line.text(
                line.spans(0, 0, controls.pointer(row == self.row)),
                0,
                curve.prior.name,
                hue(row),
                width=line.width - 9,
            )
            line.right(0, percent(fair), Ink.STRONG)
            line.text(2, 1, controls.bar(fair, line.width - 2), hue(row))
            line.on_click(partial(self._choose, row))
        self._draw_chart(right, curves)

        figures = working.coin_figures(study, self.chosen)
        width = max(len(figure.value) for figure in figures)
        for y, figure in enumerate(figures):
            below.spans(
                0,
                y,
                (f"{figure.name:<13}", hue(self.row)),
                (f"{figure.value:<{width}}  ", Ink.STRONG),
                (figure.meaning, Ink.DIM),
            )
        if self.coach.is_on:
            below.paragraph(self.coach.says((self.chosen, study.fair), _at_the_mint), Ink.GOOD, 5)
        elif self.chain:
            below.paragraph(f"Sampler: {working.sampler_report(study, self.chain)}.", Ink.GOOD, 5)
        else:
            truth = " ▲ is their share of heads." if study.seen is not None else ""
            below.paragraph(
                (
                    f"{working.tosses_seen(study)}.{truth} Weighting "
                    f"{working.WEIGHTINGS[study.tosses.weighting]}."
                ),
                y=5,
            )

    def _draw_chart(self, area: Area, curves: list[Posterior]) -> None:
        study = self.study
        order = sorted(range(len(curves)), key=lambda row: row == self.row)
        underlay = partial(_histogram, self.chain) if self.chain else None
        chart = plots.density_chart(area, [(curves[row], hue(row)) for row in order], study.fair, underlay)
        for row in reversed(order):
            plots.label_peak(chart, curves[row], curves[row].prior.name, hue(row))
        if study.seen is not None and study.made.total:
            chart.mark_floor(study.made.heads / study.made.total, "▲", Ink.STRONG)
        if self.revealed:
            chart.mark_floor(self.truth, "◆", Ink.ACCENT)
        chart.plot.on_press(lambda x, _: self._drag_band(chart.value_at(x)), drags=True)

    def _change(self, study: Study, *, new_coin: bool = False) -> None:
        self._earlier.append(self.study)
        self._show(study)
        if new_coin:
            self._hide_coin()

    def _show(self, study: Study) -> None:
        self.study, self.row = study, min(self.row, len(study.priors) - 1)
        if self.chain and self.chain.target is not self.chosen:
            self.chain = None

    def _hide_coin(self) -> None:
        """Its bias is drawn from the chosen prior's belief after the tosses so far."""
        belief = posterior(self.study.priors[self.row], replace(self.study.made, weighting="exact"))
        bias = belief.chances_at(
            belief.rough_quantiles([chance.draw(self.study.seed, "coin", self.attempt)])
        )[0]
        self.truth, self.revealed, self.last_toss = bias, False, "?"

    def _toss(self) -> None:
        study = self.study
        if study.tosses.total < study.made.total:
            self._see(1)
            heads = self.study.tosses.heads > study.tosses.heads
        else:
            heads = chance.draw(study.seed, "toss", self.attempt, study.made.total) < self.truth
            self._change(study.with_flips([not heads]))
        self.last_toss = "HEADS" if heads else "tails"

    def _see(self, step: int) -> None:
        total = self.study.made.total
        self._change(replace(self.study, seen=min(max(self.study.tosses.total + step, 0), total)))

    def _choose(self, row: int) -> None:
        self.row = row % len(self.study.priors)
        self._show(self.study)

    def _move_band(self, low_by: float, high_by: float) -> None:
        low, high = round(self.study.fair[0] + low_by, 12), round(self.study.fair[1] + high_by, 12)
        if 0 <= low < high <= 1:
            self._change(replace(self.study, fair=(low, high)))

    def _drag_band(self, p: float) -> None:
        low, high = self.study.fair
        self._move_band(*((round(p, 2) - low, 0) if p < (low + high) / 2 else (0, round(p, 2) - high)))

    def _next_weighting(self) -> None:
        made = self.study.made
        following = WEIGHTINGS[(WEIGHTINGS.index(made.weighting) + 1) % len(WEIGHTINGS)]
        self._change(replace(self.study, made=replace(made, weighting=following)))

    def _sample(self) -> None:
        chain = self.chain or Chain.start(self.chosen, self.study.seed)
        size = next((size for size in SAMPLE_STAGES if size > chain.size), None)
        if size is None:
            raise InputError(f"The sampler has all its {chain.size:,} samples. The exact curve needed none.")
        self.chain = chain.grown(size)

    def _undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop())
            self.last_toss = "?"

    def _reveal(self) -> None:
        self.revealed = not self.revealed

    def _afresh(self) -> None:
        self.attempt += 1
        self._change(
            replace(self.study, made=replace(self.study.made, heads=0, tails=0), seen=None), new_coin=True
        )

    def _type_in(self) -> None:
        def add(text: str) -> None:
            flips = read_flips(text)
            self._change(self.study.with_flips(flips), new_coin=bool(flips))

        self.arcade.ask(
            Form.single("Type real tosses", Field("tosses", "H for heads and T for tails, such as HHT."), add)
        )

    def _edit(self) -> None:
        def apply(options: Options) -> None:
            edited = studies.read(options, study.seed)
            self._change(edited, new_coin=(edited.made.heads, edited.made.tails) != (made.heads, made.tails))

        study, made = self.study, self.study.made
        texts = {
            "heads": str(made.heads),
            "tosses": str(made.total),
            "seen": "" if study.seen is None else str(study.seen),
            "prior": " ".join(prior.name for prior in study.priors),
            "fair": f"{study.fair[0]}, {study.fair[1]}",
            "mass": rate(study.mass, 6),
            "weighting": made.weighting,
            "trust": f"{made.trust:g}",
        }
        self.arcade.ask(model_form("coin", texts, apply))


def _at_the_mint(state: tuple[Posterior, Span]) -> Position:
    return Position(
        coin_believed(*state, batches=12, cost=1), f"{PRIZE_ASSUMED} and 5 tosses cost 1, up to 60"
    )


def _histogram(chain: Chain, chart: Chart) -> None:
    """One bar a column, on the curves' scale."""
    plot = chart.plot
    if plot.width < 1:
        return
    counts, edges = np.histogram(chain.samples, plot.width, (chart.x.low, chart.x.high))
    eighths = (counts / chain.size / np.diff(edges) / chart.y.high * plot.height * 8).round().astype(int)
    for row in range(plot.height):
        for column, height in enumerate((eighths - 8 * row).clip(0, 8).tolist()):
            if height:
                plot.text(column, plot.height - 1 - row, " ▁▂▃▄▅▆▇█"[height], Ink.FAINT)
