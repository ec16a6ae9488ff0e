"""A student's list of what has been set: today's lesson, and the earlier ones, which stay open."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList

from bayes_arcade.tui.routes import ToMatch
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.widgets.stock import Menu, Words, plain

NOTE = "Your first attempt at each counts, whenever you make it."


class LessonScreen(ArcadeScreen):
    """One that is done can be played again, on other cases or as practice."""

    topic = "lesson"

    def heading(self) -> str:
        return "Your lessons"

    def status(self) -> str:
        return self.arcade.visit.student

    def body(self) -> ComposeResult:
        with Vertical(id="page"), Vertical(id="lessons"):
            yield Menu(self._lines())
            yield Words(NOTE, classes="aside")
        yield self.extra(cards.method_and_words, "glossary")

    def resumed(self) -> None:
        menu = self.query_one(Menu)
        menu.show(self._lines(), menu.highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        player = self.arcade.player
        self.arcade.go(ToMatch(player.start_task(player.progress().tasks[event.option_index].task)))

    def _lines(self) -> Iterator[Content]:
        for one in self.arcade.player.progress().tasks:
            yield plain(f"{one.state:<7}", "bold") + plain(f"{one.task.level.title} ({one.when})")
