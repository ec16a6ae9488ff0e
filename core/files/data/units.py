"""Observations by the group or the unit that each belongs to, for --by and --each."""

from dataclasses import dataclass

import numpy as np

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data.counting import Body, Coded
from bayes_arcade.core.files.data.readings import Reading
from bayes_arcade.core.files.data.table import Column
from bayes_arcade.core.files.data.tallies import Entries
from bayes_arcade.core.inference.belief import Ints
from bayes_arcade.core.wording import folded, listed, plural, quoted

ACROSS = "across"  # in place of a column's name: the headings name the units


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


def by_column(
    body: Body, column: Column, coded: Coded, entries: Entries, *, skips_blanks: bool
) -> tuple[Units, str]:
    """By the names in a column. Also a note, if rows were left out or two spellings were taken for one."""
    is_blank = coded.where([not cell for cell in coded.cells])[entries.rows]
    if is_blank.any() and not skips_blanks:
        problem = (
            f"its name in column {column} is missing; fill it in, or give --skip-missing to leave it out"
        )
        raise body.error(int(entries.rows[is_blank.argmax()]), problem)
    names: list[str] = []
    places: dict[str, int] = {}
    owners, respelt = np.zeros(len(coded.cells), dtype=np.intp), []
    for code in np.flatnonzero(np.bincount(np.delete(coded.codes, entries.total_rows))).tolist():
        if cell := coded.cells[code]:
            owners[code] = place = places.setdefault(folded(cell), len(names))
            if place == len(names):
                names.append(cell)
            elif cell != names[place]:
                respelt.append(f"{quoted(cell)} as {quoted(names[place])}")
    if not names:
        raise InputError(f"column {column} has no names in it")
    notes = [f"Taken as one: {listed(respelt, most=4)}."] if respelt else []
    if is_blank.any():
        nameless = len(np.unique(entries.rows[is_blank]))
        notes.append(f"Left out: {plural(nameless, 'row')} with no name in column {column}.")
    rows, events, amounts = (part[~is_blank] for part in (entries.rows, entries.events, entries.amounts))
    return Units(
        names, owners[coded.codes[rows]], events, amounts, body.numbers[rows].astype(np.intp)
    ), " ".join(notes)


def across(body: Body, reading: Reading, entries: Entries) -> Units:
    """Each column of counts is a unit or, with none, each column of outcomes."""
    if entries.counts is None:
        parts = [(one.events, np.ones_like(one.events), one.rows) for one in entries.columns]
    else:
        parts = [(entries.events, counts[entries.rows], entries.rows) for counts in entries.counts.T]
    owners = np.arange(len(parts)).repeat([len(events) for events, _, _ in parts])
    events, amounts, rows = map(np.concatenate, zip(*parts))
    names = [column.name for column in reading.counts or reading.outcomes]
    return Units(names, owners, events, amounts, body.numbers[rows].astype(np.intp))
