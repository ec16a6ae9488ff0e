"""A round in play."""

from collections.abc import Mapping
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.timer import Timer

from bayes_arcade.core.play import answers
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.questions import SLIGHT_LOSS
from bayes_arcade.core.session import Session, Step
from bayes_arcade.core.wording import plural, points
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.drawing.canvas import Area, wrapped
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.games.generic.panel import Cursor
from bayes_arcade.tui.games.parts import panel_for
from bayes_arcade.tui.screens import answering
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.screens.form import Field, Form
from bayes_arcade.tui.screens.layout import WIDEST_TEXT, arrange
from bayes_arcade.tui.screens.match import match_status, match_title

ROLL_FRAMES, FRAME_SECONDS = 4, 0.05
HEAD_START = 0.1  # for the screen to be painted before the coach's thread competes with it
_ACTIONS = ("buy", "see", "across", "down", "slide", "nudge", "call", "confirm", "type", "hint")


class Play(ArcadeScreen):
    """The panel shows the game, and this turns keys into the session's moves."""

    topic = "play"
    session: Session
    step = Step.MOVE
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "buy", "buy"),
        Binding("space", "see", "next"),
        *pair("left right", "across", "call"),
        *pair("left right", "slide", "move"),
        *pair("up down", "down", "evidence"),
        *pair("down up", "nudge", "by 1"),
        Binding("enter", "call", "call"),
        Binding("enter", "confirm", "confirm"),
        Binding("enter", "see", show=False),
        Binding("t", "type", "type"),
        Binding("h", "hint", "hint"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.panel, self.cursor = session, panel_for(session.match.level.game), Cursor()
        self.view = self._before = session.view()
        self._hint, self._is_warned = "", False
        self._animation: Timer | None = None
        self._look()

    def heading(self) -> str:
        return match_title(self.session.match, len(self.session.match.rounds) - 1)

    def status(self) -> str:
        return match_status(self.session.match, self.session.counts)

    def labels(self) -> Mapping[str, str]:
        view, panel, labels = self.view, self.panel, dict.fromkeys(_ACTIONS, "")
        if view.prompt:
            slide = {"choice": "choose", "ratio": "move"}.get(view.prompt.kind, "by 5")
            labels |= {"slide": slide, "confirm": "confirm", "hint": "hint"}
            if view.prompt.kind != "choice":
                labels |= {"type": "type", "nudge": "by 1"}
        elif view.phase == "see":
            labels["see"] = f"next {panel.unit}"
        elif view.phase == "decide":
            across, down = panel.arrows(view)
            labels |= {"buy": panel.buy, "across": across, "down": down, "hint": "hint"}
            labels["call"] = "forecast" if view.forecast else "call"
        return labels

    def working(self) -> str:
        return "\n".join([self.session.match.level.lesson, "", self.view.story, *self.panel.facts(self.view)])

    def typed(self, text: str) -> bool:
        is_number = bool(self.labels()["type"]) and (text[0].isdigit() or text[0] in ".,")
        if is_number:
            self.action_type(text)
        return is_number

    def skip_animation(self) -> None:
        self.cursor.frame = 0
        if self._animation:
            self._animation.stop()
            self._animation = None

    def on_mount(self) -> None:
        self.call_after_refresh(self.set_timer, HEAD_START, self._prepare_referee)

    def action_buy(self) -> None:
        self._move(Move("buy", self.cursor.test))

    def action_see(self) -> None:
        self._move(Move("see"))

    def action_call(self) -> None:
        self._move(Move("call", self.cursor.call))

    def action_confirm(self) -> None:
        self._move(Move("answer", self.cursor.answer))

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

    def action_type(self, start: str = "") -> None:
        if prompt := self.view.prompt:

            def answer(text: str) -> None:
                self._move(Move("answer", answers.read_answer(prompt, text)))

            Form.single(prompt.text, Field("answer", answers.example(prompt), start), answer).open(
                self.arcade
            )

    def action_hint(self) -> None:
        if self.session.hint_costs_stars and not self._is_warned:
            self._is_warned = True
            self.arcade.tell("A match with a hint earns no stars or rank. Press h again to take one.")
        elif not self._hint:
            self.session.move(Move("hint"))
            self.view = self.session.view()
            self.arcade.hold_input(self._fetch_hint())

    def draw(self, area: Area) -> None:
        view, cursor, panel = self.view, self.cursor, self.panel
        # The curves and bars wait for the roll to land.
        settled = self._before if cursor.frame else view
        story_rows = min(len(wrapped(view.story, min(area.width, WIDEST_TEXT))), 3)
        layout = arrange(area, panel, story_rows, 6 if area.height > 21 else 5)
        layout.top.paragraph(view.story)
        panel.art(layout.art, view, cursor)
        menu, spare = layout.menu.above(16)
        panel.menu(menu, settled, cursor)
        if spare.height >= 5 and self.session.match.round.moves:
            spare.paragraph(self.session.match.level.lesson, Ink.DIM, 1)
        panel.chart(layout.chart, settled, cursor)
        self._draw_talk(layout.talk)

    def _draw_talk(self, area: Area) -> None:
        view = self.view
        question = wrapped(view.prompt.text, area.width) if view.prompt else ()
        words, foot = area.above(-(len(question) + 1))
        message, ink = self._message()
        words.paragraph(message, ink, y=1 if len(wrapped(message, words.width)) < words.height else 0)
        if view.prompt and not self.cursor.frame:
            foot.block(0, 0, question, Ink.STRONG)
            answering.draw(foot.row(len(question)), view.prompt, self.cursor)
        elif view.phase == "decide":
            notes = [f"{points(view.spent)} spent"]
            if view.left is not None:
                notes.append(f"{plural(view.left, self.panel.unit)} left")
            if view.assisted:
                notes.append("assisted")
            foot.text(0, 0, " · ".join(notes), Ink.DIM)

    def _message(self) -> tuple[str, Ink]:
        view, match = self.view, self.session.match
        if self._hint:
            return f"Hint: {self._hint}", Ink.GOOD
        if view.feedback:
            return view.feedback.feedback, Ink.BAD if view.feedback.loss >= SLIGHT_LOSS else Ink.GOOD
        if view.phase == "over":
            return "The coach is going over your moves…", Ink.DIM
        if view.call and not view.forecast:
            return f"Your call is made: {view.call}. One question before the reveal.", Ink.TEXT
        if not match.round.moves and (teaching := match.level.teaching(len(match.rounds) - 1)):
            return teaching, Ink.ACCENT
        if not view.seen:
            return match.level.lesson, Ink.DIM
        return "" if self.cursor.frame else self.panel.heard(view), Ink.TEXT

    def _look(self) -> None:
        """Take in the session's new position, and move the cursor off whatever is no longer possible."""
        self._before, self.view = self.view, self.session.view()
        view, cursor = self.view, self.cursor
        if view.prompt:
            cursor.answer = answering.opening_answer(view.prompt)
        if view.offers and not view.offers[cursor.test].is_open:
            cursor.test = next((test for test, offer in enumerate(view.offers) if offer.is_open), cursor.test)
        if tuple(view.calls) == view.answers and view.ruled_out[cursor.call] and len(view.offers) == 1:
            cursor.call = view.ruled_out.index(False)

    def _move(self, move: Move) -> None:
        if news := self.session.move(move):
            self.arcade.tell(news)
        self._hint = ""
        self._look()
        if move.kind in ("buy", "see") and self.arcade.visit.settings["animations"] == "on":
            self.cursor.frame = ROLL_FRAMES
            self._animation = self.set_interval(FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        self.cursor.frame -= 1
        if self.cursor.frame <= 0:
            self.skip_animation()
        self.redraw()

    def _prepare_referee(self) -> None:
        self.arcade.aside(self.session.referee.prepare)

    async def _fetch_hint(self) -> None:
        self._hint = await self.arcade.aside(self.session.hint)
