"""Plain Textual screens with the same widgets as ours, which do no work: the yardstick for opening one.

Usage: python bare.py SCREEN KEYS PAIRS, with that many single keys and pairs of arrows in the footer. Enter
opens the screen and Esc closes it. A Static of fixed text stands for a canvas.
"""

import sys
from pathlib import Path

from textual.app import App
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Footer, Input, Markdown, OptionList, Static, Tabs

HELP = (Path(__file__).parents[2] / "assets/help/die.md").read_text(encoding="utf-8")
LINE = "The croupier draws one die from a bag, and each roll of it costs three points."


SCREEN, KEYS, PAIRS = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
FOOTER = [
    *(
        Binding(key, f"bell({key!r})", label, group=Binding.Group(label, compact=True))
        for label in ("left right", "up down")[:PAIRS]
        for key in label.split()
    ),
    *(Binding(key, f"bell({key!r})", "key") for key in "abcdefghi"[: KEYS - 1]),
    Binding("escape", "app.pop_screen", "back"),
]


class Canvas(Screen):
    BINDINGS = FOOTER

    def compose(self):
        yield Static("Title")
        yield Static("\n".join([LINE] * (self.app.size.height - 2)))
        yield Footer(compact=True)


class Help(Screen):
    BINDINGS = FOOTER

    def compose(self):
        yield Static("Title")
        with Vertical(), Horizontal():
            yield VerticalScroll(Static(LINE), Markdown(HELP))
            yield Vertical(Static("Keys"), OptionList(*(f"key {row}" for row in range(15)), compact=True))
        yield Footer(compact=True)


class Profile(Screen):
    BINDINGS = FOOTER

    def compose(self):
        yield Static("Title")
        yield Tabs("Summary", "Calibration", "Slips", "History")
        yield Vertical(*(Static(LINE) for _ in range(4)))
        yield Footer(compact=True)


class Form(ModalScreen):
    BINDINGS = FOOTER
    CSS = "Form { background: transparent; align-vertical: bottom } HorizontalGroup Static { width: 8 }"

    def compose(self):
        with VerticalGroup():
            for _ in range(6):
                entry = Input("4,6,8", compact=True)
                entry.cursor_blink = False
                yield HorizontalGroup(Static("name"), entry)
            yield Static(LINE)
        yield Footer(compact=True, show_command_palette=False)


class Bare(App):
    BINDINGS = (Binding("enter", "open", show=False),)

    def compose(self):
        yield Static("Press Enter")
        yield Footer(compact=True)

    def action_open(self):
        self.push_screen(globals()[SCREEN]())


Bare().run()
