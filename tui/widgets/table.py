"""Textual's table, for rows of plain text."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from bayes_arcade.core.wording import printable
from bayes_arcade.tui.bindings import pair


class Table(DataTable[Text]):
    """Its first column is on the left, and the rest are figures."""

    BINDINGS: ClassVar[list[BindingType]] = [*pair("up down", ("cursor_up", "cursor_down"), "row")]

    def __init__(self, *, id: str | None = None, takes_keys: bool = True, gap: int = 2) -> None:
        super().__init__(id=id, cursor_type="row" if takes_keys else "none", cell_padding=0)
        self.can_focus = takes_keys
        self._gap = " " * gap
        self._shown: Sequence[Sequence[str]] = ()

    def show(self, rows: Sequence[Sequence[str]]) -> None:
        """A heading and its rows. The cursor stays where it was."""
        if len(rows) == len(self._shown) and rows[0] == self._shown[0]:
            # A class's table changes a few cells at a time, and filling it anew would hold up their keys.
            for row, (old, new) in enumerate(zip(self._shown[1:], rows[1:])):
                for column, cell in enumerate(self._cells(new) if old != new else ()):
                    if old[column] != new[column]:
                        is_wider = len(new[column]) > len(old[column])
                        self.update_cell_at(Coordinate(row, column), cell, update_width=is_wider)
            self._shown = rows
        else:
            self._shown, row = rows, self.cursor_row
            self.clear(columns=True)
            self.add_columns(*self._cells(rows[0]))
            self.extend(rows[1:])
            self.move_cursor(row=row)

    def extend(self, rows: Iterable[Sequence[str]]) -> None:
        """Add rows at the end."""
        self.add_rows(map(self._cells, rows))

    def _cells(self, row: Sequence[str]) -> list[Text]:
        first, *figures = map(printable, row)
        return [Text(first), *(Text(self._gap + figure, justify="right") for figure in figures)]
