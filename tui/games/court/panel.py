"""The courtroom."""

import math

from bayes_arcade.core.games.court.evidence import CONVICT, GUILTY, INNOCENT
from bayes_arcade.core.inference.belief import logit
from bayes_arcade.core.play.view import View
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.games.court import art
from bayes_arcade.tui.games.court.plot import ratio_chart
from bayes_arcade.tui.games.generic.panel import Cursor, Panel

_STIRS = (
    "A juror stops knitting.",
    "The gallery murmurs.",
    "Counsel shuffles papers.",
    "The judge wakes up.",
)


class CourtPanel(Panel):
    """The courtroom, over the plain panel's list of findings."""

    art_rows = art.HEIGHT
    unit = "finding"
    buy = "follow"

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        # Sam's face shows the truth at the end, and nothing before it.
        words = super().heard(view) if view.seen else ""
        if view.truth:
            words = view.truth.upper()
        mood = view.truth or "waiting"
        if view.truth == INNOCENT and view.call == CONVICT:
            mood = "hurt"
        art.courtroom(area, mood, "order, order…" if cursor.frame else words)

    def chart(self, area: Area, view: View, cursor: Cursor) -> None:
        if view.prompt and view.prompt.prior is not None:
            ratio_chart(area, logit(view.prompt.prior), math.log(cursor.answer or 1), powers=2)
        elif view.prompt and view.prompt.kind == "choice":
            _rulings(area, view)
        else:
            super().chart(area, view, cursor)

    def heard(self, view: View) -> str:
        return f"{super().heard(view)} {_STIRS[(len(view.seen) + len(view.story)) % len(_STIRS)]}"

    def truth(self, view: View) -> str:
        return "Sam did it." if view.truth == GUILTY else "Sam was innocent."


def _rulings(area: Area, view: View) -> None:
    """The jury room, and how the player has ruled on each claim so far."""
    area.block(2, 0, art.JURY, Ink.DIM)
    area.text(4 + 6 * (len(view.marks) % 4), 0, "!", Ink.ACCENT)
    for y, mark in enumerate(view.marks, len(art.JURY) + 1):
        verdict = ("✗", Ink.BAD) if mark.loss else ("✓", Ink.GOOD)
        area.spans(2, y, verdict, (f" {mark.question.label}: {mark.said}", Ink.TEXT))
    if view.prompt and area.height > 15:
        area.part(30, 1).paragraph(view.prompt.text, Ink.STRONG)


PANEL = CourtPanel()
