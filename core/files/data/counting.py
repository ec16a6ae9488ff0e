"""Applies a reading to every row of a sheet. Whatever is not counted is named, or is an error."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import chain, compress, count
from operator import iadd

import numpy as np
from numpy.typing import NDArray

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data import words
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.files.data.doubt import Doubt
from bayes_arcade.core.files.data.sheet import Cells, Sheet
from bayes_arcade.core.files.data.table import Column, Row, Table
from bayes_arcade.core.inference.belief import Flags, Ints
from bayes_arcade.core.wording import plural, quoted

LAST_ROWS = 6  # where a spreadsheet's sums and averages stand


@dataclass(frozen=True)
class Coded:
    """A whole column: its different cells, and for each row which of them it holds."""

    cells: list[str]
    codes: NDArray[np.int32]

    def where(self, flags: Sequence[bool] | Flags) -> Flags:
        """The rows whose cell is flagged."""
        return np.array(flags, dtype=bool)[self.codes]

    def joined(self, other: "Coded", sign: str) -> "Coded":
        """Each of the other's cells that is not missing, after this column's and the sign."""
        pairs, codes = np.unique(self.codes * np.intp(len(other.cells)) + other.codes, return_inverse=True)
        cells = (
            (self.cells[pair // len(other.cells)], other.cells[pair % len(other.cells)])
            for pair in pairs.tolist()
        )
        return Coded(
            [last if words.is_missing(last) else f"{first}{sign}{last}" for first, last in cells],
            codes.astype(np.int32),
        )

    def cell(self, row: int) -> str:
        """What one row holds."""
        return self.cells[int(self.codes[row])]


@dataclass
class Body:
    """Every row under the header that is not empty."""

    numbers: NDArray[np.int32]  # each row's, in the file
    columns: dict[int, Coded]
    with_totals: dict[int, Row] = field(default_factory=dict)  # rows with a word such as "total"
    last_rows: list[Row] = field(default_factory=list)

    def error(self, row: int, problem: str) -> InputError:
        """An error that names this row by its number in the file."""
        return InputError(problem, f"row {self.numbers[row]}")


class _Coder:
    def __init__(self) -> None:
        self._codes: dict[str, int] = defaultdict(count().__next__)
        self._parts = [np.empty(0, dtype=np.int32)]

    def add(self, cells: Sequence[str]) -> None:
        self._parts.append(np.fromiter(map(self._codes.__getitem__, cells), np.int32, len(cells)))

    def finish(self) -> Coded:
        return Coded([cell.strip() for cell in self._codes], np.concatenate(self._parts))


def read_list(sheet: Sheet, table: Table) -> Body:
    """Each cell of a list counts as a row of one column."""
    coder, numbers, done = _Coder(), [np.empty(0, dtype=np.int32)], 0
    pairs, singles = [], 0
    for batch in sheet.batches():
        rows = batch[max(table.first_row - 1 - done, 0) :]
        done += len(batch)
        widths = np.fromiter(map(len, rows), np.int32, len(rows))
        coder.add(list(chain.from_iterable(rows)))
        numbers.append(np.arange(done - len(rows) + 1, done + 1, dtype=np.int32).repeat(widths))
        singles += int((widths == 1).sum())
        pairs += [(done - len(rows) + 1 + at, rows[at]) for at in np.flatnonzero(widths == 2).tolist()]
    # Among single numbers, 3,5 is three and a half.
    if sheet.separator == "," and singles > len(pairs):
        for number, cells in pairs:
            if all(map(str.isdecimal, cells)):
                raise InputError(f"{quoted(','.join(cells))} is not one observation", f"row {number}")
    column = coder.finish()
    filled = column.where([bool(cell) for cell in column.cells])
    return Body(np.concatenate(numbers)[filled], {0: Coded(column.cells, column.codes[filled])})


def read_columns(sheet: Sheet, table: Table, used: Sequence[Column], dialect: Dialect) -> Body:
    """The first of the `used` columns is the one by which a line is known to be a row."""
    width = table.columns[-1].place + 1
    coders = {column.place: _Coder() for column in used}
    numbers, with_totals = [np.empty(0, dtype=np.int32)], {}
    last_rows: deque[Row] = deque(maxlen=LAST_ROWS)
    is_total = lru_cache(maxsize=10_000)(words.is_total)
    done = kept = 0
    for batch in sheet.batches():
        rows, at = batch, np.arange(done + 1, done + len(batch) + 1, dtype=np.int32)
        cells = reduce(iadd, batch, Cells())
        text = "\t".join(cells).lower()
        if "\n" in text and sheet.separator:
            for row in map(Row, at.tolist(), batch):
                _check_quotes(row, table, used[0], sheet.separator, dialect)
        is_even = done >= table.first_row - 1 and set(map(len, batch)) == {width}
        if not (is_even and all(map(str.strip, cells[used[0].place :: width]))):
            wanted = np.array([bool("".join(row).strip()) for row in batch], bool) & (at >= table.first_row)
            rows, at = list(compress(batch, wanted.tolist())), at[wanted]
            if not is_even:
                rows = [_fitted(row, width, table, used, dialect) for row in map(Row, at.tolist(), rows)]
            cells = reduce(iadd, rows, Cells())
        for place, coder in coders.items():
            coder.add(cells[place::width])
        if words.may_hold_total(text):
            for index, line in enumerate(map("\t".join, rows)):
                if words.may_hold_total(line.lower()) and any(map(is_total, rows[index])):
                    with_totals[kept + index] = Row(int(at[index]), [cell.strip() for cell in rows[index]])
        for number, last in zip(at[-LAST_ROWS:].tolist(), rows[-LAST_ROWS:]):
            last_rows.append(Row(number, [cell.strip() for cell in last]))
        numbers.append(at)
        done, kept = done + len(batch), kept + len(rows)
    columns = {place: coder.finish() for place, coder in coders.items()}
    return Body(np.concatenate(numbers), columns, with_totals, list(last_rows))


def _fitted(row: Row, width: int, table: Table, used: Sequence[Column], dialect: Dialect) -> Cells:
    """A row may stop short, or a note at its end may run on. Any other extra cell has shifted the rest."""
    extra = [cell.strip() for cell in row.cells[width:] if cell.strip()]
    last = table.columns[-1]
    is_note = last not in used and not last.is_numeric
    if extra and not (is_note and not any(words.is_number(cell) or dialect.knows(cell) for cell in extra)):
        raise InputError(
            f"{quoted(extra[0])} lies beyond the table's {plural(width, 'column')}; "
            "put quotes around a cell that holds the separator",
            f"row {row.number}",
        )
    return (row.cells + [""] * width)[:width]


def _check_quotes(row: Row, table: Table, key: Column, separator: str, dialect: Dialect) -> None:
    """A quoted cell may span lines, but not lines that would themselves be rows."""

    def is_row(line: str) -> bool:
        cell = Row(0, line.split(separator)).cell(key.place).strip(' "')
        return dialect.knows(cell) or cell in key.values or (key.is_numeric and words.is_number(cell))

    if any("\n" in cell for cell in row.cells):
        lines = separator.join(row.cells).split("\n")
        # The last line of a true note is short of a row, though the cells after the note may look like one.
        is_short = "\n" not in row.cells[-1] and lines[-1].count(separator) < len(row.cells) - 1
        room = int(row.number >= table.first_row)
        if sum(map(is_row, lines[:-1] if is_short else lines)) > room:
            raise InputError(
                f'a quote (") opens here and swallows the {plural(len(lines) - 1, "line")} below; delete it',
                f"row {row.number}",
            )


@dataclass(frozen=True)
class Outcomes:
    """A column's observations."""

    events: Ints
    rows: Ints  # of each event
    missing: Flags  # for each row
    remark: str
    advice_on_gaps: str


def read_outcomes(
    body: Body, place: int, heading: str, dialect: Dialect, skipped: Flags | None = None
) -> Outcomes:
    """Each different cell is read once. The `skipped` rows are not read at all."""
    column = body.columns[place]
    live = np.ones(len(column.codes), dtype=bool) if skipped is None else ~skipped
    present = np.bincount(column.codes[live], minlength=len(column.cells)) > 0
    gaps = [
        words.is_missing(cell) and not (dialect.knows(cell) if cell else dialect.reads_blanks)
        for cell in column.cells
    ]
    wanted = [code for code in np.flatnonzero(present).tolist() if not gaps[code]]
    cells = [column.cells[code] for code in wanted]
    read = dialect.reader(cells, heading)
    found: list[Sequence[int]] = [()] * len(column.cells)
    for code, cell in zip(wanted, cells):
        try:
            found[code] = read(cell)
            if not found[code] or re.fullmatch(r"\d+,\d+", cell):
                raise InputError(f"{quoted(cell)} is not one observation")
        except Doubt:
            raise
        except InputError as error:
            raise body.error(int(((column.codes == code) & live).argmax()), str(error)) from None

    sizes = np.array([len(events) for events in found], dtype=np.intp)
    flat = np.fromiter(chain.from_iterable(found), np.intp)
    starts = sizes.cumsum() - sizes
    rows = np.flatnonzero(live & column.where(sizes > 0))
    places = starts[column.codes[rows]]
    if sizes.max(initial=0) > 1:
        lengths = sizes[column.codes[rows]]
        places = (places - (lengths.cumsum() - lengths)).repeat(lengths) + np.arange(lengths.sum())
        rows = rows.repeat(lengths)
    return Outcomes(
        flat[places],
        rows,
        live & column.where(gaps),
        dialect.remark(cells, heading),
        dialect.advice_on_gaps(column.cells),
    )


def refuse_summaries(body: Body, table: Table, outcomes: Column) -> None:
    """Among rows that are observations, a sum or an average would pass for one more."""
    values = body.columns[outcomes.place]
    first_of_last = len(body.numbers) - len(body.last_rows)
    for index, row in sorted({**dict(enumerate(body.last_rows, first_of_last)), **body.with_totals}.items()):
        value = row.cell(outcomes.place)
        if not index or not (words.is_number(value) or words.is_total(value)):
            continue
        label = row.filled[0]
        is_usual = sum(column.cells.count(label) for column in table.columns) > 1
        is_summary = words.is_total(label) or (
            (words.is_statistic(label) or words.plain(label) == "count") and not is_usual
        )
        for column in table.columns:
            above = Column(column.place, column.heading, column.cells[: min(index, len(column.cells))], "")
            cell = row.cell(column.place)
            if column is not outcomes and index > 2 and not cell.isdecimal() and above.numbers_rows:
                is_summary |= len(row.filled) < len(table.columns) or words.is_total(cell) or cell.isalpha()
        if len(row.filled) < len(table.columns) and index > 1 and not row.cell(table.columns[0].place):
            numbers = np.array([words.whole_number(cell) or 0 for cell in values.cells])
            is_summary |= words.whole_number(value) == numbers[values.codes[:index]].sum() > 1
        if is_summary:
            raise body.error(index, "this sums up the rows above, and is not an observation; delete it")
