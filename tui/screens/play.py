"""A round in play."""

from functools import partial

from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.levels import Level
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.questions import SLIGHT_LOSS
from bayes_arcade.core.play.review import Referee, Review
from bayes_arcade.core.play.view import Prompt, view_of
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.core.wording import plural, points
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area, wrapped
from bayes_arcade.tui.form import Field, Form
from bayes_arcade.tui.page import Key, Page
from bayes_arcade.tui.palette import Ink
from bayes_arcade.tui.screens import answering
from bayes_arcade.tui.screens.debrief import Debrief, match_status, match_title
from bayes_arcade.tui.screens.layout import WIDEST_TEXT, arrange
from bayes_arcade.tui.stages import stage_for
from bayes_arcade.tui.stages.base import Cursor

ROLL_FRAMES = 4


def journal_for(arcade: Arcade, level: Level, seed: str | None = None) -> Journal:
    assignment = arcade.visit.assignment
    if seed is None and assignment and assignment.includes(level.key):
        class_seed = assignment.seed_of(level.key)
        seed = None if (level.key, class_seed) in arcade.store.finished() else class_seed
    return Journal.begin(arcade.store, Match.start(level, seed or arcade.new_seed()), any_seed=seed is None)


def open_level(arcade: Arcade, level: Level) -> None:
    open_match(arcade, journal_for(arcade, level))


def open_match(arcade: Arcade, journal: Journal) -> None:
    """Pick up wherever the match stands."""
    if journal.match.reviewed:
        arcade.open(Debrief(arcade, journal, len(journal.match.reviews) - 1, in_play=True))
    else:
        page = Play(arcade, journal)
        arcade.open(page)
        page.carry_on()


class Play(Page):
    topic = "play"

    def __init__(self, arcade: Arcade, journal: Journal) -> None:
        super().__init__(arcade)
        self.journal = journal
        self.title = match_title(journal.match, len(journal.match.rounds) - 1)
        self.stage = stage_for(journal.match.level.game)
        self.cursor = Cursor()
        self.hint, self._warned = "", False
        self._referee = Referee(journal.match.round.case)
        self._look()
        arcade.aside(self._referee.prepare, lambda _: None)

    def status(self) -> str:
        return match_status(self.journal.match, self.arcade)

    def commands(self) -> list[Key]:
        view, cursor = self.view, self.cursor
        hint = Key("h", "hint", self._ask_hint)
        if view.prompt:
            confirm = Key("enter", "confirm", lambda: self._move(Move("answer", cursor.answer)))
            typing = [Key("t", "type", partial(self._type_in, view.prompt))] * (view.prompt.kind != "choice")
            return [*answering.keys(view.prompt, cursor), confirm, *typing, hint]
        if view.phase == "see":
            see = partial(self._move, Move("see"))
            return [
                Key("space", f"next {self.stage.unit}", see),
                Key("enter", f"next {self.stage.unit}", see, footer=False),
            ]
        if view.phase == "over":
            return []
        buy = Key("space", self.stage.buy, lambda: self._move(Move("buy", cursor.test)))
        label = view.call_names[cursor.call]
        return [
            buy,
            *self.stage.choosing(view, cursor),
            Key("enter", label[:16], lambda: self._move(Move("call", cursor.call))),
            hint,
        ]

    def typed(self, text: str) -> None:
        prompt = self.view.prompt
        if prompt and prompt.kind != "choice" and (text[:1].isdigit() or text[:1] in ".,"):
            self._type_in(prompt)
            self.arcade.paste(text)

    def working(self) -> str:
        return "\n".join([self.journal.match.level.lesson, "", self.view.story, *self.stage.facts(self.view)])

    def carry_on(self) -> None:
        """If the round is over, go to its debrief."""
        round_ = self.journal.match.round
        if round_.phase != "over":
            return
        if self._referee.is_ready(round_):
            self._reviewed(self._referee.review(round_))
        else:
            self.arcade.aside(partial(self._referee.review, round_), self._reviewed, holding_input=True)

    def draw(self, area: Area) -> None:
        view, cursor, stage = self.view, self.cursor, self.stage
        cursor.frame = self.frames
        # The curves and bars wait for the roll to land.
        settled = self._before if self.frames else view
        layout = arrange(
            area,
            stage,
            min(len(wrapped(view.story, min(area.width, WIDEST_TEXT))), 3),
            6 if area.height > 21 else 5,
        )
        layout.top.paragraph(view.story)
        stage.art(layout.art, view, cursor)
        menu, spare = layout.menu.above(16)
        stage.menu(menu, settled, cursor)
        if spare.height >= 5 and self.journal.match.round.moves:
            spare.paragraph(self.journal.match.level.lesson, Ink.DIM, 1)
        stage.chart(layout.chart, settled, cursor)
        self._draw_talk(layout.talk)

    def _draw_talk(self, area: Area) -> None:
        view = self.view
        question = wrapped(view.prompt.text, area.width) if view.prompt else ()
        words, foot = area.above(-(len(question) + 1))
        message, ink = self._message()
        words.paragraph(message, ink, y=int(len(wrapped(message, words.width)) < words.height))
        if view.prompt and not self.frames:
            foot.block(0, 0, question, Ink.STRONG)
            answering.draw(foot.row(len(question)), view.prompt, self.cursor)
        elif view.phase == "decide":
            left = "" if view.left is None else f" · {plural(view.left, self.stage.unit)} left"
            foot.text(0, 0, f"{points(view.spent)} spent{left}{' · assisted' * view.assisted}", Ink.DIM)

    def _message(self) -> tuple[str, Ink]:
        view, match = self.view, self.journal.match
        if self.hint:
            return f"Hint: {self.hint}", Ink.GOOD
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
        return "" if self.frames else self.stage.heard(view), Ink.TEXT

    def _look(self) -> None:
        view = view_of(self.journal.match.round)
        cursor = self.cursor
        if view.prompt:
            cursor.answer = answering.opening_answer(view.prompt)
        if view.offers and not view.offers[cursor.test].is_open:
            cursor.test = next((test for test, offer in enumerate(view.offers) if offer.is_open), cursor.test)
        if tuple(view.calls) == view.answers and view.ruled_out[cursor.call] and len(view.offers) == 1:
            cursor.call = view.ruled_out.index(False)
        self.view = view

    def _move(self, move: Move) -> None:
        moved = self.journal.match.apply(move)
        self.journal.record(moved)
        if self.journal.match.practice != moved.practice:
            self.arcade.tell("Another copy moved in this match first, so this one goes on as practice.")
        self.hint, self._before = "", self.view
        self._look()
        if move.kind in ("buy", "see"):
            self.arcade.animate(ROLL_FRAMES)
        self.carry_on()

    def _reviewed(self, review: Review) -> None:
        self.journal.record(self.journal.match.with_review(review))
        self.arcade.give_way()
        open_match(self.arcade, self.journal)

    def _ask_hint(self) -> None:
        def show(hint: str) -> None:
            self.hint = hint

        match = self.journal.match
        if not (self._warned or match.practice or match.assisted or match.round.assisted):
            self._warned = True
            self.arcade.tell("A match with a hint earns no stars or rank. Press h again to take one.")
        elif not self.hint:
            self.journal.record(match.apply(Move("hint")))
            self.view = view_of(self.journal.match.round)
            self.arcade.aside(partial(self._referee.hint, self.journal.match.round), show, holding_input=True)

    def _type_in(self, prompt: Prompt) -> None:
        field = Field("answer", answering.example(prompt))
        self.arcade.ask(
            Form.single(
                prompt.text,
                field,
                lambda text: self._move(Move("answer", answering.read_answer(prompt, text))),
            )
        )
