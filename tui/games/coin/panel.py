"""The assay office."""

from collections.abc import Sequence

from bayes_arcade.core.games.coin.mints import BATCH, FAIR
from bayes_arcade.core.games.coin.settings import Props
from bayes_arcade.core.games.coin.terms import Terms
from bayes_arcade.core.inference.rate.density import Tosses
from bayes_arcade.core.inference.rate.posterior import posterior
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import listed, plural, points, rate
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.drawing.pictures import picture, zoom_for
from bayes_arcade.tui.games.coin import art, plot
from bayes_arcade.tui.games.generic.charts import Perfect
from bayes_arcade.tui.games.generic.panel import Cursor, Panel, answer_rows

_SOUNDS = (
    "It rings true, which proves nothing.",
    "The assayer bites it, to no avail.",
    "",
    "It rolls under the desk.",
    "",
)


class CoinPanel(Panel):
    """The coin, the mints and their curves."""

    art_rows = art.HEIGHT
    width = 34
    unit = "batch"
    buy = f"toss {BATCH}"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        zoom = zoom_for(area, art.HEIGHT)
        face = art.coin(view.truth.upper() if view.truth else "?", edge_on=bool(cursor.frame % 2))
        picture(area, (0, 0), face, Ink.ACCENT, zoom)
        if view.seen and not cursor.frame:
            heads, tosses = view.seen[-1][1], _tosses(view.seen)
            area.spans(
                13 * zoom,
                zoom,
                (f"last {BATCH}: ", Ink.DIM),
                ("H " * heads, Ink.STRONG),
                ("t " * (BATCH - heads), Ink.DIM),
            )
            area.text(13 * zoom, zoom + 2, f"{plural(tosses.heads, 'head')} in {tosses.total}")

    def menu(self, area: Area, view: View, cursor: Cursor) -> None:
        if view.calls:
            notes = [f"pays {points(max(pays))}" for pays in view.calls.values()]
            answer_rows(area, view, cursor.call, cursor.choose_call, notes)
            return
        has_records = bool(_props(view).records)
        area.right(0, f"{'usual range' if has_records else 'counts as'}  fair", Ink.DIM)
        for index, mint in enumerate(_props(view).mints):
            usually = "{:.0%}-{:.0%}".format(*mint.usual_range)
            counts_as = f"{plural(mint.beta[0], 'head')} in {sum(mint.beta)}"
            fair = posterior(mint.prior, Tosses()).chance_within(*FAIR)
            area.text(0, index + 1, mint.name, hue(index))
            area.right(
                index + 1,
                f"{usually if has_records else counts_as}{fair:>6.0%}",
            )
        if records := _props(view).records:
            area.paragraph(f"▲ records: {' '.join(f'{100 * p:.0f}' for p in sorted(records))}", y=5)

    def menu_rows(self, view: View) -> int:
        return 6

    def arrows(self, view: View) -> tuple[str, str]:
        return "", "stamp"

    def point(self, view: View, cursor: Cursor, *, across: int = 0, down: int = 0) -> None:
        cursor.call = int(down < 0) if cursor.call is None else 1 - cursor.call

    def leads_with_chart(self, view: View) -> bool:
        return True

    def how_to_call(self, view: View) -> str:
        return "Choose a stamp with ↑ or ↓, then press enter."

    def chart(self, area: Area, view: View, cursor: Cursor) -> None:
        """A mint's curve takes in the tosses only once its question has been answered."""
        mints = [mint.prior for mint in _props(view).mints]
        updated = 0 if _props(view).records else len(view.marks)
        if view.calls or view.truth:
            updated = len(mints)
        curves = [
            posterior(prior, _tosses(view.seen) if index < updated else Tosses())
            for index, prior in enumerate(mints)
        ]
        chart = plot.density_chart(
            area, [(curve, hue(index)) for index, curve in enumerate(curves)], Terms(), zoom=False
        )
        for index, curve in enumerate(curves if len(curves) > 1 else ()):
            plot.label_peak(
                chart, curve, f"{curve.prior.name} now" if index < updated else curve.prior.name, hue(index)
            )
        for p in _props(view).records or ():
            chart.mark_floor(p, "▲", Ink.STRONG)

    def review_chart(self, area: Area, view: View, perfect: Perfect) -> None:
        if view.calls:
            super().review_chart(area, view, perfect)
        else:
            self.chart(area, view, Cursor())

    def heard(self, view: View) -> str:
        tosses = _tosses(view.seen)
        so_far = f", so {tosses.heads} in {tosses.total} so far" if len(view.seen) > 1 else ""
        sound = _SOUNDS[len(view.seen) % len(_SOUNDS)]
        return f"{plural(view.seen[-1][1], 'head')} in {BATCH}{so_far}. {sound}".strip()

    def truth(self, view: View) -> str:
        return f"It was {view.truth}: {view.detail}."

    def facts(self, view: View) -> list[str]:
        facts = []
        for mint in _props(view).mints:
            curve, (low, high) = posterior(mint.prior, Tosses()), mint.usual_range
            facts.append(
                f"Of 100 {mint.name} coins, {100 * curve.chance_within(*FAIR):.0f} "
                f"are fair, and 90 land heads {low:.0%} to {high:.0%} of the time. "
                f"That counts as {plural(mint.beta[0], 'head')} in {sum(mint.beta)} tosses."
            )
        if records := _props(view).records:
            facts.append(f"The records: {listed(rate(p) for p in sorted(records))} heads.")
        return facts


def _tosses(seen: Sequence[tuple[int, int]]) -> Tosses:
    heads = sum(outcome for _, outcome in seen)
    return Tosses(heads, BATCH * len(seen) - heads)


def _props(view: View) -> Props:
    return read_props(view.props, Props)


PANEL = CoinPanel()
