"""The fingerprint lab: two sliders, three boundaries, and a chain of evidence."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.scenario import Scenario, Test
from bayes_arcade.core.trial import SIDES, Evidence, Trial
from bayes_arcade.core.wording import percent, rate, times
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.form import Field, Form
from bayes_arcade.tui.labs.base import Lab
from bayes_arcade.tui.labs.coaching import PRIZE_ASSUMED, CoachLine, Position, with_prizes
from bayes_arcade.tui.lines import working
from bayes_arcade.tui.page import Key, window
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.widgets import art, controls, plots
from bayes_arcade.tui.widgets.area_diagram import area_diagram
from bayes_arcade.tui.widgets.chart import PERCENT, Axis, Chart, Curve
from bayes_arcade.tui.widgets.crowd import crowd

USUAL_COST = 5
SLIDERS = {"L": "L", "C": "C prior", "A": "A if guilty", "B": "B if innocent"}


class CourtLab(Lab):
    title = "The fingerprint · lab"
    topic = "court"

    def __init__(self, arcade: Arcade, trial: Trial) -> None:
        super().__init__(arcade)
        self.trial, self.link = trial, len(trial.chain) - 1
        self.focus = "L"
        self.shrunk = False
        self.coach = CoachLine(arcade)

    @property
    def evidence(self) -> Evidence:
        return self.trial.chain[self.link]

    def status(self) -> str:
        return (
            f"{rate(self.trial.beliefs[0].chances[0])} → {percent(self.trial.beliefs[-1].chances[0])} guilty"
        )

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {"curve": self._curve, "counts": self._counts, "chain": self._chain_curve}

    def commands(self) -> list[Key]:
        several = len(self.trial.chain) > 1
        return [
            Key.pair("left right", "move", self._nudge),
            Key.pair("up down", "choose", self._shift_focus),
            Key("enter", "type", self._type_in),
            Key("t e", "type", self._type_in, self._type_in, footer=False),
            Key("s", "whole world" if self.shrunk else "shrink to evidence", self._toggle_shrunk),
            self.view_key(),
            Key("space", "more evidence", self._next),
            self.coach.key,
            Key("n", "add evidence", self._add, footer=False),
            Key.pair("b f", "step", lambda step: self._choose_link(self.link + step), footer=several),
            Key("x", "strike out", self._strike, footer=several),
        ]

    def typed(self, text: str) -> None:
        if text[:1].isdigit() or text[:1] in ".-":
            self._type_in()
            self.arcade.paste(text)

    def working(self) -> str:
        evidence = self.evidence
        return (
            f"L = {rate(float(evidence.if_guilty))} ÷ "
            f"{rate(float(evidence.if_innocent))} = {times(evidence.log_ratio)}, so "
            f"{working.trial_odds(self.trial, self.link)}. {working.trial_counts(self.trial, self.link)}"
        )

    def draw(self, area: Area) -> None:
        roomy = area.height > 30
        diagram, rest = area.above(5 + (area.height - 21) // 5 if area.height > 21 else 5)
        area_diagram(
            diagram,
            self.trial.shares(self.link),
            self.evidence.name,
            self.focus,
            self._drag,
            shrunk=self.shrunk,
        )
        rest.text(
            0,
            0,
            working.trial_caveat(self.trial, self.link) or working.trial_counts(self.trial, self.link),
            Ink.STRONG,
        )
        words = rest.part(y=1 + roomy, height=2)
        if self.coach.is_on:
            words.paragraph(self.coach.says((self.trial, self.link), _before_the_finding), Ink.GOOD)
        else:
            self._draw_arguments(words)
        panel, right = rest.part(y=4 + 2 * roomy).beside(min(42 + (area.width - 78) // 3, 70))
        self._draw_panel(panel, 1 + roomy)
        self.draw_view(right)

    def _draw_arguments(self, area: Area) -> None:
        prints = self.evidence.name == "prints"
        arguments = (
            (
                "Prosecution",
                "“His prints lay on top of all the others.”"
                if prints
                else "“Just what a robber would leave.”",
                "A",
            ),
            (
                "Defence",
                "“He is a customer, and was there earlier.”" if prints else "“It could happen to anyone.”",
                "B",
            ),
        )
        for side, (speaker, words, letter) in enumerate(arguments):
            effect = " A left: more guilty" if letter == "A" else " B right: less guilty"
            area.spans(0, side, (f"{speaker:<12}", hue(side)), (words, Ink.TEXT), (effect, Ink.DIM))
            area.row(side).on_click(partial(self._set_focus, letter))

    def _draw_panel(self, area: Area, pitch: int) -> None:
        trial, evidence = self.trial, self.evidence
        powers = plots.powers_for(evidence.log_ratio)
        for row, (letter, label) in enumerate(SLIDERS.items()):
            line, focused = area.row(row * pitch), letter == self.focus
            line.on_click(partial(self._set_focus, letter))
            line.spans(0, 0, controls.pointer(focused), (label, Ink.ACCENT if focused else Ink.TEXT))
            if letter == "L":
                share, shown = (
                    0.5 + evidence.log_ratio / math.log(10) / (2 * powers),
                    times(evidence.log_ratio),
                )
                ends, track = (
                    ((f"1/{10**powers}", f"{10**powers}") if powers == 3 else ("1e-6", "1e6")),
                    line.part(4, 0, line.width - 12),
                )
            else:
                share = float(self._value(letter))
                shown, ends, track = rate(share), ("", ""), line.part(15, 0, line.width - 22)
                share = 1 - share if letter == "A" else share
            controls.slider(track, ends, share, partial(self._slide, letter, powers), focused=focused)
            line.right(0, shown, Ink.STRONG)
        y = 4 * pitch + (area.height > 11 and pitch == 1)
        area.text(0, y, working.trial_odds(trial, self.link), Ink.STRONG)
        y = area.paragraph(f"Forensic scale: {evidence.strength}", Ink.DIM, y + 1) + 1
        rows = window(self.link, len(trial.chain), area.height - y)
        for y, link in enumerate(rows, y):  # noqa: B020
            before, after = (belief.chances[0] for belief in trial.beliefs[link : link + 2])
            one = trial.chain[link]
            area.spans(
                0,
                y,
                controls.pointer(link == self.link),
                (f"{one.name:<9} × {times(one.log_ratio)}", Ink.TEXT),
            )
            area.right(
                y,
                (
                    f"{percent(before)} → {percent(after)} "
                    f"{'▲' if after > before else '▼' if after < before else '='}"
                ),
            )
            area.row(y).on_click(partial(self._choose_link, link))
        if area.height - y > art.HEIGHT + 2:
            art.courtroom(
                area.part(y=area.height - art.HEIGHT - 1), "hurt" if evidence.ratio > 1 else "helped"
            )

    def _curve(self, area: Area) -> None:
        log_ratio = self.evidence.log_ratio
        plots.ratio_chart(
            area, self.trial.beliefs[self.link].log_odds(0), log_ratio, plots.powers_for(log_ratio)
        )

    def _counts(self, area: Area) -> None:
        shares = self.trial.shares(self.link)
        y = crowd(
            area.part(y=1, height=area.height - 2),
            shares[::2],
            (0, 0) if self.shrunk else shares[1::2],
            [hue(0), hue(1)],
            "case",
        )
        area.spans(0, y + 1, ("● guilty  ", hue(0)), ("○ innocent  ", hue(1)), ("· without", Ink.DIM))

    def _chain_curve(self, area: Area) -> None:
        chances = [belief.chances[0] for belief in self.trial.beliefs]
        links = len(self.trial.chain)
        chart = Chart(area, "guilt after each finding", Axis.steps(links, area.width, max(links, 4)), PERCENT)
        chart.curves([Curve(range(links + 1), chances, hue(0))])
        chart.mark(self.link + 1, chances[self.link + 1], "●", Ink.STRONG, self.evidence.name)

    def _value(self, letter: str) -> Fraction:
        if letter == "C":
            return (
                Fraction(self.trial.beliefs[self.link].chances[0]).limit_denominator(10**12)
                if self.link
                else self.trial.prior
            )
        return self.evidence.if_guilty if letter == "A" else self.evidence.if_innocent

    def _set(self, letter: str, value: numbers.Ratio) -> None:
        self.focus = letter
        if letter == "C":
            self.trial = self.trial.with_prior_of(self.link, Fraction(value))
        elif letter == "L":
            self.trial = self.trial.with_evidence(self.link, self.evidence.with_ratio(value))
        else:
            chance = Fraction(value)
            changed = (
                replace(self.evidence, if_guilty=chance)
                if letter == "A"
                else replace(self.evidence, if_innocent=chance)
            )
            self.trial = self.trial.with_evidence(self.link, changed)

    def _nudge(self, steps: int) -> None:
        if self.focus == "L":
            self._set("L", controls.next_stop(controls.RATIOS, self.evidence.ratio, steps))
        else:
            # Boundary A moves left as its chance grows, and its slider and arrows follow the boundary.
            steps = -steps if self.focus == "A" else steps
            self._set(self.focus, controls.next_stop(controls.CHANCES, self._value(self.focus), steps))

    def _slide(self, letter: str, powers: int, share: float) -> None:
        chance = Fraction(round(100 * (1 - share if letter == "A" else share)), 100)
        self._set(letter, controls.ratio_at(share, powers) if letter == "L" else chance)

    def _drag(self, letter: str, place: float) -> None:
        prior = float(self._value("C"))
        start, length = {"A": (0, prior), "B": (prior, 1 - prior), "C": (0, 1)}[letter]
        if length:
            self._slide(letter, 0, min(max((place - start) / length, 0), 1))

    def _type_in(self) -> None:
        letter = self.focus
        parse = numbers.ratio if letter == "L" else partial(numbers.probability, percent_field=True)
        field = Field(
            SLIDERS[letter],
            "Such as 10, 1/3 or inf." if letter == "L" else "Such as 25%, 0.25, 1 in 4 or the odds 1:3.",
        )
        self.arcade.ask(
            Form.single(
                f"Set a value for the {self.evidence.name}",
                field,
                lambda text: self._set(letter, parse(text)),
            )
        )

    def _shift_focus(self, step: int) -> None:
        letters = list(SLIDERS)
        self.focus = letters[(letters.index(self.focus) + step) % len(letters)]

    def _set_focus(self, letter: str) -> None:
        self.focus = letter

    def _toggle_shrunk(self) -> None:
        self.shrunk = not self.shrunk

    def _choose_link(self, link: int) -> None:
        self.link = min(max(link, 0), len(self.trial.chain) - 1)

    def _next(self) -> None:
        if self.link < len(self.trial.chain) - 1:
            self.link += 1
        else:
            self._add()

    def _add(self) -> None:
        self.trial = self.trial.extended(Fraction(1, 3) if len(self.trial.chain) % 2 else Fraction(2))
        self.link, self.focus = len(self.trial.chain) - 1, "L"

    def _strike(self) -> None:
        if len(self.trial.chain) == 1:
            raise InputError("This is the only evidence. To make it count for nothing, set L to 1.")
        self.trial = self.trial.without(self.link)
        self._choose_link(self.link)


def _before_the_finding(state: tuple[Trial, int]) -> Position:
    trial, link = state
    evidence = trial.chain[link]
    chances = [float(evidence.if_guilty), float(evidence.if_innocent)]
    test = Test.yes_no("look for it", ("found", "not"), chances, USUAL_COST, once=True)
    scenario = with_prizes(Scenario("", SIDES, trial.beliefs[link].logs, (test,)))
    return Position(scenario, f"{PRIZE_ASSUMED} and looking costs {USUAL_COST}")
