"""The croupier's table."""

from itertools import accumulate

from bayes_arcade.core.games.die.settings import Props
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import listed, points
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.chart import Axis, Chart, Curve
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.drawing.pictures import picture, zoom_for
from bayes_arcade.tui.games.die import art
from bayes_arcade.tui.games.generic.charts import steps_axis
from bayes_arcade.tui.games.generic.panel import Cursor, Panel, answer_rows

_ASIDES = (
    "",
    "He examines his nails.",
    "",
    "He has all night.",
    "",
    "",
    "The house thanks you for your custom.",
    "",
)


class DiePanel(Panel):
    """The tray of rolls, and the dice to choose from."""

    art_rows = art.HEIGHT
    width = 32
    unit = buy = "roll"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        faces = _faces(view)
        if cursor.frame:
            art.dice_tray(area, faces, len(faces), 1 + (cursor.frame * 3 + len(faces)) % 4, ink=Ink.DIM)
        else:
            art.dice_tray(area, faces, len(faces), faces[-1] if faces else None)
        if view.truth:
            zoom = zoom_for(area, art.HEIGHT)
            picture(area, (0, 0), art.die(None), hue(view.answers.index(view.truth)), zoom)
            area.part(1, 2 * zoom, 8 * zoom - 1).middle(0, f" {view.truth} ", Ink.STRONG)

    def menu(self, area: Area, view: View, cursor: Cursor) -> None:
        prizes, bag = [max(pays) for pays in view.calls.values()], _props(view).bag
        notes = [f"pays {points(prize):>3}" for prize in prizes] if len(set(prizes)) > 1 else []
        if len(view.offers) > 1:
            offers = [f"{offer.name} {points(offer.cost)}" for offer in view.offers]
            controls.tabs(
                area.part(area.text(0, 0, "buy ", Ink.DIM)), offers, cursor.test, cursor.choose_test
            )
        answer_rows(
            area.part(y=2 if len(view.offers) > 1 else 0),
            view,
            cursor.call,
            cursor.choose_call,
            notes or ([f"{amount:g} in bag" for amount in bag] if len(set(bag)) > 1 else []),
        )

    def menu_rows(self, view: View) -> int:
        return len(view.answers) + 2 * len(view.offers) - 1

    def arrows(self, view: View) -> tuple[str, str]:
        return "buy" if len(view.offers) > 1 else "", "die"

    def point(self, view: View, cursor: Cursor, *, across: int = 0, down: int = 0) -> None:
        cursor.test = min(max(cursor.test + across, 0), len(view.offers) - 1)
        left = [die for die, is_out in enumerate(view.ruled_out) if not is_out]
        if down and cursor.call in left:
            cursor.call = left[(left.index(cursor.call) + down) % len(left)]
        elif down:
            cursor.call = left[0 if down > 0 else -1]

    def leads_with_chart(self, view: View) -> bool:
        """Bounties need the lines on the scales."""
        return not (view.scales and view.scales.heights_to_call)

    def how_to_call(self, view: View) -> str:
        return "Choose a die with ↑ or ↓, then press enter."

    def fog(self, area: Area, view: View, cursor: Cursor) -> None:
        faces, dice = _faces(view), _props(view).dice
        y = Axis(1, max(dice), {1: "1", **{sides: f"d{sides:g}" for sides in dice}})
        chart = Chart(area, "each roll, and the highest so far", steps_axis(area, view), y, margin=1)
        chart.curves([Curve(range(1, len(faces) + 1), list(accumulate(faces, max)), Ink.ACCENT)])
        for roll, face in enumerate(faces, 1):
            chart.mark(roll, face, "●", Ink.STRONG if roll == len(faces) else Ink.DIM)

    def heard(self, view: View) -> str:
        faces = _faces(view)
        beaten = [
            name
            for name, sides in zip(view.answers, _props(view).dice)
            if max(faces[:-1], default=0) <= sides < faces[-1]
        ]
        said = f"The highest was {faces[-1]}" if view.seen[-1][0] else faces[-1]
        if beaten and not _props(view).noise:
            return f"“{said},” says the croupier. So much for the {listed(beaten)}."
        return (
            f"“{said},” {'mumbles' if _props(view).noise else 'says'} the croupier. "
            f"{_ASIDES[len(faces) % len(_ASIDES)]}"
        ).strip()

    def truth(self, view: View) -> str:
        return f"It was the {view.truth}."

    def facts(self, view: View) -> list[str]:
        facts = ["A dN shows each face from 1 to N equally often."]
        if len({max(pays) for pays in view.calls.values()}) > 1:
            facts.append(
                f"Bounties: {listed(f'{name} {points(max(pays))}' for name, pays in view.calls.items())}."
            )
        return facts


def _faces(view: View) -> list[int]:
    return [outcome + 1 for _, outcome in view.seen]


def _props(view: View) -> Props:
    return read_props(view.props, Props)


PANEL = DiePanel()
