"""The brunch table."""

from bayes_arcade.core.play.view import View
from bayes_arcade.core.scenario import forecast_pay
from bayes_arcade.core.wording import listed, points
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.stages.base import Cursor, Stage
from bayes_arcade.tui.widgets import art, controls


class BrunchStage(Stage):
    art_rows = art.HEIGHT
    unit = "clue"
    buy = "ask"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        if view.truth:
            bake = view.answers.index(view.truth)
            area.block(0, 0, art.BAKES[bake], hue(bake))
            area.text(17, 2, f"{view.truth.capitalize()}!", hue(bake))
            return
        area.block(0, 0, art.CLOCHE)
        if view.prompt and view.prompt.kind == "forecast":
            area.text(17, 1, "your forecast would pay", Ink.DIM)
            for bake, name in enumerate(view.answers):
                area.right(
                    2 + bake, points(forecast_pay(cursor.answer, not bake), signed=True), Ink.STRONG, 22
                )
                area.text(23, 2 + bake, f"if {name}", hue(bake))
        else:
            area.text(17, 2, "something smells good", Ink.DIM)

    def menu(self, area: Area, view: View, cursor: Cursor) -> None:
        if "base" in view.props:
            _hundred_sundays(area, view, cursor)
        elif "rates" in view.props:
            area.text(0, 0, "her Sundays so far", Ink.DIM)
            for y, (_, bake) in enumerate(view.seen, 1):
                area.spans(0, y, (f"{y}  ", Ink.DIM), (f"{'●○'[bake]} {view.answers[bake]}", hue(bake)))
        else:
            super().menu(area, view, cursor)

    def heard(self, view: View) -> str:
        if "base" in view.props or "rates" in view.props:
            return "The kettle is on, and the lid stays down until you commit."
        return super().heard(view)

    def truth(self, view: View) -> str:
        return f"It was {view.detail or view.truth}."

    def facts(self, view: View) -> list[str]:
        pay = "A forecast pays 100 - 200 × (its distance from what happens)²."
        if "rates" in view.props:
            return [f"Her Sundays so far: {listed(view.answers[bake] for _, bake in view.seen)}.", pay]
        return [pay] if "base" in view.props else [*super().facts(view), pay]


def _hundred_sundays(area: Area, view: View, cursor: Cursor) -> None:
    """The base rate as cells. Counts that the player has made, or is making, are marked on them."""
    sizes = [int(view.props["base"]), 100 - int(view.props["base"])]
    marked = [round(mark.question.exact) for mark in view.marks]
    if view.prompt and view.prompt.kind == "count":
        marked.append(int(cursor.answer))
    groups = []
    for bake, size in enumerate(sizes):
        count = marked[bake] if bake < len(marked) else size if not marked else 0
        groups += [(count, "●○"[bake], hue(bake)), (size - count, "·", hue(bake))]
    y = controls.cells(area, groups)
    x = 0
    for bake, size in enumerate(sizes):
        part = f"{marked[bake]} of " if bake < len(marked) else ""
        x = area.text(x, y, f"{'●○'[bake]} {part}{size} {view.answers[bake]}", hue(bake)) + 3


STAGE = BrunchStage()
