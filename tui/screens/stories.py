"""The games' labs, and the library of classic problems."""

import tomllib
from functools import cache
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.games.registry import GAMES, SUBJECTS, game
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.routes import ToMatch, ToShippedLab
from bayes_arcade.tui.screens import previews
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.widgets.stock import Menu, Words, plain

OWN_QUESTION = "To ask a question of your own:\nbayes-arcade new question.toml"
TEST_BLURB = "A test comes back positive. How worried should you be?"


class _Story(NamedTuple):
    name: str
    title: str
    text: str


class Stories(ArcadeScreen):
    """One menu: each game's lab, and then the shipped scenarios, each with its story."""

    topic = "library"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("l", "lab", "straight to the lab")]

    def __init__(self, *, at_labs: bool) -> None:
        super().__init__()
        self._menu = Menu(plain(story.title) for story in _stories())
        self._menu.highlighted = 0 if at_labs else len(SUBJECTS)

    def heading(self) -> str:
        return "Labs and Stories · classic problems, to guess and then explore"

    def body(self) -> ComposeResult:
        with Vertical(id="page"), Horizontal(classes="menu-page", id="stories"):
            yield self._menu
            with Vertical():
                yield Words(_stories()[self._row].text, id="about")
                yield Words("" if self.arcade.visit.student else OWN_QUESTION, classes="aside")
        yield self.extra(self._draw_preview)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#about", Words).say(_stories()[event.option_index].text)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(SUBJECTS):
            self.action_lab()
        else:
            self.arcade.go(ToMatch(self.arcade.player.start_story(_stories()[event.option_index].name)))

    def action_lab(self) -> None:
        self.arcade.go(ToShippedLab(_stories()[self._row].name))

    @property
    def _row(self) -> int:
        return self._menu.highlighted or 0

    def _draw_preview(self, area: Area) -> None:
        if self._row < len(SUBJECTS):
            previews.gallery(area, None, self._row, lambda row: setattr(self._menu, "highlighted", row))
        else:
            previews.story(area, _stories()[self._row].name)


@cache
def _stories() -> list[_Story]:
    tables = {name: tomllib.loads(path.read_text(encoding="utf-8")) for name, path in shipped().items()}
    labs = (
        _Story(name, f"Lab: {game(name).title}", f"{game(name).blurb}\n\n{previews.LAB_BLURB}")
        for name in GAMES
    )
    return [
        *labs,
        _Story("test", "Lab: A diagnostic test", f"{TEST_BLURB}\n\n{previews.LAB_BLURB}"),
        *(_Story(name, one["title"], " ".join(one["story"].split())) for name, one in tables.items()),
    ]
