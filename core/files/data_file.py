"""Observations from a CSV or text file, as spreadsheets and people save it.

No row is skipped in silence: whatever is not empty, a title or the header is an observation or an error.
"""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain, islice

import numpy as np

from bayes_arcade.core.belief import Ints
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.files.text import read_text
from bayes_arcade.core.inquiry import folded
from bayes_arcade.core.options import Options, Progress
from bayes_arcade.core.wording import choices, listed, printable, quoted

MOST_MEGABYTES = 200
SAMPLE_ROWS = 200
CHUNK = 2**20
_USUAL_HEADING = re.compile(
    r"\b(result|outcome|value|observation|status|roll|face|flip|toss|side|data)(e?s)?\b"
)

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Dialect:
    """How a game spells its observations."""

    read: Callable[[str, str], Sequence[int]]  # (cell, column heading) -> events, or an InputError
    words: Collection[str]  # its outcomes, to tell a misspelt one from a heading
    tests: Collection[str] = ()  # names that head a column of outcomes

    def knows(self, cell: str, heading: str = "") -> bool:
        try:
            return bool(self.read(cell, heading))
        except InputError:
            return False

    def may_be_value(self, cell: str, heading: str = "") -> bool:
        if self.is_heading(cell) and not self.knows(cell):
            return False
        return (
            self.knows(cell, heading)
            or re.fullmatch(r"[-+\d.,;\s]+", cell) is not None
            or bool(get_close_matches(folded(cell)[:60], [folded(word) for word in self.words], 1, 0.7))
        )

    def is_heading(self, cell: str) -> bool:
        return bool(_USUAL_HEADING.search(folded(cell))) or folded(cell) in map(folded, self.tests)


@dataclass(frozen=True)
class Observations:
    events: Ints
    source: str
    place: Callable[[int], str]


@dataclass(frozen=True)
class _Layout:
    first_row: int
    heading: str = ""
    column: int | None = None  # None: every cell is an observation


def read_observations(options: Options, dialect: Dialect) -> Observations | None:
    """Read the file named by --data, if there is one."""
    path = options.maybe("data", str)
    if path is None:
        return None
    name = "standard input" if path == "-" else printable(path)
    with at(name):
        text = read_text(path, MOST_MEGABYTES)
        events, rows, heading = parse(text, dialect, options.maybe("column", str), options.progress)
    source = f"{name}, column {quoted(heading)}" if heading else name
    return Observations(events, source, lambda index: f"{name}: row {rows[index]}")


def parse(
    text: str, dialect: Dialect, wanted: str | None = None, progress: Progress | None = None
) -> tuple[Ints, Sequence[int], str]:
    """The events, the row of each, and the heading of their column."""
    csv.field_size_limit(MOST_MEGABYTES * CHUNK)
    try:
        separator, sample = _sample(text, dialect)
        layout = _layout(sample, dialect, wanted)
        events, rows = _read(_reader(text, separator, progress), layout, dialect)
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}") from None
    if not events:
        raise InputError("there are no observations in it")
    return np.frombuffer(events, dtype=np.intc).astype(np.intp), rows, layout.heading


def _reader(text: str, separator: str, progress: Progress | None = None) -> Iterator[list[str]]:
    def chunks() -> Iterator[io.StringIO]:
        # A StringIO takes four bytes a character, so it gets a little at a time.
        start = 0
        while start < len(text):
            end = text.find("\n", start + CHUNK) + 1 or len(text)
            yield io.StringIO(text[start:end], newline="")
            if progress:
                progress(end, len(text))
            start = end

    return csv.reader(chain.from_iterable(chunks()), delimiter=separator, skipinitialspace=True)


def _sample(text: str, dialect: Dialect) -> tuple[str, list[Row]]:
    """The separator that splits the most rows alike, and the first rows that are not empty."""
    tried = []
    for separator in "\t;, ":
        rows = (
            (number, [cell.strip() for cell in row]) for number, row in enumerate(_reader(text, separator), 1)
        )
        sample = list(islice((row for row in rows if any(row[1])), SAMPLE_ROWS))
        if not sample:
            raise InputError("there are no observations in it")
        width, alike = Counter(len(cells) for _, cells in reversed(sample)).most_common(1)[0]
        tried.append((alike if width > 1 else 0, separator, sample))
        # Spaces divide a table's columns only if nothing else does, and its lines are not outcomes or lists.
        if separator == "," and (max(tried)[0] or any(dialect.knows(",".join(cells)) for _, cells in sample)):
            break
    alike, separator, sample = max(tried, key=lambda attempt: attempt[0])
    return (separator, sample) if alike else tried[2][1:]


def _layout(sample: list[Row], dialect: Dialect, wanted: str | None) -> _Layout:
    if wanted is not None:
        for number, cells in sample:
            if found := [column for column, cell in enumerate(cells) if folded(cell) == folded(wanted)]:
                if len(found) > 1 and not wanted.isdecimal():
                    raise InputError(
                        f"{len(found)} columns are called {quoted(wanted)}; give --column a number"
                    )
                if not wanted.isdecimal() or not any(map(dialect.knows, cells)):
                    return _Layout(number + 1, cells[found[0]], found[0])
    filled = [sum(map(bool, cells)) for _, cells in sample]
    width = Counter(reversed(filled)).most_common(1)[0][0]
    is_table = width > 1 or any(
        dialect.is_heading(cell) for (_, cells), n in zip(sample, filled) if n > 1 for cell in cells[1:]
    )
    start = next(
        (index for index, (_, cells) in enumerate(sample) if any(map(dialect.knows, cells))), len(sample)
    )
    if is_table:
        return _table_layout(sample, filled, start, dialect, wanted)
    return _list_layout(sample, start, dialect, wanted)


def _list_layout(sample: list[Row], start: int, dialect: Dialect, wanted: str | None) -> _Layout:
    """One column, under a header and a title or neither."""
    above = [(number, next(filter(None, cells))) for number, cells in sample[:start]]
    if wanted not in (None, "1"):
        advice = choices(str(wanted), [above[-1][1]]) if above else "the file has one column and no header"
        raise InputError(f"no column is called {quoted(str(wanted))}; {advice}")
    # The first row after these is data, whatever it holds: so a misspelt value is never taken for a header.
    header = next((row for row in reversed(above) if dialect.is_heading(row[1])), None)
    if header is None and above:
        gaps = [index for index in range(1, len(above)) if above[index][0] > above[index - 1][0] + 1]
        header = above[gaps[-1] if gaps else 0]
    if header is None or dialect.may_be_value(header[1]):
        return _Layout(header[0] if header else 1)
    return _Layout(header[0] + 1, header[1])


def _table_layout(
    sample: list[Row], filled: list[int], start: int, dialect: Dialect, wanted: str | None
) -> _Layout:
    # The header is the fullest row above the data, and a title has fewer cells. A near miss counts as data.
    top = max(
        range(start),
        key=lambda index: (filled[index], any(map(dialect.is_heading, sample[index][1]))),
        default=None,
    )
    body = sample[start:] or sample[1:]
    width = max(len(cells) for _, cells in body or sample)
    columns = [
        [cells[column] for _, cells in body if cells[column:] and cells[column]] for column in range(width)
    ]
    headings = [""] * width
    first_row = sample[start][0] if start < len(sample) else 1
    if top is not None and filled[top] > 1:
        headings, first_row = (sample[top][1] + headings)[:width], sample[top][0] + 1
    names = [heading or str(column + 1) for column, heading in enumerate(headings)]

    if wanted is not None:
        if not (wanted.isdecimal() and 1 <= int(wanted) <= width):
            raise InputError(f"no column is called {quoted(wanted)}; {choices(wanted, names)}")
        fitting = [int(wanted) - 1]
    else:
        fitting = [
            c for c in range(width) if any(dialect.knows(cell, headings[c]) for cell in set(columns[c]))
        ]
        if len(body) == 1 and not any(headings):
            return _Layout(first_row)
        fitting = [c for c in fitting if not _is_row_number(columns[c])] or fitting
        mostly = [
            c
            for c in fitting
            if 2 * sum(dialect.knows(cell, headings[c]) for cell in columns[c]) > len(columns[c])
        ]
        fitting = mostly or fitting
    if len(fitting) != 1:
        problem = (
            "several columns could hold the observations" if fitting else "no column holds known outcomes"
        )
        raise InputError(f"{problem}; choose one with --column. The columns are {listed(names, most=30)}")
    column = fitting[0]
    if top is not None and headings[column] and dialect.may_be_value(headings[column]):
        return _Layout(sample[top][0], "", column)
    return _Layout(first_row, headings[column], column)


def _is_row_number(cells: list[str]) -> bool:
    return len(cells) > 2 and any(
        cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1)
    )


def _read(
    reader: Iterator[list[str]], layout: _Layout, dialect: Dialect
) -> tuple["array[int]", "array[int]"]:
    events, rows = array("i"), array("i")
    known: dict[str, int] = {}
    column = layout.column
    usual = column or 0
    for number, row in enumerate(islice(reader, layout.first_row - 1, None), layout.first_row):
        # Nearly every row is one cell that has been seen before.
        if len(row) > usual and row[usual] in known and (column is not None or len(row) == 1):
            events.append(known[row[usual]])
            rows.append(number)
        elif "".join(row).strip():
            with at(f"row {number}"):
                cells = [
                    cell for cell in (row if column is None else row[column : column + 1]) if cell.strip()
                ]
                if not cells:
                    raise InputError("the observation is missing; fill it in or delete the row")
                for cell in cells:
                    found = [known[cell]] if cell in known else dialect.read(cell.strip(), layout.heading)
                    if len(found) == 1:
                        known[cell] = found[0]
                    elif column is not None or not found or re.fullmatch(r"\s*\d+,\d+\s*", cell):
                        raise InputError(f"{quoted(cell)} is not one observation")
                    events.extend(found)
                    rows.extend([number] * len(found))
    return events, rows
