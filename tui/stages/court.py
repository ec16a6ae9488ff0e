"""The courtroom."""

from collections.abc import Sequence

from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.view import View
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.page import Page
from bayes_arcade.tui.stages.base import Cursor, Stage
from bayes_arcade.tui.widgets import art

_STIRS = (
    "A juror stops knitting.",
    "The gallery murmurs.",
    "Counsel shuffles papers.",
    "The judge wakes up.",
)


class CourtStage(Stage):
    art_rows = art.HEIGHT
    unit = "finding"
    buy = "look into"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        # Sam's face shows the truth at the end, and nothing before it.
        words = (
            "order, order…"
            if cursor.frame
            else view.truth.upper()
            if view.truth
            else super().heard(view)
            if view.seen
            else ""
        )
        art.courtroom(area, view.truth or "waiting", words)

    def heard(self, view: View) -> str:
        return f"{super().heard(view)} {_STIRS[(len(view.seen) + len(view.story)) % len(_STIRS)]}"

    def truth(self, view: View) -> str:
        return "Sam did it." if view.truth == "guilty" else "Sam was innocent."

    def lab(self, arcade: Arcade, case: Case, events: Sequence[int]) -> Page:
        from bayes_arcade.tui.labs.opening import trial_lab

        return super().lab(arcade, case, events) if case.scenario.calls else trial_lab(arcade, case, events)


STAGE = CourtStage()
