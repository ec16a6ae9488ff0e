"""The assay office."""

from collections.abc import Sequence
from typing import Any

from bayes_arcade.core.bias.density import Prior, Tosses
from bayes_arcade.core.bias.posterior import posterior
from bayes_arcade.core.bias.study import FAIR
from bayes_arcade.core.games.coin import BATCH
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import listed, plural, rate
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.page import Page
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.stages.base import Cursor, Stage, answer_rows
from bayes_arcade.tui.stages.charts import Perfect
from bayes_arcade.tui.widgets import art, plots

_SOUNDS = (
    "It rings true, which proves nothing.",
    "The assayer bites it, to no avail.",
    "",
    "It rolls under the desk.",
    "",
)


class CoinStage(Stage):
    art_rows = art.HEIGHT
    panel_width = 34
    unit = "batch"
    buy = f"toss {BATCH}"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        area.block(
            0,
            0,
            art.coin(view.truth.upper() if view.truth else "?", edge_on=bool(cursor.frame % 2)),
            Ink.ACCENT,
        )
        if view.seen and not cursor.frame:
            heads, tosses = view.seen[-1][1], _tosses(view.seen)
            area.spans(13, 1, ("H " * heads, Ink.STRONG), ("t " * (BATCH - heads), Ink.DIM))
            area.text(13, 3, f"{plural(tosses.heads, 'head')} in {tosses.total}")

    def menu(self, area: Area, view: View, cursor: Cursor) -> None:
        if view.calls:
            answer_rows(area, view, cursor.call, cursor.choose_call)
            return
        area.right(0, "typically  fair", Ink.DIM)
        for index, prior in enumerate(_mints(view.props)):
            curve = posterior(prior, Tosses())
            area.text(0, index + 1, prior.name, hue(index))
            area.right(index + 1, f"{curve.mean:.0%} heads{curve.chance_within(*FAIR):>6.0%}")
        if "records" in view.props:
            area.paragraph(
                f"▲ records: {' '.join(f'{100 * p:.0f}' for p in sorted(view.props['records']))}", y=5
            )

    def chart(self, area: Area, view: View, cursor: Cursor) -> None:
        """A mint's curve takes in the tosses only once its question has been answered."""
        mints = _mints(view.props)
        updated = (
            len(mints) if view.calls or view.truth else 0 if "records" in view.props else len(view.marks)
        )
        curves = [
            posterior(prior, _tosses(view.seen) if index < updated else Tosses())
            for index, prior in enumerate(mints)
        ]
        chart = plots.density_chart(
            area, [(curve, hue(index)) for index, curve in enumerate(curves)], FAIR, zoom=False
        )
        for index, curve in enumerate(curves if len(curves) > 1 else ()):
            plots.label_peak(chart, curve, curve.prior.name + " now" * (index < updated), hue(index))
        for p in view.props.get("records", ()):
            chart.mark_floor(p, "▲", Ink.STRONG)

    def review_chart(self, area: Area, view: View, perfect: Perfect) -> None:
        if view.calls:
            super().review_chart(area, view, perfect)
        else:
            self.chart(area, view, Cursor())

    def heard(self, view: View) -> str:
        tosses = _tosses(view.seen)
        so_far = f", so {tosses.heads} in {tosses.total} so far" * (len(view.seen) > 1)
        sound = _SOUNDS[len(view.seen) % len(_SOUNDS)]
        return f"{plural(view.seen[-1][1], 'head')} in {BATCH}{so_far}. {sound}".strip()

    def truth(self, view: View) -> str:
        return f"It was {view.truth}: {view.detail}."

    def facts(self, view: View) -> list[str]:
        facts = []
        for prior in _mints(view.props):
            curve = posterior(prior, Tosses())
            low, high = curve.intervals(0.9)[0]
            facts.append(
                f"Of 100 {prior.name} coins, {100 * curve.chance_within(*FAIR):.0f} "
                f"are fair, and 90 land heads {low:.0%} to {high:.0%} of the time."
            )
        if "records" in view.props:
            facts.append(f"The records: {listed(rate(p) for p in sorted(view.props['records']))} heads.")
        return facts

    def lab(self, arcade: Arcade, case: Case, events: Sequence[int]) -> Page:
        from bayes_arcade.tui.labs.opening import shipped_lab

        priors = [f"beta:{prior.a:g},{prior.b:g}" for prior in _mints(case.props)]
        return shipped_lab(
            arcade,
            "coin",
            {"heads": [str(sum(events))], "tosses": [str(BATCH * len(events))], "prior": priors},
        )


def _mints(props: dict[str, Any]) -> list[Prior]:
    return [Prior(mint["name"], *mint["beta"]) for mint in props["mints"]]


def _tosses(seen: Sequence[tuple[int, int]]) -> Tosses:
    heads = sum(outcome for _, outcome in seen)
    return Tosses(heads, BATCH * len(seen) - heads)


STAGE = CoinStage()
