"""Two plain lists: the scenario library and the settings."""

import tomllib
from functools import cache, partial
from typing import NamedTuple

from bayes_arcade.core.files.library import shipped
from bayes_arcade.tui.arcade import SETTINGS
from bayes_arcade.tui.canvas import Area
from bayes_arcade.tui.page import Key, Page, window
from bayes_arcade.tui.palette import Ink
from bayes_arcade.tui.widgets import controls


class Item(NamedTuple):
    label: str
    about: str
    hint: str = ""


class Menu(Page):
    verb = ""
    row = 0

    def items(self) -> list[Item]:
        raise NotImplementedError

    def enter(self) -> None:
        raise NotImplementedError

    def commands(self) -> list[Key]:
        return [
            Key("enter", self.verb, self.enter),
            Key.pair("up down", "choose", lambda step: self._choose(self.row + step)),
        ]

    def draw(self, whole: Area) -> None:
        items = self.items()
        pitch = controls.spacing(len(items), whole.height)
        menu, about = whole.centred(min(whole.width, 96), max(len(items) * pitch, 12)).beside(30, gap=3)
        for y, row in enumerate(window(self.row, len(items), menu.height)):
            menu.spans(
                0,
                y * pitch,
                controls.pointer(row == self.row),
                (items[row].label, Ink.ACCENT if row == self.row else Ink.TEXT),
            )
            menu.row(y * pitch).on_click(partial(self._click, row))
        y = about.paragraph(items[self.row].about)
        about.paragraph(items[self.row].hint, Ink.DIM, y + 1)

    def _choose(self, row: int) -> None:
        self.row = row % len(self.items())

    def _click(self, row: int) -> None:
        self.row = row
        self.enter()


class Library(Menu):
    title = "Stories · classic problems, each with its lab"
    topic = "library"
    verb = "open"

    def items(self) -> list[Item]:
        own = (
            ""
            if self.arcade.visit.student
            else "To ask a question of your own:\nbayes-arcade new question.toml"
        )
        return [Item(title, story, own) for title, story in _stories().values()]

    def enter(self) -> None:
        from bayes_arcade.tui.labs.opening import shipped_lab

        self.arcade.open(shipped_lab(self.arcade, list(_stories())[self.row]))


class Settings(Menu):
    title = "Options"
    topic = "options"
    verb = "change"
    _ABOUT = (
        "A dark or a light screen. Set NO_COLOR in the environment for no colour at all.",
        "Dice tumble for a fifth of a second. Any key skips it.",
        "Draw everything in ASCII, for fonts that lack braille or box characters.",
    )

    def items(self) -> list[Item]:
        return [
            Item(f"{name:<12}{self.arcade.settings[name]}", about)
            for name, about in zip(SETTINGS, self._ABOUT)
        ]

    def enter(self) -> None:
        name, values = list(SETTINGS.items())[self.row]
        self.arcade.choose(name, values[values.index(self.arcade.settings[name]) - 1])


@cache
def _stories() -> dict[str, tuple[str, str]]:
    tables = {name: tomllib.loads(path.read_text(encoding="utf-8")) for name, path in shipped().items()}
    return {name: (table["title"], " ".join(table["story"].split())) for name, table in tables.items()}
