"""The conjuror's fists."""

from collections import Counter
from functools import partial

from bayes_arcade.core.games.hand.dice import YES_NO
from bayes_arcade.core.games.hand.settings import Props
from bayes_arcade.core.play.dealer import read_props
from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import points, rate, shortened
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.games.generic.panel import Cursor, Panel, answer_rows
from bayes_arcade.tui.games.hand import art

_MANNERS = ("sweetly", "without blinking", "with a small sigh", "far too quickly", "to the ceiling")


class HandPanel(Panel):
    """The fists, and the questions that can be put to them."""

    art_rows = art.HEIGHT + 1
    width = 39
    right_pan = 1
    unit = "answer"
    buy = "ask"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        hands, dice = view.answers, _props(view).dice
        words = [""] * len(hands)
        if view.seen:
            test, outcome = view.seen[-1]
            words[test % len(hands)] = (
                "~" * (1 + cursor.frame % 3) if cursor.frame else f"“{view.offers[test].outcomes[outcome]}”"
            )
        held = [f"d{dice[0 if hand == view.truth else 1]:g}" for hand in hands] if view.truth else []
        chosen = hands.index(view.call) if view.call else cursor.test % len(hands)
        for hand, place in enumerate(art.fists(area, hands, chosen, words, held)):
            if hand == chosen and view.call is None and cursor.call is None:
                art.asking(place, hands[hand])
            if view.phase == "decide":
                place.on_click(partial(_point, view, cursor, hand, cursor.test // len(hands)))

    def menu(self, area: Area, view: View, cursor: Cursor) -> None:
        hands, targets = len(view.answers), _props(view).targets
        good, other = _props(view).dice
        area.right(0, f"yes if d{good}{f'd{other}':>5}{'gap' if len(targets) > 1 else '':>5} cost", Ink.DIM)
        for row, target in enumerate(targets):
            offer, chosen = view.offers[row * hands], len(targets) > 1 and row == cursor.test // hands
            area.spans(
                0,
                row + 1,
                controls.pointer(chosen),
                (f"{target:g} or more?", Ink.ACCENT if chosen else Ink.TEXT),
            )
            if_good, if_other = offer.chances[0][:2]
            gap = f"{100 * (if_good - if_other):.0f}" if len(targets) > 1 else ""
            area.right(row + 1, f"{rate(if_good, 2):>5}{rate(if_other, 2):>5}{gap:>5}{points(offer.cost):>5}")
            area.row(row + 1).on_click(partial(cursor.choose_test, row * hands + cursor.test % hands))
        notes = [_answers_from(view, hand) for hand in range(hands)]
        answer_rows(
            area.part(y=len(targets) + (2 if area.height > len(targets) + hands + 1 else 1)),
            view,
            cursor.call,
            lambda hand: _point(view, cursor, hand, cursor.test // hands),
            notes,
        )

    def arrows(self, view: View) -> tuple[str, str]:
        return "hand", "question" if len(_props(view).targets) > 1 else ""

    def point(self, view: View, cursor: Cursor, *, across: int = 0, down: int = 0) -> None:
        hands, questions = len(view.answers), len(_props(view).targets)
        hand = min(max(cursor.test % hands + across, 0), hands - 1)
        cursor.test = (cursor.test // hands + down) % questions * hands + hand
        cursor.call = hand if across else cursor.call

    def menu_rows(self, view: View) -> int:
        return len(_props(view).targets) + len(view.answers) + 2

    def how_to_call(self, view: View) -> str:
        return "Asking a fist does not choose it: press ← or → towards the one that you want, then enter."

    def forgets_call(self, view: View, call: int) -> bool:
        """Pointing at a fist to ask it is not choosing it."""
        return True

    def heard(self, view: View) -> str:
        test, outcome = view.seen[-1]
        row, hand = divmod(test, len(view.answers))
        manner = _MANNERS[len(view.seen) % len(_MANNERS)]
        return (
            f"The {view.answers[hand]} hand: {_props(view).targets[row]:g} or more? "
            f"“{view.offers[test].outcomes[outcome].capitalize()},” she says, {manner}."
        )

    def truth(self, view: View) -> str:
        return f"The d{_props(view).dice[0]:g} was in the {view.truth} hand."

    def facts(self, view: View) -> list[str]:
        good, other = _props(view).dice
        offers = view.offers[:: len(view.answers)]
        return [
            (
                f"“{target:g} or more?” costs {points(offer.cost)}. The d{good:g} says yes "
                f"{rate(offer.chances[0][0])} of the time, a d{other:g} {rate(offer.chances[0][1])}."
            )
            for target, offer in zip(_props(view).targets, offers)
        ]


def _answers_from(view: View, hand: int) -> str:
    """Answers to different questions weigh differently, so each is named."""
    hands, targets = len(view.answers), _props(view).targets
    heard = Counter((test // hands, outcome) for test, outcome in view.seen if test % hands == hand)
    if len(targets) == 1:
        return f"{heard[0, 0]} yes {heard[0, 1]} no"
    return shortened(
        ", ".join(
            f"{targets[question]}+ {YES_NO[outcome]}{f' ×{times}' if times > 1 else ''}"
            for (question, outcome), times in heard.items()
        ),
        26,
    )


def _point(view: View, cursor: Cursor, hand: int, question: int) -> None:
    cursor.test, cursor.call = question * len(view.answers) + hand, hand


def _props(view: View) -> Props:
    return read_props(view.props, Props)


PANEL = HandPanel()
