"""A case in play: the leads, the wall, and the live curve."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.play.view import View
from bayes_arcade.core.session import Session
from bayes_arcade.core.wording import hours, points
from bayes_arcade.tui.casebook import panel, wall
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, InkedText, wrapped
from bayes_arcade.tui.drawing.palette import Ink, hue
from bayes_arcade.tui.games.generic import charts
from bayes_arcade.tui.screens import answering
from bayes_arcade.tui.screens.play import Play

VIEWS = ("wall", "chances", "file")
KEY = "● points to · ○ clears · ~ counts for nothing"


class Board(Play):
    """The moves are those of any round. Only the picture differs."""

    topic = "case"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "page", "view")]

    def take(self, session: Session) -> None:
        super().take(session)
        self._page = 0
        self._has_lead = False  # until an arrow or a click, none is pointed at

    def labels(self) -> Mapping[str, str]:
        labels = {
            **super().labels(),
            "turn": "",
            "page": "" if self.is_large or self._is_briefing else "view",
        }
        return labels | {"call": "accuse"} if labels["call"] else labels

    def working(self) -> str:
        return "\n".join([self.view.story, "", *self.panel.facts(self.view)])

    def message(self) -> InkedText:
        if self.view.prompt and not (self._nudge or self._hint):
            return "The room has gone quiet, and your notes are face down.", Ink.TEXT
        if self.frame and not self._hint:
            return "You knock, and wait.", Ink.DIM
        return super().message()

    def action_down(self, step: int) -> None:
        if leads := panel.leads(self.view):
            super().action_down(step)
            self._point_at(self.cursor.test if self._has_lead else leads[0 if step > 0 else -1])

    def action_buy(self) -> None:
        offer = self.view.offers[self.cursor.test]
        if self._has_lead and offer.obstacle:
            self._nudge = f"“{offer.name}” {offer.obstacle}."
        elif self._has_lead:
            super().action_buy()

    def action_page(self) -> None:
        self._page = (self._page + 1) % len(VIEWS)

    def draw(self, area: Area) -> None:
        view = self.view
        if self._is_briefing:
            self._draw_briefing(area)
            return
        main, talk = area.above(-(5 if area.height < 30 else 6))
        if self.is_large:
            self._draw_everything(main)
        else:
            left, right = main.beside(min(27 + (area.width - 78) // 4, 40), gap=1)
            used = self._draw_leads(left)
            self._draw_curve(left.part(y=used))
            pages = (self._draw_wall, self._draw_chances, self._draw_file)
            pages[self._page](right)
        message, ink = self.message()
        if view.prompt:
            words, foot = talk.above(-2)
            words.paragraph(message, ink, 1 if len(wrapped(message, words.width)) < words.height else 0)
            foot.text(0, 0, view.prompt.text, Ink.STRONG)
            answering.draw(foot.row(1), view, self.cursor.answer, self._set_answer)
        else:
            self._draw_lead(talk.part(y=talk.paragraph(message, Ink.STRONG if ink == Ink.TEXT else ink)))

    @property
    def _is_briefing(self) -> bool:
        return self.view.phase == "see" and not self.view.seen

    def _point_at(self, test: int) -> None:
        self.cursor.test, self._has_lead = test, True

    def _draw_briefing(self, area: Area) -> None:
        area = area.part(y=1 if area.height > 26 else 0)
        y = area.part(width=120).paragraph(self.view.story, Ink.STRONG) + 1
        rest = area.part(y=y, height=area.height - y - 1)
        rows = wall.card_rows(rest)
        wall.cards(rest.part(height=rows), self.view, None)
        if self.is_large:
            causes, leads = rest.part(y=rows).beside(rest.width // 2, gap=1)
            self._draw_causes(controls.framed(causes, "what may lie behind the evidence"))
            self._draw_errands(controls.framed(leads, "the leads that you will have"))
        else:
            self._draw_people(rest.part(y=rows + (1 if rest.height > rows + len(self.view.answers) else 0)))
        area.text(0, area.height - 1, "Press space to hear the first witness.", Ink.ACCENT)

    def _draw_everything(self, area: Area) -> None:
        left, right = area.beside(area.width // 3, gap=1)
        leads, rest = left.above(min(len(panel.leads(self.view)) + 3, left.height // 2))
        self._draw_leads(controls.framed(leads))
        curve, file = rest.above(rest.height * 3 // 5)
        self._draw_curve(controls.framed(curve))
        controls.framed(file, "the file").paragraph(self.view.story, Ink.DIM)
        board, causes = right.above(
            -min(len(self.view.causes) * 2 + 3, 10) if self.view.causes else right.height
        )
        self._draw_wall(board)
        if self.view.causes:
            self._draw_causes(controls.framed(causes, "what may lie behind the evidence"))

    def _draw_wall(self, area: Area) -> None:
        view, rows = self.settled, wall.card_rows(area)
        names_suspects = tuple(view.calls) == view.answers
        chosen = self.cursor.call if view.call is None else list(view.calls).index(view.call)
        can_choose = names_suspects and view.phase == "decide"
        wall.cards(
            area.part(height=rows),
            view,
            chosen if names_suspects else None,
            self.cursor.choose_call if can_choose else None,
        )
        strings, foot = area.part(y=rows).above(-1)
        wall.threads(strings, view)
        if not names_suspects:
            controls.tabs(
                foot.part(foot.text(0, 0, "call ", Ink.DIM)),
                list(view.calls),
                chosen,
                self.cursor.choose_call,
            )
        else:
            foot.middle(0, KEY, Ink.DIM)
        if view.causes and view.phase == "decide" and not self.is_large and len(view.seen) < strings.height:
            causes = panel.causes_in_words(view, foot.width)
            named = f"hidden causes: {causes}"
            line = named if causes and len(named) <= foot.width else causes
            strings.row(strings.height - 1).middle(0, line, Ink.ACCENT)

    def _draw_leads(self, area: Area) -> int:
        """Returns the rows used."""
        view = self.view
        self._draw_clock(area.row(0), view)
        if view.phase == "see":
            return area.paragraph("The leads open once every witness is heard.", Ink.DIM, 2) + 1
        leads = panel.leads(view)
        place = leads.index(self.cursor.test) if self.cursor.test in leads else 0
        shown, found = controls.window(place, len(leads), area.height - 1), {test for test, _ in view.seen}
        for y, test in enumerate((leads[row] for row in shown), 1):
            offer, is_chosen = (
                view.offers[test],
                test == self.cursor.test and self._has_lead and view.phase == "decide",
            )
            price = f"{offer.hours:g}h" if offer.hours else points(offer.cost)
            if not offer.is_open:
                price = "✓" if test in found else ("-", f"({price})")[offer.is_waiting]
            ink = (Ink.FAINT if price == "-" else Ink.DIM, Ink.TEXT)[offer.is_open]
            end = area.right(y, price, ink)
            area.text(
                area.spans(0, y, controls.pointer(is_chosen)),
                y,
                offer.name,
                Ink.ACCENT if is_chosen else ink,
                end - 2,
            )
            area.row(y).on_click(partial(self._point_at, test))
        return len(shown) + 1

    def _draw_clock(self, area: Area, view: View) -> None:
        if view.hours_left is None:
            area.text(0, 0, f"{points(view.spent)} spent", Ink.STRONG)
            return
        spent = sum(view.offers[test].hours for test, _ in view.seen)
        area.text(0, 0, f"{hours(view.hours_left)} left", Ink.STRONG)
        if view.hours_left + spent <= 12:
            area.right(0, "■" * round(view.hours_left) + "□" * round(spent), Ink.ACCENT)

    def _draw_curve(self, area: Area) -> None:
        if area.height >= 5 and not self.view.prompt:
            charts.case_chart(area, self.settled)

    def _draw_lead(self, area: Area) -> None:
        """As much of the lead that is pointed at as there is room for."""
        view, test = self.view, self.cursor.test
        if view.phase == "see":
            area.text(0, area.height - 1, "Press space for the next witness.", Ink.ACCENT)
        elif view.phase == "decide" and not any(offer.is_open for offer in view.offers):
            area.text(0, area.height - 1, f"No lead is left. {self.panel.how_to_call(view)}", Ink.ACCENT)
        elif view.phase == "decide" and not (self._has_lead or self._nudge):
            area.text(
                0, area.height - 1, "Choose a lead with ↑ or ↓, and press space to follow it.", Ink.ACCENT
            )
        elif view.phase == "decide" and self._has_lead and not self.frame:
            heading, *rows = panel.lead_in_words(view, test)
            lines = [(heading, Ink.TEXT), (panel.futures(view, test), Ink.ACCENT), (" ".join(rows), Ink.DIM)]
            while lines and sum(len(wrapped(text, area.width)) for text, _ in lines) > area.height:
                lines.pop()
            y = area.height - sum(len(wrapped(text, area.width)) for text, _ in lines)
            for text, ink in lines:
                y = area.paragraph(text, ink, y)

    def _draw_chances(self, area: Area) -> None:
        controls.rule(area.row(0), "chances", "? lists them all")
        view, y = self.view, 1
        if self._has_lead and view.phase == "decide":
            y = area.paragraph("\n".join(panel.lead_in_words(view, self.cursor.test)), Ink.TEXT, y) + 1
        self._draw_causes(area.part(y=y))

    def _draw_causes(self, area: Area) -> None:
        view, y = self.view, 0
        is_roomy = area.height >= (2 if area.width > 60 else 3) * len(view.causes)
        width = controls.name_width([name for name, _ in panel.causes_now(view)] or [""], 20)
        for place, (name, chance) in enumerate(panel.causes_now(view)):
            if not view.prompt:
                controls.chance_row(area.part(0, y, 44, 1), name, width, chance, Ink.ACCENT)
            about, *rows = panel.cause_in_words(view, place)
            y += 1
            if is_roomy:
                words = about.partition(". ")[2]
                y = area.part(2).paragraph(
                    f"{words} {' '.join(rows)}" if self._is_briefing else words, Ink.DIM, y
                )
                y += 1 if self._is_briefing else 0

    def _draw_errands(self, area: Area) -> None:
        y = 0
        for test, offer in enumerate(self.view.offers):
            if offer.hours or offer.cost:
                y = area.paragraph(panel.lead_in_words(self.view, test)[0], Ink.TEXT, y)

    def _draw_file(self, area: Area) -> None:
        controls.rule(area.row(0), "the file")
        people = panel.props(self.view).people
        y = area.paragraph(self.view.story, Ink.TEXT, 1)
        if area.height - y >= sum(len(wrapped(who, area.width - 9)) or 1 for who in people):
            self._draw_people(area.part(y=y))

    def _draw_people(self, area: Area) -> None:
        width, y = controls.name_width(self.view.answers, 8) + 1, 0
        for suspect, (name, who) in enumerate(zip(self.view.answers, panel.props(self.view).people)):
            area.text(0, y, name, hue(suspect), width)
            y = max(area.part(width).paragraph(who, Ink.TEXT, y), y + 1)
