"""The diagnostic test's lab: the fingerprint's diagram and sliders, in a patient's words."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.games.court.lab import Dial
from bayes_arcade.core.games.court.screening.lab import RATE_OF, ScreeningLabState
from bayes_arcade.core.games.court.screening.model import ScreeningModel
from bayes_arcade.core.games.court.screening.rates import NEGATIVE, POSITIVE, SIDES, TITLE, people
from bayes_arcade.core.wording import aligned, crowd_for
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.court.lab import CourtLab
from bayes_arcade.tui.games.court.screening.plot import prevalence_chart


class ScreeningLab(CourtLab):
    """Each finding is a result of the same test."""

    topic = "test"
    sides = SIDES
    sliders: ClassVar[dict[Dial, str]] = {dial: f"{dial.value} {name}" for dial, name in RATE_OF.items()}
    backwards = None
    state: ScreeningLabState
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "next", "test"),
        Binding("r", "flip", "+/−"),
        Binding("n", "add_negative", "add a negative", show=False),
        Binding("s", "shrink", "shrink to result", show=False),
    ]

    def __init__(self, model: ScreeningModel, seed: str) -> None:
        super().__init__(ScreeningLabState.of_model(model))
        if model.source:
            self.echo = " ".join([f"Read from {model.source}.", *model.notes])

    def heading(self) -> str:
        return f"{TITLE} · lab"

    def views(self) -> dict[str, Callable[[Area], None]]:
        return {
            "table": self._table,
            "curve": self._by_prevalence,
            "counts": self.counts_view,
            "chain": self.chain_view,
        }

    def parts(self) -> tuple[str, str, str, str]:
        result = self.state.evidence.name
        other = NEGATIVE if result == POSITIVE else POSITIVE
        return f"ill, {other}", f"ill, {result}", f"healthy, {result}", f"healthy, {other}"

    def counts_in_words(self) -> str:
        state = self.state
        ill, _, healthy, _ = state.chain.shares(state.link)
        crowd, who = (
            (crowd_for([ill, healthy]), "people who got this far")
            if state.link
            else (state.rates.crowd, "people")
        )
        sick, well = people(crowd, ill), people(crowd, healthy)
        return (
            f"Of {crowd:,} {who}, {sick + well:,} test {state.evidence.name}, and {sick:,} of those are ill."
        )

    def draw_commentary(self, area: Area) -> None:
        for index, (name, value, meaning) in enumerate(self.state.rates.figures()):
            line = area.part(index // 2 * min(area.width // 2, 50), index % 2)
            line.spans(0, 0, (name, hue(index % 2)), (f" {value:>7} ", Ink.STRONG), (meaning, Ink.DIM))

    def draw_aside(self, area: Area) -> int:
        if len(self.state.results) == 1:
            return area.paragraph("Space tests again, and r makes this result the other one.", Ink.DIM, 1)
        return area.paragraph("Right if each test errs on its own.", Ink.DIM, 1)

    def draw_art(self, area: Area) -> None:
        if area.height > 12:
            self.chain_view(area.part(y=1))

    def action_flip(self) -> None:
        self.state = self.state.flipped()

    def action_add_negative(self) -> None:
        self.state = self.state.with_another(NEGATIVE)

    def _table(self, area: Area) -> None:
        table, rest = area.part(y=1).above(4, gap=1)
        rows = self.state.rates.table()
        if len(aligned(rows)[0]) - 3 > area.width:
            rows = [row[:-1] for row in rows]
        controls.table(table, rows, [hue(0), hue(1), Ink.STRONG], gap=2 if area.width > 44 else 1)
        if rest.height > 11:
            prevalence_chart(rest, self.state.rates)
        else:
            rest.paragraph(
                "Sensitivity and specificity read along the rows; PPV and NPV, down the columns.",
                Ink.DIM,
            )

    def _by_prevalence(self, area: Area) -> None:
        prevalence_chart(area, self.state.rates)


LAB = ScreeningLab
