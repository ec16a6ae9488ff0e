"""The plain panel, which plays any scenario. A game overrides what it draws or says differently."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bayes_arcade.core.play.view import View
from bayes_arcade.core.wording import listed, opening, percent, points, rate, shortened, stated
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.generic import charts


@dataclass
class Cursor:
    """All that the play screen remembers: what is pointed at, and the answer being set."""

    test: int = 0
    call: int | None = None  # neither is set until the player has touched it
    answer: float | None = None
    frame: int = 0  # of the animation, counting down

    def choose_test(self, test: int) -> None:
        """Point at a test."""
        self.test = test

    def choose_call(self, call: int) -> None:
        """Point at a call."""
        self.call = call


class Panel:
    """A game's art and voice in play. Its `panel` module names one as PANEL."""

    art_rows = 0
    width = 43
    right_pan = 0  # of two; by default the arrow that raises the answer's slider also loads its pan
    unit = "test"
    buy = "buy"  # what space does

    def art(self, area: Area, view: View, cursor: Cursor) -> None:
        """The picture. Once the view has its truth, the picture shows it."""

    def menu(self, area: Area, view: View, cursor: Cursor) -> None:
        """The evidence on offer, and the calls."""
        offers, rest = area.above(
            min(len(view.offers) + (1 if self.art_rows else 3), area.height - (2 if view.calls else 0)), gap=1
        )
        self._offers(offers, view, cursor if view.phase == "decide" else None)
        calls, notes = list(view.calls), []
        chosen = cursor.call if view.call is None else calls.index(view.call)
        if calls:
            x = rest.text(0, 0, "or stop and " if view.forecast else "call ", Ink.DIM)
            controls.tabs(rest.part(x), calls, chosen, cursor.choose_call)
        if chosen is not None and not view.forecast:
            notes.append(f"pays {_pays(view, calls[chosen])}")
        for test, offer in enumerate(view.offers[:20]):
            repeats = Counter(offer.outcomes[outcome] for one, outcome in view.seen if one == test)
            if repeats.total() > 1 or (repeats and offer.is_open):
                notes.append(f"{offer.name}: {listed(f'{n} × {outcome}' for outcome, n in repeats.items())}")
        rest.paragraph("\n".join(notes), Ink.TEXT, 1 if calls else 0)

    def menu_rows(self, view: View) -> int:
        """How many the menu can use."""
        return min(len(view.offers), 12) + 5

    def leads_with_chart(self, view: View) -> bool:
        """Whether the chart comes before worked scales, where they must take turns."""
        return False

    def how_to_call(self, view: View) -> str:
        """Said when Enter comes before any call is chosen."""
        if view.forecast:
            return "To stop asking and forecast, press → and then enter."
        return "Choose your call with ← or →, then press enter."

    def next_test(self, view: View, test: int) -> int:
        """Where the pointer goes once its test is no longer on offer."""
        return next((other for other, offer in enumerate(view.offers) if offer.is_open), test)

    def forgets_call(self, view: View, call: int) -> bool:
        """Whether new evidence should take the pointer off the call that was chosen."""
        return tuple(view.calls) == view.answers and view.ruled_out[call]

    def arrows(self, view: View) -> tuple[str, str]:
        """What left and right choose, and what up and down do. Neither is named if it does nothing."""
        return "choose", "evidence" if len(view.offers) > 1 else ""

    def point(self, view: View, cursor: Cursor, *, across: int = 0, down: int = 0) -> None:
        """Move the cursor by an arrow key."""
        cursor.test = (cursor.test + down) % max(len(view.offers), 1)
        if across:
            cursor.call = min(max((cursor.call or 0) + across, 0), len(view.calls) - 1)

    def chart(self, area: Area, view: View, cursor: Cursor) -> None:
        """The live curve."""
        prompt = view.prompt
        if prompt and prompt.kind == "forecast":
            charts.pay_chart(area, view, cursor.answer)
        elif view.foggy or (not view.seen and len(view.answers) == 2 and view.calls.keys() - view.answers):
            self.fog(area, view, cursor)
        else:
            charts.belief_chart(area, view, self.unit)

    def fog(self, area: Area, view: View, cursor: Cursor) -> None:
        """The chart while the posterior is hidden. It may use nothing that would give it away."""
        guess = cursor.answer if view.prompt and view.prompt.kind == "chance" else None
        if len(view.answers) == 2 and view.calls and not view.forecast and guess is None:
            charts.stakes_chart(area, view)
        else:
            charts.belief_chart(area, view, self.unit, guess=guess)

    def review_chart(self, area: Area, view: View, perfect: charts.Perfect) -> None:
        """The debrief's chart."""
        if view.forecast:
            charts.expected_pay_chart(area, view)
        else:
            charts.belief_chart(area, view, self.unit, perfect=perfect)

    def heard(self, view: View) -> str:
        """The latest evidence, in words."""
        test, outcome = view.seen[-1]
        return f"{opening(view.offers[test].name)}: {view.offers[test].outcomes[outcome]}."

    def truth(self, view: View) -> str:
        """The reveal, as a sentence."""
        return f"The truth: {view.detail if view.causes else view.truth}."

    def facts(self, view: View) -> list[str]:
        """What the picture and the menu tell, in words, for the help and the line mode."""
        facts = [f"Hidden cause “{cause.name}”: {' '.join(cause.rows)}" for cause in view.causes[:20]]
        for offer in view.offers[:20]:
            outcomes = range(len(offer.outcomes) if len(offer.outcomes) > 2 else 1)
            chances = (
                f"{offer.outcomes[outcome]} "
                + listed(f"{rate(p)} if {name}" for name, p in zip(view.answers, offer.chances[outcome]))
                for outcome in outcomes[:12]
            )
            facts.append(
                f"{opening(offer.name)}{offer.terms}: {' '.join(offer.rows) or '; '.join(chances) + '.'}"
            )
        return facts + [
            f"“{call}” pays {_pays(view, call)}." for call in list(view.calls)[:20] if view.calls[call]
        ]

    def _offers(self, area: Area, view: View, cursor: Cursor | None) -> None:
        """A row for each test: its first outcome or the one found, with its chances and price."""
        columns = min(len(view.answers), 3)
        pitch = 9 if columns < 3 or area.width > 55 else 6
        last = area.width - (5 if view.calls else 0)
        ends = [last - pitch * column for column in reversed(range(columns))]
        # Names too wide for their columns stand on steps, where there is room.
        is_stepped = not self.art_rows and any(len(name) >= pitch for name in view.answers[:columns])
        for index, (end, answer) in enumerate(zip(ends, view.answers)):
            row, most = (columns - 1 - index, 20) if is_stepped else (0, pitch - 1)
            area.right(row, shortened(answer, most), hue(index), end)
        heading = "alone, if" if view.causes else "chance if"
        area.text(2, 0, heading if columns == len(view.answers) else "see ? for all", Ink.DIM)
        if view.calls and any(offer.cost or offer.hours for offer in view.offers):
            area.right(0, "cost", Ink.DIM)
        area = area.part(y=columns - 1 if is_stepped else 0)
        uses = Counter(test for test, _ in view.seen)
        results = {test: outcome for test, outcome in view.seen if uses[test] == 1}
        for y, index in enumerate(
            controls.window(cursor.test if cursor else 0, len(view.offers), area.height - 1), 1
        ):
            offer, chosen = view.offers[index], cursor is not None and cursor.test == index
            x = area.spans(0, y, controls.pointer(chosen))
            x = area.text(x, y, offer.name, Ink.ACCENT if chosen else Ink.TEXT, width=14)
            is_found = index in results and not offer.is_open
            outcome, ink = (results[index], Ink.STRONG) if is_found else (0, Ink.DIM)
            area.text(
                x, y, (" ✓ " if is_found else ": ") + offer.outcomes[outcome], ink, width=ends[0] - 4 - x
            )
            for end, chance in zip(ends, offer.chances[outcome]):
                area.right(y, rate(chance), Ink.TEXT, end)
            if offer.is_open and view.calls:
                area.right(y, f"{offer.hours:g}h" if offer.hours and not offer.cost else points(offer.cost))
            if cursor:
                area.row(y).on_click(partial(cursor.choose_test, index))


def answer_rows(
    area: Area, view: View, call: int | None, choose: Callable[[int], None], notes: Sequence[str] = ()
) -> None:
    """A menu of the answers, each with its bar while the posterior is showing, or else its note."""
    width = controls.name_width(view.answers, 8)
    pitch = controls.spacing(len(view.answers), area.height)
    chosen = call if view.calls else None
    if view.call in view.answers:
        chosen = view.answers.index(view.call)
    is_last_left = view.ruled_out.count(False) == 1
    chances = [float(not out) for out in view.ruled_out] if view.foggy else view.curve[-1]
    for y, index in enumerate(controls.window(chosen or 0, len(view.answers), area.height)):
        row, name = area.row(y * pitch), view.answers[index]
        line = row.part(row.spans(0, 0, controls.pointer(index == chosen)))
        note = notes[index] if notes else ""
        if view.ruled_out[index] or not view.foggy or is_last_left:
            end = line.right(0, note, Ink.DIM) - 2 if note and not view.ruled_out[index] else line.width
            controls.chance_row(
                line.part(width=end),
                name,
                width,
                chances[index],
                hue(index),
            )
        else:
            line.spans(0, 0, (f"{name:<{width}} ", hue(index)), ("?", Ink.DIM))
            line.right(0, note, Ink.DIM)
        if view.phase == "decide":
            row.on_click(partial(choose, index))


def chances_in_words(view: View) -> str:
    """Each answer's latest revealed chance."""
    return listed(f"{name} {percent(chance)}" for name, chance in zip(view.answers, view.curve[-1]))


def _pays(view: View, call: str) -> str:
    return listed(f"{stated(pay)} if {name}" for name, pay in zip(view.answers, view.calls[call]))


PANEL = Panel()
