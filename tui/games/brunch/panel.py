"""The brunch table."""

from bayes_arcade.core.games.brunch.settings import Props
from bayes_arcade.core.inference.scenario import forecast_pay
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import listed, points
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.drawing.pictures import picture, zoom_for
from bayes_arcade.tui.games.brunch import art
from bayes_arcade.tui.games.generic.panel import Cursor, Panel


class BrunchPanel(Panel):
    """The covered dish, and a hundred Sundays to count."""

    art_rows = art.HEIGHT
    width = 42
    unit = "clue"
    buy = "ask"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        zoom = zoom_for(area, art.HEIGHT)
        words = area.part(15 * zoom + 2, zoom)
        if view.truth:
            bake = view.answers.index(view.truth)
            picture(area, (0, 0), art.BAKES[bake], hue(bake), zoom)
            words.text(0, 1, f"{view.truth.capitalize()}!", hue(bake))
            return
        picture(area.part(cursor.frame % 2), (0, 0), art.CLOCHE, Ink.TEXT, zoom)
        if (
            view.prompt
            and view.prompt.kind == "forecast"
            and cursor.answer is not None
            and _props(view).is_bet
        ):
            words.text(0, 0, "your forecast would pay", Ink.DIM)
            for bake, name in enumerate(view.answers):
                words.right(
                    1 + bake, points(forecast_pay(cursor.answer, not bake), signed=True), Ink.STRONG, 5
                )
                words.text(6, 1 + bake, f"if {name}", hue(bake))
        else:
            words.text(0, 1, "something smells good", Ink.DIM)

    def menu_rows(self, view: View) -> int:
        return 7

    def menu(self, area: Area, view: View, cursor: Cursor) -> None:
        if base := _props(view).base:
            _hundred_sundays(area, view, cursor, base)
        elif _props(view).rates:
            area.text(0, 0, "her Sundays so far", Ink.DIM)
            for y, (_, bake) in enumerate(view.seen, 1):
                area.spans(0, y, (f"{y}  ", Ink.DIM), (f"{'●○'[bake]} {view.answers[bake]}", hue(bake)))
        elif len(view.offers) > 1:
            super().menu(area, view, cursor)

    def heard(self, view: View) -> str:
        if len(view.offers) == 1:
            return "The kettle is on, and the lid stays down until you commit."
        return super().heard(view)

    def truth(self, view: View) -> str:
        return f"It was {view.detail or view.truth}."

    def facts(self, view: View) -> list[str]:
        pay = "A forecast pays 100 - 200 × (its distance from what happens)²."
        if _props(view).rates:
            return [f"Her Sundays so far: {listed(view.answers[bake] for _, bake in view.seen)}.", pay]
        return [
            *(super().facts(view) if len(view.offers) > 1 else ()),
            *([pay] if _props(view).is_bet else ()),
        ]


def _hundred_sundays(area: Area, view: View, cursor: Cursor, base: int) -> None:
    """The base rate as cells. Counts that the player has made, or is making, are marked on them."""
    sizes = [base, 100 - base]
    marked = [round(mark.question.exact) for mark in view.marks]
    if view.prompt and view.prompt.kind == "count":
        marked.append(int(cursor.answer or 0))
    groups = []
    for bake, size in enumerate(sizes):
        count = [*marked, 0][bake] if marked else size
        groups += [(count, "●○"[bake], hue(bake)), (size - count, "·", hue(bake))]
    y = controls.cells(area, groups)
    x = 0
    for bake, size in enumerate(sizes):
        part = f"{marked[bake]} of " if bake < len(marked) else ""
        x = area.text(x, y, f"{'●○'[bake]} {part}{size} {view.answers[bake]}", hue(bake)) + 3


def _props(view: View) -> Props:
    return read_props(view.props, Props)


PANEL = BrunchPanel()
