"""Observations by the group or the unit that each belongs to, for --by and --each."""

from dataclasses import dataclass

import numpy as np

from bayes_arcade.core.files.data.counting import Body, Coded
from bayes_arcade.core.files.data.table import Column
from bayes_arcade.core.inference.belief import Flags, Ints
from bayes_arcade.core.wording import folded, listed, quoted


@dataclass(frozen=True)
class Units:
    """Their names in the file's order, and then for each entry: whose it is, what, how many and where."""

    names: list[str]
    owners: Ints
    events: Ints
    amounts: Ints
    row_numbers: Ints

    def counts(self, size: int, chosen: Ints | None = None) -> Ints:
        """A row for each unit, or for each that is `chosen`, and a column for each of `size` events."""
        chosen = np.arange(len(self.names)) if chosen is None else chosen
        places = np.full(len(self.names), -1)
        places[chosen] = np.arange(len(chosen))
        rows = places[self.owners]
        counts = np.zeros((len(chosen), size), dtype=np.intp)
        np.add.at(counts, (rows[rows >= 0], self.events[rows >= 0]), self.amounts[rows >= 0])
        return counts


def owners_of(
    body: Body, column: Column, coded: Coded, rows: Ints, is_total: Flags
) -> tuple[list[str], Ints, str]:
    """The units' names, the unit of each of these rows, and a note if two spellings were taken for one."""
    if (is_blank := coded.where([not cell for cell in coded.cells])[rows]).any():
        raise body.error(int(rows[is_blank.argmax()]), f"its name in column {column} is missing")
    names: list[str] = []
    places: dict[str, int] = {}
    owners, respelt = np.zeros(len(coded.cells), dtype=np.intp), []
    for code in np.flatnonzero(np.bincount(coded.codes[~is_total])).tolist():
        if cell := coded.cells[code]:
            owners[code] = place = places.setdefault(folded(cell), len(names))
            if place == len(names):
                names.append(cell)
            elif cell != names[place]:
                respelt.append(f"{quoted(cell)} as {quoted(names[place])}")
    return names, owners[coded.codes[rows]], f"Taken as one: {listed(respelt, most=4)}." if respelt else ""
