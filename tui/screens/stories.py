"""The library of classic problems."""

import tomllib
from functools import cache
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from bayes_arcade.core.files.library import shipped
from bayes_arcade.tui.routes import ToMatch, ToShippedLab
from bayes_arcade.tui.screens import previews
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.widgets.stock import Menu, Words, plain

OWN_QUESTION = "To ask a question of your own:\nbayes-arcade new question.toml"


class _Story(NamedTuple):
    name: str
    title: str
    text: str


class Stories(ArcadeScreen):
    """A menu of the shipped scenarios, each with its story."""

    topic = "library"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("l", "lab", "straight to the lab")]

    def heading(self) -> str:
        return "Stories · classic problems, to guess and then explore"

    def body(self) -> ComposeResult:
        with Vertical(id="page"), Horizontal(classes="menu-page"):
            yield Menu(plain(story.title) for story in _stories())
            with Vertical():
                yield Words(_stories()[0].text, id="about")
                yield Words("" if self.arcade.visit.student else OWN_QUESTION, classes="aside")
        yield self.extra(lambda area: previews.story(area, self._chosen))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#about", Words).say(_stories()[event.option_index].text)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.arcade.go(ToMatch(self.arcade.player.start_story(_stories()[event.option_index].name)))

    def action_lab(self) -> None:
        self.arcade.go(ToShippedLab(self._chosen))

    @property
    def _chosen(self) -> str:
        return _stories()[self.query_one(Menu).highlighted or 0].name


@cache
def _stories() -> list[_Story]:
    tables = {name: tomllib.loads(path.read_text(encoding="utf-8")) for name, path in shipped().items()}
    return [_Story(name, table["title"], " ".join(table["story"].split())) for name, table in tables.items()]
