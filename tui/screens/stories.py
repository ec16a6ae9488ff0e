"""The library of classic problems."""

import tomllib
from functools import cache
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from bayes_arcade.core.files.library import shipped
from bayes_arcade.tui.routes import ToShippedLab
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

    def heading(self) -> str:
        return "Stories · classic problems, each with its lab"

    def body(self) -> ComposeResult:
        with Vertical(id="page"), Horizontal(classes="menu-page"):
            yield Menu(plain(story.title) for story in _stories())
            with Vertical():
                yield Words(_stories()[0].text, id="about")
                yield Words("" if self.arcade.visit.student else OWN_QUESTION, classes="aside")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#about", Words).say(_stories()[event.option_index].text)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.arcade.go(ToShippedLab(_stories()[event.option_index].name))


@cache
def _stories() -> list[_Story]:
    tables = {name: tomllib.loads(path.read_text(encoding="utf-8")) for name, path in shipped().items()}
    return [_Story(name, table["title"], " ".join(table["story"].split())) for name, table in tables.items()]
