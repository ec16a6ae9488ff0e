"""Help for the page beneath: where its numbers come from, what it means, and all its keys."""

from functools import partial

from bayes_arcade.assets import ASSETS
from bayes_arcade.tui import frame
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.canvas import Area, wrapped
from bayes_arcade.tui.page import Action, Key, Page
from bayes_arcade.tui.palette import Ink


class Help(Page):
    def __init__(self, arcade: Arcade, about: Page) -> None:
        super().__init__(arcade)
        self.title = f"Help · {about.title}"
        self._now = about.working().strip()
        self._text = (ASSETS / "help" / f"{about.topic}.txt").read_text(encoding="utf-8")
        self._keys = [
            Key(
                " ".join(key.actions),
                key.label,
                *(partial(self._run, action) for action in key.actions.values()),
            )
            for key in about.commands()
        ]
        self._first = self._last_first = 0

    def commands(self) -> list[Key]:
        scroll = [
            Key.pair("up down", "scroll", self._scroll, 3),
            Key("space", "more", partial(self._scroll, 15)),
        ]
        return [*scroll, Key("enter", "close", self.arcade.back)]

    def draw(self, whole: Area) -> None:
        words, keys = whole.centred(min(whole.width, 116), whole.height).part(y=1).beside(-27, gap=3)
        lines = [(line, Ink.STRONG) for line in wrapped(self._now + "\n\n", words.width)] if self._now else []
        for paragraph in self._text.split("\n\n"):
            heading = paragraph.startswith("#")
            lines += [
                (line, Ink.ACCENT if heading else Ink.TEXT)
                for line in wrapped(" ".join(paragraph.lstrip("#").split()), words.width)
            ]
            lines += [] if heading else [("", Ink.TEXT)]
        self._last_first = max(len(lines) - words.height, 0)
        first = min(self._first, self._last_first)
        for y, (line, ink) in enumerate(lines[first : first + words.height - 1]):
            words.text(0, y, line, ink)
        words.text(0, words.height - 1, "↓ more" * (first < self._last_first), Ink.DIM)
        keys.text(0, 0, "Keys", Ink.ACCENT)
        for y, key in enumerate([*self._keys, Key("q", "quit", self.arcade.quit)], 1):
            frame.draw_key(keys, 0, y, key, label_at=9)

    def _scroll(self, rows: int) -> None:
        self.arcade.canvas()  # how far the text runs is known only once it is laid out
        self._first = min(max(self._first + rows, 0), self._last_first)

    def _run(self, action: Action) -> None:
        self.arcade.back()
        action()
