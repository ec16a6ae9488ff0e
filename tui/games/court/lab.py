"""The fingerprint lab: two sliders, three boundaries, and a chain of evidence."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core import numbers
from bayes_arcade.core.games.court import working
from bayes_arcade.core.games.court.evidence import PRINTS, SIDES
from bayes_arcade.core.games.court.lab import CourtLabState, Dial
from bayes_arcade.core.games.court.model import CourtModel
from bayes_arcade.core.wording import percent, rate, times
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.drawing.crowd import crowd
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.court import art, plot
from bayes_arcade.tui.games.court.area_diagram import area_diagram
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.form import Field, Form
from bayes_arcade.tui.screens.lab import Lab

_ABOUT_PRINTS = ("“His prints lay on top of all the others.”", "“He is a customer, and was there earlier.”")
_ABOUT_ANYTHING = ("“Just what a robber would leave.”", "“It could happen to anyone.”")
_COUNSEL = (
    ("Prosecution", " A left: more guilty", Dial.IF_GUILTY),
    ("Defence", " B right: less guilty", Dial.IF_INNOCENT),
)


class CourtLab(Lab):
    """The area diagram above, the sliders and the chain at the left, and a view at the right."""

    topic = "court"
    sides: ClassVar[tuple[str, str]] = SIDES
    sliders: ClassVar[dict[Dial, str]] = {
        Dial.RATIO: "L",
        Dial.PRIOR: "C prior",
        Dial.IF_GUILTY: "A if guilty",
        Dial.IF_INNOCENT: "B if innocent",
    }
    # Boundary A moves left as its chance grows, and its slider and arrows follow the boundary.
    backwards: ClassVar[Dial | None] = Dial.IF_GUILTY
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("left right", "nudge", "move"),
        *pair("up down", "dial", "choose"),
        Binding("enter", "type", "type"),
        Binding("t,e", "type", show=False),
        Binding("space", "next", "evidence"),
        Binding("tab", "next_view", "view"),
        Binding("s", "shrink", "shrink to evidence", show=False),
        Binding("c", "coach", "coach", show=False),
        Binding("n", "add", "add evidence", show=False),
        *pair("b f", "step", "step", show=False),
        Binding("x", "strike", "strike out", show=False),
    ]

    def __init__(self, state: CourtLabState) -> None:
        super().__init__()
        self.state, self.dial, self.is_shrunk = state, next(iter(self.sliders)), False

    def parts(self) -> tuple[str, str, str, str]:
        """The diagram's labels."""
        name = self.state.evidence.name
        return f"guilty, no {name}", f"guilty, {name}", f"innocent, {name}", f"innocent, no {name}"

    def counts_in_words(self) -> str:
        """The line under the diagram."""
        return working.counts_of_all(self.state.chain, self.state.link)

    def draw_aside(self, area: Area) -> int:
        """What stands between the odds and the chain. Returns the next free row."""
        return area.paragraph(f"Forensic scale: {self.state.evidence.strength}", Ink.DIM, 1)

    def draw_art(self, area: Area) -> None:
        """In the room that the chain leaves."""
        if area.height > art.HEIGHT + 1:
            art.courtroom(
                area.part(y=area.height - art.HEIGHT - 1),
                "hurt" if self.state.evidence.ratio > 1 else "helped",
            )

    def heading(self) -> str:
        return "The fingerprint · lab"

    def status(self) -> str:
        beliefs = self.state.chain.beliefs
        return f"{rate(beliefs[0].chances[0])} → {percent(beliefs[-1].chances[0])} {self.sides[0]}"

    def labels(self) -> Mapping[str, str]:
        return {"shrink": "whole world"} if self.is_shrunk else {}

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {"curve": self._curve, "counts": self.counts_view, "chain": self.chain_view}

    def typed(self, text: str) -> bool:
        is_number = text[0].isdigit() or text[0] in ".-"
        if is_number:
            self.action_type(text)
        return is_number

    def working(self) -> str:
        chain, link, evidence = self.state.chain, self.state.link, self.state.evidence
        return (
            f"L = {rate(float(evidence.if_guilty))} ÷ {rate(float(evidence.if_innocent))} = "
            f"{times(evidence.log_ratio)}, so {working.odds_step(chain, link)}. "
            f"{self.counts_in_words()}"
        )

    def action_nudge(self, steps: int) -> None:
        stops = controls.RATIOS if self.dial is Dial.RATIO else controls.CHANCES
        steps = -steps if self.dial is self.backwards else steps
        self._set(self.dial, controls.next_stop(stops, self.state.value(self.dial), steps))

    def action_dial(self, step: int) -> None:
        dials = list(self.sliders)
        self.dial = dials[(dials.index(self.dial) + step) % len(dials)]

    def action_type(self, start: str = "") -> None:
        def change(text: str) -> None:
            self._set(
                dial, numbers.ratio(text) if is_ratio else numbers.probability(text, percent_field=True)
            )

        dial, is_ratio = self.dial, self.dial is Dial.RATIO
        example = "Such as 10, 1/3 or inf." if is_ratio else "Such as 25%, 0.25, 1 in 4 or the odds 1:3."
        Form.single("Set a value", Field(self.sliders[dial], example, start), change).open(self.arcade)

    def action_shrink(self) -> None:
        self.is_shrunk = not self.is_shrunk

    def action_step(self, step: int) -> None:
        self.state = self.state.at(self.state.link + step)

    def action_next(self) -> None:
        if self.state.link < len(self.state.chain.findings) - 1:
            self.action_step(1)
        else:
            self.action_add()

    def action_add(self) -> None:
        self.state, self.dial = self.state.with_another(), next(iter(self.sliders))

    def action_strike(self) -> None:
        self.state = self.state.struck_out()

    def draw(self, area: Area) -> None:
        state, air = self.state, 1 if area.height > 30 else 0
        diagram, rest = area.above(5 + max(area.height - 21, 0) // 5)
        shares = state.chain.shares(state.link)
        area_diagram(diagram, shares, self.parts(), self.dial.value, self._drag, shrunk=self.is_shrunk)
        counts = working.caveat(state.chain, state.link) or self.counts_in_words()
        rest.text(0, 0, counts, Ink.STRONG)
        words = rest.part(y=1 + air, height=2)
        if self.is_coaching:
            words.paragraph(self.coach_says(state, state.position), Ink.GOOD)
        else:
            self.draw_commentary(words)
        panel, right = rest.part(y=4 + 2 * air).beside(min(42 + (area.width - 78) // 3, 70))
        for row, dial in enumerate(self.sliders):
            self._draw_slider(panel.row(row * (1 + air)), dial)
        self._draw_chain(
            panel.part(y=len(self.sliders) * (1 + air) + (1 if panel.height > 11 and not air else 0))
        )
        self.draw_view(right)

    def draw_commentary(self, area: Area) -> None:
        """Two rows: what each counsel says."""
        speeches = _ABOUT_PRINTS if self.state.evidence.name == PRINTS else _ABOUT_ANYTHING
        for side, ((speaker, effect, dial), words) in enumerate(zip(_COUNSEL, speeches)):
            area.spans(0, side, (f"{speaker:<12}", hue(side)), (words, Ink.TEXT), (effect, Ink.DIM))
            area.row(side).on_click(partial(setattr, self, "dial", dial))

    def _draw_slider(self, line: Area, dial: Dial) -> None:
        log_ratio, is_chosen = self.state.evidence.log_ratio, dial is self.dial
        powers = plot.powers_for(log_ratio)
        line.on_click(partial(setattr, self, "dial", dial))
        line.spans(
            0, 0, controls.pointer(is_chosen), (self.sliders[dial], Ink.ACCENT if is_chosen else Ink.TEXT)
        )
        if dial is Dial.RATIO:
            share, shown = 0.5 + log_ratio / math.log(10) / (2 * powers), times(log_ratio)
            ends, track = (
                ("1/1000", "1000") if powers == 3 else ("1e-6", "1e6"),
                line.part(4, 0, line.width - 12),
            )
        else:
            chance = float(self.state.value(dial))
            share, shown = 1 - chance if dial is self.backwards else chance, rate(chance)
            ends, track = ("", ""), line.part(15, 0, line.width - 22)
        controls.slider(track, ends, share, partial(self._slide, dial, powers), focused=is_chosen)
        line.right(0, shown, Ink.STRONG)

    def _draw_chain(self, area: Area) -> None:
        state, chain = self.state, self.state.chain
        area.text(0, 0, working.odds_step(chain, state.link), Ink.STRONG)
        top = self.draw_aside(area) + 1
        links = controls.window(state.link, len(chain.findings), area.height - top)
        for y, link in enumerate(links, top):
            before, after = (belief.chances[0] for belief in chain.beliefs[link : link + 2])
            finding, trend = chain.findings[link], _trend(before, after)
            x = area.spans(0, y, controls.pointer(link == state.link))
            area.text(x, y, f"{finding.name:<9} × {times(finding.log_ratio)}")
            area.right(y, f"{percent(before)} → {percent(after)} {trend}")
            area.row(y).on_click(partial(self.action_step, link - state.link))
        self.draw_art(area.part(y=top + len(links)))

    def _curve(self, area: Area) -> None:
        state, log_ratio = self.state, self.state.evidence.log_ratio
        plot.ratio_chart(
            area, state.chain.beliefs[state.link].log_odds(0), log_ratio, plot.powers_for(log_ratio)
        )

    def counts_view(self, area: Area) -> None:
        """The cases, to count."""
        shares = self.state.chain.shares(self.state.link)
        without = (0, 0) if self.is_shrunk else shares[1::2]
        if self.is_large:
            area, below = area.above(-12)
            cards.method(below)
        y = crowd(area.part(y=1, height=area.height - 2), shares[::2], without, [hue(0), hue(1)], "case")
        area.spans(
            0,
            y + 1,
            (f"● {self.sides[0]}  ", hue(0)),
            (f"○ {self.sides[1]}  ", hue(1)),
            ("· without", Ink.DIM),
        )

    def chain_view(self, area: Area) -> None:
        """The chance after each finding."""
        state, links = self.state, len(self.state.chain.findings)
        chances = [belief.chances[0] for belief in state.chain.beliefs]
        chart = Chart(
            area,
            f"{self.sides[0]}, after each finding",
            Axis.steps(links, area.width, max(links, 4)),
            PERCENT,
        )
        chart.curves([Curve(range(links + 1), chances, hue(0))])
        chart.mark(state.link + 1, chances[state.link + 1], "●", Ink.STRONG, state.evidence.name)

    def _set(self, dial: Dial, value: numbers.Ratio) -> None:
        self.dial = dial
        self.state = self.state.with_value(dial, value)

    def _slide(self, dial: Dial, powers: int, share: float) -> None:
        chance = Fraction(round(100 * (1 - share if dial is self.backwards else share)), 100)
        self._set(dial, controls.ratio_at(share, powers) if dial is Dial.RATIO else chance)

    def _drag(self, letter: str, place: float) -> None:
        dial, prior = Dial(letter), self.state.chain.beliefs[self.state.link].chances[0]
        start, length = {Dial.IF_GUILTY: (0, prior), Dial.IF_INNOCENT: (prior, 1 - prior)}.get(dial, (0, 1))
        if length:
            share = min(max((place - start) / length, 0), 1)
            share = 1 - share if dial is Dial.IF_GUILTY else share
            self.dial = dial
            self.state = self.state.with_boundary(dial, Fraction(round(100 * share), 100))


def _trend(before: float, after: float) -> str:
    if after == before:
        return "="
    return "▲" if after > before else "▼"


def _open(model: CourtModel, seed: str) -> CourtLab:
    return CourtLab(CourtLabState(model.chain, len(model.chain.findings) - 1))


LAB = _open
