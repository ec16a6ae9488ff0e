"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from bayes_arcade.core.wording import printable


def write_csv(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """Text that a spreadsheet would run as a formula is marked as text."""
    csv.writer(file, lineterminator="\n").writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def _as_text(cell: str) -> str:
    return ("'" if cell.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(cell)
