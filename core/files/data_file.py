"""Observations from a CSV or text file, as spreadsheets and people save it.

No row is skipped in silence: whatever is not empty, a title or the header is an observation or an error.
"""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from bayes_arcade.core.belief import Ints
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.files.layout import Dialect, Layout, Row, find_layout
from bayes_arcade.core.files.text import read_text
from bayes_arcade.core.options import Options, Progress
from bayes_arcade.core.wording import printable, quoted

MOST_MEGABYTES = 200
SAMPLE_ROWS = 200
CHUNK = 2**20


@dataclass(frozen=True)
class Observations:
    events: Ints
    source: str
    place: Callable[[int], str]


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
        layout = find_layout(sample, dialect, wanted)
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


def _read(reader: Iterator[list[str]], layout: Layout, dialect: Dialect) -> tuple["array[int]", "array[int]"]:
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
