"""The conjuror's fists."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import points, rate
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.page import Key, Page
from bayes_arcade.tui.palette import Ink, hue
from bayes_arcade.tui.stages.base import Cursor, Stage, answer_rows
from bayes_arcade.tui.stages.charts import steps_axis
from bayes_arcade.tui.widgets import art, controls
from bayes_arcade.tui.widgets.chart import Axis, Chart, Curve

_MANNERS = ("sweetly", "without blinking", "with a small sigh", "far too quickly", "to the ceiling")


class HandStage(Stage):
    art_rows = art.HEIGHT + 1
    panel_width = 39
    unit = "answer"
    buy = "ask"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        hands, dice = view.answers, view.props["dice"]
        words = [""] * len(hands)
        if view.seen:
            test, outcome = view.seen[-1]
            words[test % len(hands)] = (
                "~" * (1 + cursor.frame % 3) if cursor.frame else f"“{view.offers[test].outcomes[outcome]}”"
            )
        held = [f"d{dice[hand != view.truth]:g}" for hand in hands] if view.truth else []
        chosen = hands.index(view.call) if view.call else cursor.call
        for hand, place in enumerate(art.fists(area, hands, chosen, words, held)):
            if view.phase == "decide":
                place.on_click(partial(_point, view, cursor, hand, cursor.test // len(hands)))

    def menu(self, area: Area, view: View, cursor: Cursor) -> None:
        hands, targets = len(view.answers), view.props["targets"]
        area.right(0, f"yes if d{view.props['dice'][0]:g}  if d{view.props['dice'][1]:g}  cost", Ink.DIM)
        for row, target in enumerate(targets):
            offer, chosen = view.offers[row * hands], len(targets) > 1 and row == cursor.test // hands
            area.spans(
                0,
                row + 1,
                controls.pointer(chosen),
                (f"{target:g} or more?", Ink.ACCENT if chosen else Ink.TEXT),
            )
            area.right(
                row + 1,
                f"{rate(offer.chances[0][0], 2):>6}{rate(offer.chances[0][1], 2):>7}{points(offer.cost):>6}",
            )
            area.row(row + 1).on_click(partial(_point, view, cursor, cursor.call, row))
        tallies = [[outcome for test, outcome in view.seen if test % hands == hand] for hand in range(hands)]
        notes = [f"{outcomes.count(0)} yes {outcomes.count(1)} no" for outcomes in tallies]
        answer_rows(
            area.part(y=len(targets) + 1 + (area.height > len(targets) + hands + 1)),
            view,
            cursor.call,
            lambda hand: _point(view, cursor, hand, cursor.test // hands),
            notes,
        )

    def choosing(self, view: View, cursor: Cursor) -> list[Key]:
        hands, questions = len(view.answers), len(view.props["targets"])
        row = cursor.test // hands
        hand = Key.pair(
            "left right",
            "hand",
            lambda step: _point(view, cursor, min(max(cursor.call + step, 0), hands - 1), row),
        )
        return [
            hand,
            *[
                Key.pair(
                    "up down",
                    "question",
                    lambda step: _point(view, cursor, cursor.call, (row + step) % questions),
                )
            ]
            * (questions > 1),
        ]

    def fog(self, area: Area, view: View, cursor: Cursor) -> None:
        hands = len(view.answers)
        scores = [
            list(
                accumulate(
                    ((1 - 2 * outcome) * (test % hands == hand) for test, outcome in view.seen), initial=0
                )
            )
            for hand in range(hands)
        ]
        reach = max(3, *(abs(score) for row in scores for score in row))
        y = Axis(-reach, reach, {-reach: f"-{reach}", 0: "0", reach: f"+{reach}"})
        chart = Chart(area, "yeses less noes, by hand", steps_axis(area, view), y, margin=7)
        chart.curves(
            [Curve(range(len(row)), row, hue(hand), view.answers[hand]) for hand, row in enumerate(scores)]
        )

    def heard(self, view: View) -> str:
        test, outcome = view.seen[-1]
        row, hand = divmod(test, len(view.answers))
        manner = _MANNERS[len(view.seen) % len(_MANNERS)]
        return (
            f"The {view.answers[hand]} hand: {view.props['targets'][row]:g} or more? "
            f"“{view.offers[test].outcomes[outcome].capitalize()},” she says, {manner}."
        )

    def truth(self, view: View) -> str:
        return f"The d{view.props['dice'][0]:g} was in the {view.truth} hand."

    def facts(self, view: View) -> list[str]:
        good, other = view.props["dice"]
        offers = view.offers[:: len(view.answers)]
        return [
            (
                f"“{target:g} or more?” costs {points(offer.cost)}. The d{good:g} says yes "
                f"{rate(offer.chances[0][0])} of the time, a d{other:g} {rate(offer.chances[0][1])}."
            )
            for target, offer in zip(view.props["targets"], offers)
        ]

    def lab(self, arcade: Arcade, case: Case, events: Sequence[int]) -> Page:
        from bayes_arcade.tui.labs.opening import position_lab

        if len(case.scenario.tests) > 2:
            return super().lab(arcade, case, events)
        good, other = case.props["dice"]
        return position_lab(
            arcade, case, events, {"dice": f"{good:g},{other:g}", "target": f"{case.props['targets'][0]:g}"}
        )


def _point(view: View, cursor: Cursor, hand: int, question: int) -> None:
    cursor.test, cursor.call = question * len(view.answers) + hand, hand


STAGE = HandStage()
