"""Help for the screen beneath: where its numbers come from, what it means, and all its keys."""

from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Markdown, OptionList

from bayes_arcade.assets import ASSETS
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.screens import cards
from bayes_arcade.tui.screens.base import ArcadeScreen
from bayes_arcade.tui.widgets.stock import Menu, Words, plain


class _Page(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("up down", ("scroll_up", "scroll_down"), "scroll"),
        Binding("space", "page_down", "more"),
    ]


class Help(ArcadeScreen):
    """A click on one of the listed keys goes back and presses it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "app.back", "close"),
        Binding("question_mark", "app.back", show=False),
    ]

    def __init__(self, about: ArcadeScreen) -> None:
        super().__init__()
        self._heading, self._now = f"Help · {about.heading()}", about.working().strip()
        self._text = (ASSETS / "help" / f"{about.topic}.md").read_text(encoding="utf-8")
        listed = [
            binding
            for node, binding, _, _ in about.active_bindings.values()
            if binding.description and (binding.show or node is about or binding.key in ("q", "ctrl+p"))
        ]
        self._keys = [list(same) for _, same in groupby(listed, lambda binding: binding.group or binding.key)]

    def heading(self) -> str:
        return self._heading

    def body(self) -> ComposeResult:
        lines = (
            plain(f"{'/'.join(map(self.app.get_key_display, same)):<9}", "$accent")
            + plain(same[0].description)
            for same in self._keys
        )
        with Vertical(id="page"), Horizontal(id="help"):
            with _Page():
                if self._now:
                    yield Words(self._now, id="working")
                yield Markdown(self._text, open_links=False)
            yield Vertical(Words("  Keys", classes="heading"), Menu(lines, takes_keys=False), id="keys")
        yield self.extra(cards.method_and_words, "glossary")

    def on_mount(self) -> None:
        self.query_one(Menu).highlighted = None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.arcade.back()
        self.app.simulate_key(self._keys[event.option_index][-1].key)
