"""A page is one screenful: it says which keys it takes, and draws itself from its state."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from bayes_arcade.tui.canvas import Area

if TYPE_CHECKING:
    from bayes_arcade.tui.arcade import Arcade

Action = Callable[[], None]
_GLYPHS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc"}


class Key:
    """One command, declared once for the keyboard, the footer, the mouse and the help."""

    def __init__(self, names: str, label: str, *actions: Action, footer: bool = True) -> None:
        self.actions = dict(zip(names.split(), actions, strict=True))
        self.caps, self.label, self.footer = _caps(names), label, footer

    @classmethod
    def pair(
        cls, names: str, label: str, step: Callable[[int], None], size: int = 1, *, footer: bool = True
    ) -> Key:
        return cls(names, label, lambda: step(-size), lambda: step(size), footer=footer)

    @property
    def width(self) -> int:
        return sum(map(len, self.caps)) + 1 + len(self.label)


class Page:
    title = ""
    topic = "home"  # its text in assets/help
    footer_rows = 1
    frames = 0  # of an animation still to be shown

    def __init__(self, arcade: Arcade) -> None:
        self.arcade = arcade

    def status(self) -> str:
        return ""

    def commands(self) -> list[Key]:
        return []

    def draw(self, area: Area) -> None:
        raise NotImplementedError

    def working(self) -> str:
        """Where the numbers now on screen come from, for the help."""
        return ""

    def typed(self, text: str) -> None:
        """A character that is not a key, or a paste."""

    def resumed(self) -> None:
        """The page above has closed."""


@cache
def _caps(names: str) -> tuple[str, ...]:
    caps = [_GLYPHS.get(name, name) for name in names.split()]
    gap = "" if all(cap in "←→↑↓" for cap in caps) else "/"
    return (*(cap + gap for cap in caps[:-1]), caps[-1])


def window(cursor: int, count: int, rows: int) -> range:
    """The items to show of a list too long for its rows. It turns by pages, so little is redrawn."""
    first = max(min(cursor // max(rows, 1) * rows, count - rows), 0)
    return range(first, min(first + rows, count))
