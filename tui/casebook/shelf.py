"""The casebook's menu: today's case, the written ones, and a new one."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from bayes_arcade.core.casebook.shelf import written
from bayes_arcade.core.play.levels import CASE
from bayes_arcade.tui.routes import ToMatch
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.widgets.stock import Menu, Words, plain

DAILY_BLURB = (
    "Everyone gets the same case today. Your first attempt counts, and the result is yours to share."
)
NEW_BLURB = "A case that nobody has seen before, with new people in a new place."
NOTE = "Five suspects and six hours. The culprit is drawn afresh each time, so a case can end differently."


class Shelf(ArcadeScreen):
    """Each written case shows its best stars."""

    topic = "case"

    def heading(self) -> str:
        return "The casebook"

    def status(self) -> str:
        return self.arcade.player.daily().summary

    def body(self) -> ComposeResult:
        with Vertical(id="page"), Horizontal(classes="menu-page", id="shelf"):
            yield Menu(self._lines())
            with Vertical():
                yield Words(DAILY_BLURB, id="about")
                yield Words(NOTE, classes="aside")
        yield self.extra(cards.method_and_words, "glossary")

    def resumed(self) -> None:
        menu = self.query_one(Menu)
        menu.show(self._lines(), menu.highlighted)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        blurbs = [DAILY_BLURB, *(case.story for case in written()), NEW_BLURB]
        self.query_one("#about", Words).say(blurbs[event.option_index])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        player, names = self.arcade.player, [case.name for case in written()]
        if event.option_index == 0:
            self.arcade.go(ToMatch(player.start_daily()))
        elif event.option_index <= len(names):
            self.arcade.go(ToMatch(player.start_written(names[event.option_index - 1])))
        else:
            self.arcade.go(ToMatch(player.start_mystery()))

    def _lines(self) -> Iterator[Content]:
        stars = self.arcade.player.store.stars_by_name(CASE)
        yield plain("Today's case", "bold")
        for number, case in enumerate(written(), 1):
            yield plain(f"{number} {case.title:<29}{('★' * stars.get(case.title, 0)).ljust(3, '☆')}")
        yield plain("A new case")
