"""Textual's own widgets, set up so that what they are given is only ever text."""

from collections.abc import Iterable
from typing import ClassVar

from rich.segment import Segment
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList, Static

from bayes_arcade.core.wording import printable
from bayes_arcade.tui.bindings import pair


def plain(text: str, style: str = "") -> Content:
    """Text with no markup read from it, and its control codes spelt out."""
    return Content.styled("\n".join(map(printable, text.split("\n"))), style)


class Words(Static):
    """A paragraph."""

    def __init__(self, text: str = "", *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(plain(text), id=id, classes=classes)
        self._said = text

    def say(self, text: str) -> None:
        """Change the text."""
        if text != self._said:
            self._said = text
            self.update(plain(text))


class Menu(OptionList):
    """One line to an option. A pointer shows the chosen one where colour cannot."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "choose"),
        *pair("up down", ("cursor_up", "cursor_down"), "move"),
    ]

    def __init__(
        self, lines: Iterable[Content] = (), *, id: str | None = None, takes_keys: bool = True
    ) -> None:
        super().__init__(*(Content("  ") + line for line in lines), id=id, compact=True)
        self.can_focus = takes_keys

    def show(self, lines: Iterable[Content], row: int | None) -> None:
        """Replace the options, and choose one or none."""
        self.set_options(Content("  ") + line for line in lines)
        self.highlighted = row

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted or not strip.cell_length:
            return strip
        return Strip.join([Strip([Segment("▸", next(iter(strip)).style)]), strip.crop(1)])
