"""A round in play: keys become the session's moves."""

from collections.abc import Mapping
from typing import ClassVar

from textual.binding import Binding, BindingType

from bayes_arcade.core.play import answers
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.view import View
from bayes_arcade.core.session import Session, Step
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area, InkedText, wrapped
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.games.generic.panel import Cursor
from bayes_arcade.tui.games.parts import panel_for
from bayes_arcade.tui.screens import answering, notes, talk
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.screens.form import Field, Form
from bayes_arcade.tui.screens.layout import WIDEST_TEXT, RoundLayout, arrange
from bayes_arcade.tui.screens.match import match_status, match_title
from bayes_arcade.tui.screens.weigher import Weigher
from bayes_arcade.tui.text.scales import scales_in_words

ROLL_FRAMES = 4
HEAD_START = 0.1  # for the screen to be painted before the coach's thread competes with it
_ACTIONS = [
    "buy",
    "see",
    "copy",
    "across",
    "down",
    "slide",
    "nudge",
    "chips",
    "heap",
    "row",
    "call",
    "confirm",
    "weighed",
    "type",
    "hint",
    "switch",
    "turn",
]


class Play(ArcadeScreen):
    """The arrows work the scales or the table, whichever has the keys."""

    topic = "play"
    session: Session
    step = Step.MOVE
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "buy", "buy"),
        Binding("space", "see", "next"),
        Binding("space", "copy", "use scales"),
        *pair("left right", "across", "call"),
        *pair("left right", "slide", "move"),
        *pair("left right", "chips", "chips"),
        *pair("shift+left shift+right", "heap", "2 chips", show=False),
        *pair("up down", "down", "evidence"),
        *pair("down up", "nudge", "by 1"),
        *pair("up down", "row", "row"),
        Binding("enter", "call", "call"),
        Binding("enter", "confirm", "confirm"),
        Binding("enter", "weighed", "next"),
        Binding("enter", "see", show=False),
        Binding("tab", "switch", "scales", show=False),
        Binding("v", "turn", "view", show=False),
        Binding("t", "type", "type", show=False),
        Binding("h", "hint", "hint"),
    ]

    def take(self, session: Session) -> None:
        """Start afresh, on this session's round."""
        self.session, self.panel, self.cursor = session, panel_for(session.match.level.game), Cursor()
        self.weigher: Weigher | None = None
        self._hint = self._nudge = ""
        self._is_warned = False
        self._shows_chart: bool | None = None  # in a small window, once the player has chosen
        self.view = session.view()
        self._look(self.view)

    @property
    def is_weighing(self) -> bool:
        """Whether the scales have the keys."""
        return bool(self.weigher and self.weigher.has_keys)

    @property
    def settled(self) -> View:
        """What the curves and bars show, which wait for a roll to land."""
        return self._before if self.frame else self.view

    def message(self) -> InkedText:
        """What is being said."""
        if self._nudge or self._hint:
            return (self._nudge, Ink.BAD) if self._nudge else (self._hint, Ink.GOOD)
        return talk.news(
            self.session.match,
            self.view,
            self.panel,
            is_rolling=bool(self.frame),
            is_answered=self.cursor.answer is not None,
        )

    def heading(self) -> str:
        return match_title(self.session.match, len(self.session.match.rounds) - 1)

    def status(self) -> str:
        return match_status(self.session.match, self.session.standing)

    def labels(self) -> Mapping[str, str]:
        view, panel, labels = self.view, self.panel, dict.fromkeys(_ACTIONS, "")
        if view.prompt:
            labels |= {"hint": "hint", "type": "" if view.prompt.kind == "choice" else "type"}
            labels["copy"] = (
                "use scales" if view.scales and view.scales.is_used and not self.is_weighing else ""
            )
        elif view.phase == "see":
            labels["see"] = f"next {panel.unit}"
        elif view.phase == "decide":
            labels |= {
                "buy": panel.buy if any(offer.is_open for offer in view.offers) else "",
                "hint": "hint",
            }
        if self.session.is_marked:
            labels["hint"] = ""
        if view.scales:
            labels["turn"] = "scales or curve"
            if view.scales.open_clues and view.phase != "over":
                labels["switch"] = "leave scales" if self.is_weighing else "scales"
        if self.is_weighing:
            labels |= {"chips": "chips", "heap": "2 chips", "row": "row", "weighed": "go on"}
        elif view.prompt:
            labels["slide"] = {"choice": "choose", "ratio": "move"}.get(view.prompt.kind, "by 5")
            labels |= {"confirm": "confirm", "nudge": "" if view.prompt.kind == "choice" else "by 1"}
        elif view.phase == "decide":
            across, down = panel.arrows(view)
            labels |= {"across": across, "down": down, "call": "go on" if view.forecast else "call"}
        return labels

    def working(self) -> str:
        level, view = self.session.match.level, self.view
        scales = scales_in_words(view) if view.scales else []
        return "\n".join([level.lesson, level.rule, "", view.story, *self.panel.facts(view), "", *scales])

    def typed(self, text: str) -> bool:
        is_number = bool(self.labels()["type"]) and (text[0].isdigit() or text[0] in ".,")
        if is_number:
            self.action_type(text)
        return is_number

    def opened(self) -> None:
        self.set_timer(HEAD_START, self._prepare_referee)

    def action_buy(self) -> None:
        self._move(Move("buy", self.cursor.test))

    def action_see(self) -> None:
        self._move(Move("see"))

    def action_call(self) -> None:
        if self.cursor.call is None:
            self._nudge = f"Nothing is chosen yet. {self.panel.how_to_call(self.view)}"
        else:
            self._move(Move("call", self.cursor.call))

    def action_confirm(self) -> None:
        if self.cursor.answer is not None:
            self._move(Move("answer", self.cursor.answer))
        elif self.view.prompt and self.view.prompt.kind == "choice":
            self._nudge = "Nothing is chosen yet. Choose with ← or →, then press enter."
        else:
            scales = "Press space to use your scales, move" if self.labels()["copy"] else "Move"
            self._nudge = f"You have not answered yet. {scales} the slider with ← or →, or type a number."

    def action_across(self, step: int) -> None:
        self.panel.point(self.view, self.cursor, across=step)

    def action_down(self, step: int) -> None:
        self.panel.point(self.view, self.cursor, down=step)

    def action_slide(self, step: int) -> None:
        is_fine = self.view.prompt and self.view.prompt.kind in ("choice", "ratio")
        self.action_nudge(step if is_fine else 5 * step)

    def action_nudge(self, steps: int) -> None:
        if self.view.prompt:
            self.cursor.answer = answering.moved(self.view.prompt, self.cursor.answer, steps)

    def action_chips(self, step: int) -> None:
        if self.weigher:
            self.weigher.nudge(step)

    def action_heap(self, step: int) -> None:
        self.action_chips(4 * step)

    def action_row(self, step: int) -> None:
        if self.weigher:
            self.weigher.step(step)

    def action_weighed(self) -> None:
        """On to the next clue that has no chips, and from the last to the answer or the table."""
        if not (weigher := self.weigher):
            return
        if weigher.clue in weigher.unweighed and self.view.prompt:
            self._nudge = "Put this row's chips down with ← or →. Or just type your answer."
        elif later := [clue for clue in weigher.unweighed if clue.key > weigher.clue.key]:
            weigher.point_at(later[0])
        elif self.view.prompt and self.cursor.answer is not None:
            self.action_confirm()
        else:
            weigher.has_keys = False

    def action_copy(self) -> None:
        self.cursor.answer = answers.from_scales(self.view)

    def action_switch(self) -> None:
        if self.weigher:
            self.weigher.has_keys = not self.weigher.has_keys
            self._shows_chart = False

    def action_turn(self) -> None:
        self._shows_chart = not self._is_chart_in_front()
        if self.weigher and self._shows_chart:
            self.weigher.has_keys = False

    def action_type(self, start: str = "") -> None:
        if prompt := self.view.prompt:

            def answer(text: str) -> None:
                self._move(Move("answer", answers.read_answer(prompt, text)))

            field = Field("answer", answers.example(prompt), start)
            Form.single(prompt.text, field, answer).open(self.arcade)

    def action_hint(self) -> None:
        if self.session.hint_costs_stars and not self._is_warned:
            self._is_warned = True
            cost = "the stars and this round's mark" if self.session.counts else "the match's stars"
            self.arcade.tell(f"No free hints are left: it costs {cost}. Press h again.")
        elif not self._hint:
            self.session.move(Move("hint"))
            self.view = self.session.view()
            self.arcade.hold_input(self._fetch_hint())

    def before_input(self) -> None:
        super().before_input()
        self._nudge = ""

    def draw(self, area: Area) -> None:
        view, cursor, panel = self.view, self.cursor, self.panel
        cursor.frame = self.frame
        story_rows = min(
            len(wrapped(view.story, min(area.width, WIDEST_TEXT))),
            3 if panel.art_rows and area.height < 30 else 6,
        )
        talk_rows = 6 if area.height > 23 or (view.prompt and area.height > 21) else 5
        # A long hint or working takes rows from the picture, so that it is never cut short.
        said = [self.message()[0], view.prompt.text if view.prompt else talk.reaches(view)]
        if not self._hint and (not view.scales or talk.reaches(view)):
            said.append(talk.rule(self.session.match))
        talk_rows = min(max(talk_rows, 1 + sum(len(wrapped(text, area.width)) for text in said)), 9)
        layout = arrange(area, panel, (story_rows, panel.menu_rows(view), talk_rows))
        layout.top.paragraph(view.story)
        panel.art(layout.art, view, cursor)
        panel.menu(layout.menu, self.settled, cursor)
        self._draw_instruments(layout)
        self._draw_talk(layout.talk, shows_rule=not layout.is_large)

    def _draw_instruments(self, layout: RoundLayout) -> None:
        view, level = self.settled, self.session.match.level
        if self.session.match.round.case.help == "guess":
            notes.first_steps(layout, view, self.panel)
            return
        if layout.is_large:
            notes.evidence(controls.framed(layout.notes, "what you know"), view, self.panel)
            if self.weigher:
                notes.method(controls.framed(layout.method, "the method"), level)
                self.panel.chart(controls.framed(layout.chart), view, self.cursor)
                self._draw_scales(controls.framed(layout.main, self._scales_title()))
            else:
                notes.method(controls.framed(layout.chart.joined(layout.method), "the method"), level)
                self.panel.chart(controls.framed(layout.main), view, self.cursor)
            return
        head, main = layout.main.above(1 if self.weigher else 0)
        if self._is_chart_in_front():
            self.panel.chart(main, view, self.cursor)
            controls.rule(head, "v scales")
        else:
            self._draw_scales(main)
            controls.rule(head, self._scales_title(), "v curve")
        head.on_click(self.action_turn)

    def _scales_title(self) -> str:
        if not self.labels()["switch"]:
            return "scales"
        return "scales · tab leaves" if self.is_weighing else "scales · tab to load"

    def _draw_scales(self, area: Area) -> None:
        view = self.settled
        if self.weigher and view.scales:
            is_on_offer = view.phase == "decide" and view.offers and view.offers[self.cursor.test].is_open
            ghosts = view.scales.ghosts[self.cursor.test] if is_on_offer else ()
            self.weigher.scales = view.scales
            self.weigher.draw(area, ghosts if view.scales.out.count(False) > 1 else ())
            self.weigher.scales = self.view.scales or view.scales

    def _is_chart_in_front(self) -> bool:
        scales = self.view.scales
        if not scales or self.is_weighing:
            return not scales
        if self._shows_chart is None:
            return {"head": self.view.forecast, "worked": self.panel.leads_with_chart(self.view)}.get(
                scales.help, False
            )
        return self._shows_chart

    def _draw_talk(self, area: Area, *, shows_rule: bool) -> None:
        view = self.view
        question = wrapped(view.prompt.text, area.width) if view.prompt else ()
        reaches = talk.reaches(self.settled)
        words, foot = area.above(-(len(question) + (2 if reaches else 1)))
        has_room = shows_rule and not self._hint
        talk.draw_words(words, self.message(), talk.rule(self.session.match) if has_room else "")
        if view.prompt and not self.frame:
            foot.block(0, 0, question, Ink.STRONG)
            answering.draw(foot.row(len(question)), view, self.cursor.answer, self._set_answer)
        elif view.phase == "decide":
            foot.text(0, 0, reaches, Ink.ACCENT)
            talk.draw_purse(foot.row(foot.height - 1), self.settled, self.cursor.test, self.panel.unit)

    def _set_answer(self, answer: float) -> None:
        self.cursor.answer = answer
        if self.weigher:
            self.weigher.has_keys = False

    def _look(self, view: View) -> None:
        """Take in the session's new position, and move the cursor off whatever is no longer possible."""
        self._before, self.view = self.view, view
        cursor = self.cursor
        cursor.answer = None
        if view.offers and not view.offers[cursor.test].is_open:
            cursor.test = self.panel.next_test(view, cursor.test)
        if cursor.call is not None and self.panel.forgets_call(view, cursor.call):
            cursor.call = None
        if not view.scales:
            self.weigher = None
            return
        self.weigher = weigher = Weigher(view.scales, self._put_chips, self.panel.right_pan)
        is_ratio = view.prompt and view.prompt.kind == "ratio"
        weigher.point_at(
            weigher.unweighed[0] if weigher.unweighed and not is_ratio else view.scales.clues[-1]
        )
        weigher.has_keys = bool(view.prompt and weigher.unweighed and view.scales.help != "head")

    def _put_chips(self, move: Move) -> None:
        self._tell(self.session.move(move))
        self._before = self.view = self.session.view()
        if self.weigher and self.view.scales:
            self.weigher.scales = self.view.scales
        if self.view.prompt:
            self.action_copy()

    def _move(self, move: Move) -> None:
        self._tell(self.session.move(move))
        self._hint = ""
        self._look(self.session.view())
        if move.kind in ("buy", "see"):
            self.animate_frames(ROLL_FRAMES)

    def _tell(self, news: str) -> None:
        if news:
            self.arcade.tell(news)

    def _prepare_referee(self) -> None:
        self.arcade.aside(self.session.referee.prepare)

    async def _fetch_hint(self) -> None:
        self._hint = f"{self.session.hint_name}: {await self.arcade.aside(self.session.hint)}"
