"""Text fields at the foot of the screen. A refused value keeps its text, and gets its message beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.canvas import Area, wrapped
from bayes_arcade.tui.palette import Ink


@dataclass
class Field:
    name: str
    help: str
    text: str = ""


class Form:
    def __init__(self, title: str, fields: Sequence[Field], submit: Callable[[dict[str, str]], None]) -> None:
        self.title, self.fields, self._submit = title, fields, submit
        self.error = ""
        self.focus(0)

    @classmethod
    def single(cls, title: str, field: Field, submit: Callable[[str], None]) -> "Form":
        return cls(title, [field], lambda texts: submit(texts[field.name]))

    @property
    def field(self) -> Field:
        return self.fields[self.row]

    def focus(self, row: int) -> None:
        self.row = row % len(self.fields)
        self.caret = len(self.field.text)

    def submit(self) -> bool:
        try:
            self._submit({field.name: field.text.strip() for field in self.fields})
        except InputError as error:
            names = [f"--{field.name}" for field in self.fields]
            if error.place in names:
                self.focus(names.index(error.place))
            self.error = (error.problem if error.place in names else str(error)).replace("--", "")
            return False
        return True

    def insert(self, text: str, most: int) -> None:
        text = "".join(char if char.isprintable() else " " for char in text[: most + 1])
        if len(self.field.text) + len(text) > most:
            self.error = f"That is too long: a field holds {most:,} characters."
        else:
            self._replace(self.caret, self.caret, text)

    def edit(self, key: str) -> None:
        end = len(self.field.text)
        moves = {
            "left": self.caret - 1,
            "right": self.caret + 1,
            "home": 0,
            "ctrl+a": 0,
            "end": end,
            "ctrl+e": end,
        }
        cuts = {
            "backspace": (self.caret - 1, self.caret),
            "delete": (self.caret, self.caret + 1),
            "ctrl+u": (0, end),
        }
        if key in moves:
            self.caret = min(max(moves[key], 0), end)
        elif key in cuts:
            self._replace(max(cuts[key][0], 0), cuts[key][1], "")

    def draw(self, body: Area) -> None:
        notes = wrapped(self.error or self.field.help, body.width - 2)[:4]
        _, area = body.above(-(1 + len(self.fields) + max(len(notes), 1)))
        area.fill()
        area.row(0).fill("─", Ink.FAINT)
        area.text(1, 0, f" {self.title} ", Ink.STRONG)
        left = max(len(field.name) for field in self.fields) + 4
        y = 1
        for row, field in enumerate(self.fields):
            focused = row == self.row
            area.text(0, y, f"{'▸' if focused else ' '} {field.name}", Ink.ACCENT if focused else Ink.DIM)
            box = area.part(left, y, height=1)
            box.fill(" ", Ink.BAR)
            first = max(self.caret - box.width + 2, 0) if focused else 0
            if focused:
                x = box.text(0, 0, field.text[first : self.caret], Ink.BAR_STRONG)
                after = field.text[self.caret : self.caret + box.width]
                box.spans(x, 0, (after[:1] or " ", Ink.CHOSEN), (after[1:], Ink.BAR_STRONG))
                area.block(2, y + 1, notes, Ink.BAD if self.error else Ink.DIM)
            else:
                box.text(0, 0, field.text[: box.width + 1], Ink.BAR)
            area.row(y).on_click(partial(self.focus, row))
            y += 1 + focused * len(notes)

    def _replace(self, start: int, stop: int, text: str) -> None:
        self.field.text = self.field.text[:start] + text + self.field.text[stop:]
        self.caret, self.error = start + len(text), ""
