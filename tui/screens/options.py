"""The player's settings."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.screens import previews
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.themes import THEMES
from bayes_arcade.tui.widgets.stock import Menu, Words, plain

ABOUT = {
    "theme": (
        "Dark, light, and then many others; ctrl+p finds one by name. "
        "Set NO_COLOR in the environment for no colour at all."
    ),
    "animations": "Dice tumble, and the truth waits for a beat. Any key skips it.",
    "characters": "Draw everything in ASCII, for fonts that lack braille or box characters.",
}


class OptionsScreen(ArcadeScreen):
    """Choosing a setting moves it on to its next value."""

    topic = "options"

    def __init__(self) -> None:
        super().__init__()
        self._bests = self.arcade.player.store.bests()

    def heading(self) -> str:
        return "Options"

    def body(self) -> ComposeResult:
        with Vertical(id="page"), Horizontal(classes="menu-page", id="options"):
            yield Menu(self._lines())
            yield Words(ABOUT["theme"], id="about")
        yield self.extra(self._draw_preview)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#about", Words).say(list(ABOUT.values())[event.option_index])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        app, name = self.arcade, list(ABOUT)[event.option_index]
        themes = list(dict.fromkeys([*(theme.name for theme in THEMES), *sorted(app.available_themes)]))
        values = {"theme": themes, "animations": ["on", "off"], "characters": ["unicode", "ascii"]}[name]
        now = app.visit.settings[name]
        app.visit.choose(name, values[(values.index(now) + 1) % len(values) if now in values else 1])
        if name == "theme":
            app.theme = app.visit.settings[name]
        self.query_one(Menu).show(self._lines(), event.option_index)
        self.refresh()

    def _draw_preview(self, area: Area) -> None:
        """The games' own pictures and colours show what a theme or ASCII does to them."""
        previews.gallery(area, self._bests, None, lambda _: None)

    def _lines(self) -> Iterator[Content]:
        return (plain(f"{name:<12}{self.arcade.visit.settings[name]}") for name in ABOUT)
