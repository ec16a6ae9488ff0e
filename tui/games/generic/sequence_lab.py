"""The lab of any game whose observations come one at a time."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games import registry
from bayes_arcade.core.games.generic import working
from bayes_arcade.core.games.generic.lab import ScenarioLabState
from bayes_arcade.core.games.generic.model import ScenarioModel
from bayes_arcade.core.games.generic.prospects import Prospects
from bayes_arcade.core.inference.observations import fits_badly
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.options import Options
from bayes_arcade.core.play import weighing
from bayes_arcade.core.play.scales import MOST_PANS, of_belief
from bayes_arcade.core.wording import percent, plural
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import beam, controls, plots
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.generic import prospects
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.form import Field, Form
from bayes_arcade.tui.screens.lab import Lab

TALLY_REMARK = "A tally has no order, so the curves start from where it leaves the chances."


class SequenceLab(Lab):
    """A scenario and its history, to step through and add to."""

    unit: ClassVar[str] = "observation"
    verb: ClassVar[str] = "draw"
    right_pan: ClassVar[int] = 0
    talk_rows: ClassVar[int] = 3
    usual_cost: ClassVar[float | None] = None  # for the coach, where no stakes are set
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "draw", "draw"),
        Binding("tab", "next_view", "view"),
        Binding("t", "type", "type"),
        Binding("e", "edit", "edit"),
        Binding("c", "coach", "coach"),
        Binding("s", "story", "story"),
        *pair("b f", "step", "step", show=False),
        Binding("l", "log_scale", "log scale", show=False),
        Binding("enter", "reveal", "reveal", show=False),
        Binding("n", "new", "new", show=False),
        *pair("home end", "jump", "first, last", show=False),
    ]

    def __init__(self, model: ScenarioModel, seed: str) -> None:
        super().__init__()
        self.model, self.example = model, model.example
        self.state = ScenarioLabState.of(model.scenario, model.events, seed, tally=model.tally)
        if self.example and not model.counts.any():  # chance must not contradict the story
            self.state = self.state.replaying(model.read_events(self.example))
        self.test = 0  # the one that space draws
        self.is_log_scale = self.is_revealed = False
        if model.source:
            counted = working.counted(model.scenario, model.counts)
            self.echo = " ".join([f"Read from {model.source}. {counted}.", *model.notes])

    @property
    def scenario(self) -> Scenario:
        """As it now stands, after any edits."""
        return self.state.scenario

    @property
    def shown(self) -> list[int]:
        """The answers that get a curve."""
        return self.state.verdict.leaders(plots.MOST_CURVES)

    def how_to_type(self) -> str:
        """The help under the field for real observations."""
        raise NotImplementedError

    def remark(self) -> str:
        """What is said under the view."""
        raise NotImplementedError

    def read(self, text: str) -> list[int]:
        """Typed observations, for the scenario as it now stands."""
        return replace(self.model, scenario=self.scenario).read_events(text)

    def heading(self) -> str:
        return f"{self.scenario.title} · lab"

    def status(self) -> str:
        state = self.state
        place = f"{self.unit} {state.step:,} of {len(state.history):,}"
        if state.at_end:
            place = plural(state.step, self.unit)
        if tallied := int(state.history.tally.sum()):
            place = f"{tallied:,} tallied, then {place}"
        return f"{place} · seed {state.seed}"

    def labels(self) -> Mapping[str, str]:
        return {"draw": self.verb, "story": "story" if self.example else ""}

    def working(self) -> str:
        state = self.state
        leader = state.verdict.leader
        return (
            f"{working.counted(self.scenario, state.counts)}. So {state.verdict.names[leader]} leads with "
            f"{percent(state.verdict.chances[leader])}; the table view has the arithmetic."
        )

    def move_to(self, state: ScenarioLabState) -> None:
        """A new hidden truth starts hidden."""
        self.is_revealed &= (state.attempt, state.truth) == (self.state.attempt, self.state.truth)
        self.state = state

    def remodel(self, scenario: Scenario) -> None:
        """Keep the observations, and change the scenario under them."""
        most = self.arcade.visit.limits.largest_model
        if len(scenario.hypotheses) * scenario.first_events[-1] > most:
            raise InputError(f"That is too large here: dice × faces may be at most {most:,}.")
        self.move_to(self.state.remodelled(scenario, self.state.history.events).at(self.state.step))

    def action_draw(self) -> None:
        self.move_to(self.state.drawn(self.test))

    def action_step(self, steps: int) -> None:
        self.state = self.state.at(self.state.step + steps)

    def action_jump(self, direction: int) -> None:
        self.action_step(direction * len(self.state.history))

    def action_type(self, start: str = "") -> None:
        def add(text: str) -> None:
            if events := self.read(text):
                self.move_to(self.state.observed(events))

        field = Field(f"{self.unit}s", self.how_to_type(), start)
        Form.single(f"Type real {self.unit}s", field, add).open(self.arcade)

    def action_story(self) -> None:
        self.move_to(self.state.replaying(self.read(self.example)))

    def action_log_scale(self) -> None:
        self.is_log_scale = not self.is_log_scale

    def action_reveal(self) -> None:
        self.is_revealed = not self.is_revealed

    def action_new(self) -> None:
        self.move_to(self.state.afresh())

    def draw(self, area: Area) -> None:
        state, air = self.state, 1 if area.height > 30 else 0
        notes = []
        if self.is_revealed:
            notes.append(
                (
                    f"The hidden truth: {self.scenario.hypotheses[state.truth]}. Press n for a new one.",
                    Ink.ACCENT,
                )
            )
        if self.is_coaching:
            notes.append((self.coach_says(state, partial(state.position, self.usual_cost)), Ink.GOOD))
        note_rows = sum(min(len(wrapped(text, area.width)), 4) for text, _ in notes)
        main, talk = area.above(-(self.talk_rows + air + note_rows), gap=air)
        if self.is_large:
            main, below = main.above(-min(main.height * 2 // 5, 16))
            self._draw_instruments(below)
        self.draw_view(main, gap=air)
        if fits_badly(self.scenario, state.counts):
            notes.append((working.BAD_FIT, Ink.BAD))
        is_tally = state.history.tally.any() and not state.step
        y = 0
        for text, ink in [*notes, (TALLY_REMARK if is_tally else self.remark(), Ink.TEXT)]:
            y = talk.paragraph(text, ink, y)

    def split(self, area: Area, least: int) -> Area:
        """Draw the live curve in the spare room, and return the panel beside it."""
        panel, right = area.beside(min(least + max(area.width - 78, 0) // 3, max(least, 58)))
        plots.history_chart(
            right, self.state.history, self.state.step, self.shown, self.unit, log=self.is_log_scale
        )
        return panel

    def draw_bars(self, area: Area) -> int:
        """With the Bayes table below, where there is room. Returns the rows used."""
        verdict = self.state.verdict
        hidden = 1 if len(verdict.names) > min(area.height, plots.MOST_CURVES) else 0
        shown = verdict.leaders(max(min(area.height - hidden, plots.MOST_CURVES), 1))
        width = controls.name_width([verdict.names[index] for index in shown], area.width // 2 - 2)
        pitch = controls.spacing(len(shown), area.height - (0 if self.is_large else len(shown) + 4))
        for row, index in enumerate(shown):
            controls.chance_row(
                area.row(row * pitch), verdict.names[index], width, verdict.chances[index], hue(index)
            )
        used = len(shown) * pitch + hidden
        if hidden:
            area.text(0, used - 1, f"the leaders of {len(verdict.names):,}", Ink.DIM)
        if not self.is_large and area.width >= 50 and area.height - used >= len(shown) + 3:
            used += 1 + self.draw_table(area.part(y=used + 1))
        return used

    def draw_table(self, area: Area) -> int:
        """Prior times likelihood. Returns the rows used."""
        scenario, counts = self.scenario, self.state.counts
        shown = working.table_rows(scenario, counts).leaders(max(area.height - 2, 1))
        inks = [*(hue(index if scenario.network else scenario.answer_of(index)) for index in shown), Ink.DIM]
        return controls.table(
            area, working.bayes_table(scenario, counts, shown), inks, gap=2 if area.width > 56 else 1
        )

    def _draw_instruments(self, area: Area) -> None:
        table, rest = area.beside(min(area.width // 2, 66), gap=1)
        self.draw_table(controls.framed(table, "the working"))
        verdict, inside = self.state.verdict, controls.framed(rest, "the scales: one chip doubles the odds")
        if not 1 < len(verdict.names) <= MOST_PANS:
            cards.chip_table(inside)
            return
        scales = of_belief(verdict.names, verdict.logs)
        picture, words = inside.above(-1)
        words.middle(0, weighing.reading(scales), Ink.STRONG)
        if len(scales.pans) > 2:
            beam.towers(picture, scales)
            return
        top, ruler = picture.above(-3)
        beam.beam(top.part(y=max(top.height - 7, 0)), scales, self.right_pan)
        beam.names(ruler.row(0), scales, self.right_pan)
        beam.ruler(ruler.part(y=1), scales, self.right_pan, [beam.Marker(scales.lead, "●", Ink.STRONG)])

    def next_view(self, area: Area) -> None:
        """What each test would say, and what that is worth. The curve has any room that is left."""
        state, ahead = self.state, Prospects(self.scenario, self.state.counts, self.model.mass)
        left, right = area.part(y=1 if area.height > 15 else 0).beside(min(area.width * 9 // 20, 58), gap=3)
        prospects.draw_outcomes(left, ahead)
        if (rest := right.part(y=prospects.draw_stakes(right, ahead))).height > 8:
            plots.history_chart(rest, state.history, state.step, self.shown, self.unit, log=self.is_log_scale)

    def table_view(self, area: Area) -> None:
        """That table, with a word on how to read it."""
        panel = self.split(area, 50)
        y = self.draw_table(panel.part(height=panel.height - 3))
        panel.paragraph(
            "Multiply each prior by the chance that it gives these observations, then divide by the total.",
            Ink.DIM,
            y + 1,
        )


class OptionsLab(SequenceLab):
    """A lab whose model comes from the command line's options, and can be edited as them."""

    fields: ClassVar[tuple[str, ...]] = ()

    def __init__(self, model: ScenarioModel, seed: str) -> None:
        super().__init__(model, seed)
        self.options = model.options

    @property
    def texts(self) -> dict[str, str]:
        """Each field's text."""
        return {name: " ".join(self.options.texts(name)) for name in self.fields}

    def check(self, edited: ScenarioModel) -> None:
        """Raise InputError if the observations so far cannot be written in an edited model."""

    def action_edit(self) -> None:
        Form.of_options(self.options, self.texts, self._apply).open(self.arcade)

    def _apply(self, options: Options) -> None:
        model = registry.read_model(options, self.state.seed)
        assert isinstance(model, ScenarioModel)
        self.check(model)
        edited, old = model.scenario, self.scenario
        # The form has no field for a game's bounties, so they stay for as long as the dice do.
        keeps_prizes = edited.payoffs and old.payoffs and edited.hypotheses == old.hypotheses
        self.remodel(replace(edited, payoffs=old.payoffs) if keeps_prizes else edited)
        self.options = options
