"""What the labs share: views on tabs, a form for the model, and a history to step through."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bayes_arcade.core.bench import Bench
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inquiry import Inquiry, fits_badly
from bayes_arcade.core.options import MODEL_OPTIONS, Options
from bayes_arcade.core.scenario import Scenario
from bayes_arcade.core.wording import percent, plural
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.form import Field, Form
from bayes_arcade.tui.labs.coaching import PRIZE_ASSUMED, CoachLine, Position, with_prizes
from bayes_arcade.tui.lines import working
from bayes_arcade.tui.page import Key, Page
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.widgets import controls, plots

Typed = Mapping[str, Sequence[str]]
TALLY_REMARK = "A tally has no order, so the curves start from where it leaves the chances."


class Lab(Page):
    footer_rows = 2
    view = 0

    def views(self) -> dict[str, Callable[[Area], None]]:
        raise NotImplementedError

    def view_key(self) -> Key:
        return Key("tab", "view", lambda: self.show_view(self.view + 1))

    def show_view(self, view: int) -> None:
        self.view = view % len(self.views())

    def draw_view(self, area: Area, gap: int = 0) -> None:
        views = self.views()
        controls.tabs(area.row(0), list(views), self.view, self.show_view)
        list(views.values())[self.view](area.part(y=1 + gap))


def model_form(kind: str, texts: Mapping[str, str], apply: Callable[[Options], None]) -> Form:
    """The command line's options, as fields."""
    known = {option.name: option for option in MODEL_OPTIONS[kind]}
    fields = [
        Field(name, f"{known[name].help} (such as {known[name].example})", text)
        for name, text in texts.items()
    ]
    return Form("Edit the model", fields, lambda typed: apply(Options.from_fields(kind, typed)))


class SequenceLab(Lab):
    """A scenario and its observations, one at a time."""

    unit = "observation"
    verb = "draw"
    how_to_type = ""
    talk_rows = 3
    test = 0  # the one that space draws

    def __init__(self, arcade: Arcade, inquiry: Inquiry, seed: str) -> None:
        super().__init__(arcade)
        self.bench = Bench.of(inquiry.scenario, inquiry.events, seed, tally=inquiry.tally)
        self.example = inquiry.example
        if inquiry.source:
            counted = working.counted(inquiry.scenario, self.bench.counts)
            arcade.tell(" ".join([f"Read from {inquiry.source}. {counted}.", *inquiry.notes]))
        self.title = f"{inquiry.scenario.title} · lab"
        self.log_scale = self.revealed = False
        self.coach = CoachLine(arcade)

    @property
    def scenario(self) -> Scenario:
        return self.bench.scenario

    @property
    def shown(self) -> list[int]:
        return self.bench.verdict.leaders(plots.MOST_CURVES)

    def read(self, text: str) -> list[int]:
        """Typed observations."""
        raise NotImplementedError

    def edit(self) -> None:
        raise NotImplementedError

    def remark(self) -> str:
        raise NotImplementedError

    def own_keys(self) -> list[Key]:
        return []

    def status(self) -> str:
        bench = self.bench
        place = (
            plural(bench.step, self.unit)
            if bench.at_end
            else f"{self.unit} {bench.step:,} of {len(bench.trail):,}"
        )
        if tallied := int(bench.trail.tally.sum()):
            place = f"{tallied:,} tallied, then {place}"
        return f"{place} · seed {bench.seed}"

    def commands(self) -> list[Key]:
        return [
            Key("space", self.verb, lambda: self.move_to(self.bench.drawn(self.test))),
            *self.own_keys(),
            Key.pair("b f", "step", self.step),
            self.view_key(),
            Key("t", "type", self.type_in),
            Key("e", "edit", self.edit),
            self.coach.key,
            *[Key("s", "story", self.replay_example)] * bool(self.example),
            Key("l", "log scale", self._toggle_scale),
            Key("enter", "reveal", self._reveal),
            Key("n", "new", lambda: self.move_to(self.bench.afresh())),
            Key.pair("home end", "first, last", self.step, len(self.bench.trail), footer=False),
        ]

    def move_to(self, bench: Bench) -> None:
        self.revealed &= (bench.attempt, bench.truth) == (self.bench.attempt, self.bench.truth)
        self.bench = bench

    def step(self, steps: int) -> None:
        self.bench = self.bench.at(self.bench.step + steps)

    def type_in(self) -> None:
        def add(text: str) -> None:
            if events := self.read(text):
                self.move_to(self.bench.observed(events))

        self.arcade.ask(Form.single(f"Type real {self.unit}s", Field(f"{self.unit}s", self.how_to_type), add))

    def replay_example(self) -> None:
        self.move_to(self.bench.replaying(self.read(self.example)))

    def remodel(self, scenario: Scenario) -> None:
        size = len(scenario.hypotheses) * scenario.first_events[-1]
        if size > self.arcade.visit.largest_model:
            raise InputError(
                f"That is too large here: dice × faces may be at most {self.arcade.visit.largest_model:,}."
            )
        self.move_to(self.bench.remodelled(scenario, self.bench.trail.events).at(self.bench.step))

    def priced(self, bench: Bench) -> tuple[Scenario, str]:
        """The scenario with stakes, and what had to be assumed to give it some."""
        return (bench.scenario, "") if bench.scenario.calls else (with_prizes(bench.scenario), PRIZE_ASSUMED)

    def _position(self, bench: Bench) -> Position:
        return Position(*self.priced(bench), bench.counts)

    def working(self) -> str:
        bench = self.bench
        leader = bench.verdict.leader
        return (
            f"{working.counted(self.scenario, bench.counts)}. So {bench.verdict.names[leader]} leads with "
            f"{percent(bench.verdict.chances[leader])}; the table view has the arithmetic."
        )

    def draw(self, area: Area) -> None:
        main, talk = area.above(
            -(self.talk_rows + (area.height > 30) + self.coach.is_on + self.revealed), gap=area.height > 30
        )
        self.draw_view(main, gap=area.height > 30)
        y = 0
        if self.revealed:
            y = talk.paragraph(
                f"The hidden truth: {self.scenario.hypotheses[self.bench.truth]}. Press n for a new one.",
                Ink.ACCENT,
            )
        if self.coach.is_on:
            y = talk.paragraph(self.coach.says(self.bench, self._position), Ink.GOOD, y)
        if fits_badly(self.scenario, self.bench.counts):
            y = talk.paragraph(working.BAD_FIT, Ink.BAD, y)
        is_tally = self.bench.trail.tally.any() and not self.bench.step
        talk.paragraph(TALLY_REMARK if is_tally else self.remark(), Ink.TEXT, y)

    def split(self, area: Area, least: int) -> Area:
        """Draw the live curve in the spare room, and return the panel beside it."""
        panel, right = area.beside(min(least + max(area.width - 78, 0) // 3, max(least, 58)))
        plots.trail_chart(right, self.bench.trail, self.bench.step, self.shown, self.unit, log=self.log_scale)
        return panel

    def draw_bars(self, area: Area) -> int:
        """With the Bayes table below, where there is room. Returns the rows used."""
        verdict = self.bench.verdict
        hidden = len(verdict.names) > min(area.height, plots.MOST_CURVES)
        shown = verdict.leaders(max(min(area.height - hidden, plots.MOST_CURVES), 1))
        width = controls.name_width([verdict.names[index] for index in shown], area.width // 2 - 2)
        pitch = controls.spacing(len(shown), area.height - len(shown) - 4)
        for row, index in enumerate(shown):
            controls.chance_row(
                area.row(row * pitch), verdict.names[index], width, verdict.chances[index], hue(index)
            )
        used = len(shown) * pitch + hidden
        if hidden:
            area.text(0, used - 1, f"the leaders of {len(verdict.names):,}", Ink.DIM)
        if area.width >= 50 and area.height - used >= len(shown) + 3:
            used += 1 + self.draw_table(area.part(y=used + 1))
        return used

    def draw_table(self, area: Area) -> int:
        scenario, counts = self.scenario, self.bench.counts
        shown = scenario.belief(counts).leaders(max(area.height - 2, 1))
        inks = [*(hue(scenario.answer_of(index)) for index in shown), Ink.DIM]
        return controls.table(
            area, working.bayes_table(scenario, counts, shown), inks, gap=1 + (area.width > 56)
        )

    def table_view(self, area: Area) -> None:
        panel = self.split(area, 50)
        y = self.draw_table(panel.part(height=panel.height - 3))
        panel.paragraph(
            "Multiply each prior by the chance that it gives these observations, then divide by the total.",
            Ink.DIM,
            y + 1,
        )

    def _toggle_scale(self) -> None:
        self.log_scale = not self.log_scale

    def _reveal(self) -> None:
        self.revealed = not self.revealed


class OptionsLab(SequenceLab):
    """A lab whose model comes from the command line's options, and can be edited as them."""

    kind = ""
    fields: tuple[str, ...] = ()
    usual_cost = 0.0

    def __init__(self, arcade: Arcade, inquiry: Inquiry, seed: str, typed: Typed) -> None:
        super().__init__(arcade, inquiry, seed)
        options = Options(self.kind, typed)
        self.texts = {name: " ".join(options.texts(name)) for name in self.fields}

    def build(self, options: Options) -> Scenario:
        raise NotImplementedError

    def edit(self) -> None:
        self.arcade.ask(model_form(self.kind, self.texts, self._apply))

    def priced(self, bench: Bench) -> tuple[Scenario, str]:
        scenario, assumed = super().priced(bench)
        if not assumed:
            return scenario, ""
        tests = tuple(replace(test, cost=self.usual_cost) for test in scenario.tests)
        return replace(scenario, tests=tests), f"{assumed} and a roll costs {self.usual_cost:g}"

    def _apply(self, options: Options) -> None:
        edited, old = self.build(options), self.scenario
        # The form has no field for a game's bounties, so they stay for as long as the dice do.
        keeps_prizes = edited.payoffs and old.payoffs and edited.hypotheses == old.hypotheses
        self.remodel(replace(edited, payoffs=old.payoffs) if keeps_prizes else edited)
        self.texts = {name: " ".join(options.texts(name)) for name in self.fields}
