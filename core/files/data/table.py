"""Finds the header and the columns in a sheet's first rows.

A header is told from data by its kind: a word above numbers, or an unknown word above outcomes.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import chain, islice, pairwise, takewhile
from typing import NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data import words
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.files.data.doubt import Doubt, Offer
from bayes_arcade.core.files.data.sheet import Cells, Sheet
from bayes_arcade.core.files.data.words import Heading
from bayes_arcade.core.wording import folded, quoted

SAMPLE_ROWS = 2_000
GLANCE = 200  # rows that are enough to tell what kind a column is
MOST_TITLE_ROWS = 30
MOST_COLUMNS = 1_000  # in a table; a line of a list may be longer
EVERY_COLUMN = "all"


class Row(NamedTuple):
    """A row's number in the file, and its cells."""

    number: int
    cells: Cells

    def cell(self, place: int) -> str:
        """Empty if the row stops short of this place."""
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def filled(self) -> Cells:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


@dataclass(eq=False)
class Column:
    """A column, as far as the first rows show it."""

    place: int
    heading: str
    cells: Cells = field(repr=False)  # in the first rows, totals left out
    name: str  # for options: its heading or, if that will not do, its number

    @cached_property
    def meaning(self) -> Heading:
        """What its heading plainly says."""
        return words.meaning_of(self.heading)

    @cached_property
    def values(self) -> Cells:
        """Its first cells that are not missing."""
        return list(islice((cell for cell in self.cells if not words.is_missing(cell)), GLANCE))

    @cached_property
    def is_numeric(self) -> bool:
        """Whether at least half of its values are numbers."""
        return _mostly_numbers(self.values)

    @cached_property
    def is_distinct(self) -> bool:
        """Whether no two of its cells are alike."""
        return len(set(map(folded, self.cells))) == len(self.cells)

    @cached_property
    def numbers_rows(self) -> bool:
        """It counts up in ones or, as the unnamed index that pandas and R write, just rises."""
        cells = list(takewhile(lambda cell: cell.isdecimal() and len(cell) < 20, self.cells))
        # A sum or an average below it has no number, and is refused when it is reached.
        if not cells or (cells != self.cells and not len(cells) > 2 >= len(self.cells) - len(cells)):
            return False
        first, *_ = numbers = list(map(int, cells))
        steps = {after - before for before, after in pairwise(numbers)}
        if self.place == 0 and not self.heading and len(numbers) > 3:
            return min(steps) > 0
        return steps <= {1} and (len(numbers) > 4 or (self.place == 0 and first <= 1))

    def __str__(self) -> str:
        return quoted(self.heading) if self.name == self.heading else self.name


@dataclass(frozen=True)
class Table:
    """Where a sheet's observations start, and its columns."""

    first_row: int
    titles: list[Row]
    columns: list[Column]  # none in a list, where every cell is an observation
    list_heading: str = ""
    header: Row | None = None


def sample_of(sheet: Sheet) -> list[Row]:
    """The first rows that are not empty."""
    numbered = enumerate(chain.from_iterable(sheet.batches()), 1)
    rows = (Row(number, [cell.strip() for cell in cells[: MOST_COLUMNS + 1]]) for number, cells in numbered)
    return list(islice((row for row in rows if any(row.cells)), SAMPLE_ROWS))


def find_table(sample: list[Row], dialect: Dialect, named: Collection[str], separator: str) -> Table:
    """`named` are the columns that options name, which shows where the header is."""
    if not sample:
        raise InputError("there are no observations in it")
    if separator == " ":
        sample = [Row(row.number, row.cells[:-1] if not row.cells[-1] else row.cells) for row in sample]
    finder = _HeaderFinder(sample, dialect, named)
    top = finder.header()
    header = None if top is None else sample[top]
    start = finder.first_untitled_row() if top is None else top + 1
    titles, body = sample[: start if top is None else top], sample[start:]
    is_only_words = (
        len(body) == 1
        and not header
        and any(words.meaning_of(cell) in (Heading.TOTAL, Heading.COUNT) for cell in body[0].cells)
    )
    if not body or is_only_words:
        raise InputError(
            "no observations are recognised in it"
            if titles
            else "there are no observations in it, only a header"
        )
    first_row = header.number + 1 if header else body[0].number
    columns = _columns(header, body, separator)
    if _is_list(header, body, columns, dialect, separator):
        return Table(first_row, titles, [], " ".join(header.filled) if header else "", header)
    if columns[-1].place >= MOST_COLUMNS:
        raise InputError(f"it has more than the limit of {MOST_COLUMNS:,} columns")
    return Table(first_row, titles, columns, header=header)


class _HeaderFinder:
    def __init__(self, sample: list[Row], dialect: Dialect, named: Collection[str]) -> None:
        self._rows, self._dialect = sample[:GLANCE], dialect
        self._named = {folded(name) for name in named}
        self._later = self._rows[len(self._rows) // 2 :]
        self._width = Counter(len(row.cells) for row in reversed(self._later)).most_common(1)[0][0]
        later = [
            [row.cell(place) for row in self._later if not words.is_missing(row.cell(place))]
            for place in range(self._width)
        ]
        self._numeric = [_mostly_numbers(cells) for cells in later]
        self._outcomes = [dialect.share_known(cells) >= 0.5 for cells in later]

    def header(self) -> int | None:
        """Its place among the rows."""
        rows = self._rows[:MOST_TITLE_ROWS]
        for at, row in enumerate(rows):
            if self._is_named(at) or (self._is_plain_header(row) and self._follows_titles(at)):
                return at
        above = [at for at in range(self._first_data_row) if self._could_be_header(rows[at])]
        if not above:
            return None
        fullest = max(min(len(rows[at].filled), self._width) for at in above)
        above = [at for at in above if len(rows[at].filled) >= fullest]
        after_gap = [at for at in above if at and rows[at].number > rows[at - 1].number + 1]
        # Whatever follows is data, so that a misspelt observation is never taken for the header.
        top = after_gap[-1] if after_gap and not self._is_double_spaced else above[0]
        return top if self._is_surely_header(top) else None

    def first_untitled_row(self) -> int:
        """With no header, a title must be unlike the cells below it, or it is a row with a gap."""
        start = self._first_data_row
        below = {_shape(row.filled[0]) for row in self._rows[start:]}
        for at, row in enumerate(self._rows[:start]):
            if self._width == 1 or _shape(row.filled[0]) in below:
                return at
        return start if start < len(self._rows) else 0

    @cached_property
    def _first_data_row(self) -> int:
        rows = self._rows[:MOST_TITLE_ROWS]
        return next((at for at in range(len(rows)) if self._is_data(at)), len(rows))

    @cached_property
    def _is_double_spaced(self) -> bool:
        gaps = [after.number - before.number > 1 for before, after in pairwise(self._later)]
        return len(gaps) > 1 and all(gaps) and self._width == 1

    def _is_named(self, at: int) -> bool:
        names = {name for name in self._named if not name.isdecimal() or name == "0"} - {EVERY_COLUMN}
        row = self._rows[at]
        return bool(names & {folded(cell) for cell in (*row.cells, " ".join(row.filled))})

    def _is_plain_header(self, row: Row) -> bool:
        """It has a heading such as "result", or a test's name, above outcomes or numbers."""
        for place, cell in enumerate(row.cells[: self._width]):
            is_usual = words.meaning_of(cell) in (Heading.RESULT, Heading.ACT) and len(cell.split()) < 3
            if self._dialect.names_test(cell) or (is_usual and self._is_typed(place)):
                is_whole = len(row.filled) > 1 or len(row.cells) >= self._width - 1
                return is_whole and not self._dialect.knows(cell) and not self._is_outdone(row)
        return False

    def _is_outdone(self, row: Row) -> bool:
        """A fuller row of words follows, so this one is only a title."""
        later = self._rows[self._rows.index(row) + 1 : self._first_data_row]
        return any(len(other.filled) > len(row.filled) for other in later) or any(
            map(self._is_plain_header, later)
        )

    def _follows_titles(self, at: int) -> bool:
        """Rows such as `Class,7` above a header look like data, so they must be set apart from it."""
        if at <= self._first_data_row:
            return True
        above, row = self._rows[:at], self._rows[at]
        is_apart = row.number > above[-1].number + 1 or all(
            len(one.filled) < len(row.filled) for one in above
        )
        starts = [one.filled[0] for one in above]
        is_words = not any(words.is_number(cell) or self._dialect.knows(cell) for cell in starts)
        return is_apart and is_words and self._width > 1 and at <= 8

    def _is_typed(self, place: int) -> bool:
        return self._numeric[place] or self._outcomes[place]

    def _is_data(self, at: int) -> bool:
        row, dialect = self._rows[at], self._dialect
        if self._has_numbered_headings(at) or self._has_headings_like_data(at):
            return False
        if len(row.cells) != self._width and all(map(dialect.knows, row.filled)):
            return True
        is_like_data = False
        is_like_header = len(row.filled) > 1 and any(
            words.meaning_of(cell) is not Heading.UNKNOWN
            and cell not in (one.cell(place) for one in self._rows[at + 1 :])
            for place, cell in enumerate(row.cells)
        )
        for place, cell in enumerate(row.cells[: self._width]):
            below = [other.cell(place) for other in self._rows[at + 1 :]]
            if not cell or (self._numeric[place] and words.is_number(cell) and self._is_words(row)):
                continue
            if dialect.knows(cell) and self._outcomes[place] and not _heads_flags(cell, below):
                return True
            if self._numeric[place] and words.is_number(cell):
                return True
            if self._is_typed(place) and self._resembles_outcome(cell, below):
                is_like_data = True
            elif self._numeric[place]:
                is_like_header = True
            elif folded(cell) in map(folded, below) and row.cells not in (one.cells for one in self._later):
                is_like_data = True
        is_repeated = self._width == 1 and any(row.cells == other.cells for other in self._rows[at + 1 :])
        return is_repeated or (is_like_data and not is_like_header)

    def _is_words(self, row: Row) -> bool:
        """A title such as "20 rolls" starts with a number too."""
        return len(row.filled) < max(self._width, 2) and bool(re.search(r"[^\W\d]{3}", "".join(row.cells)))

    def _resembles_outcome(self, cell: str, below: Cells) -> bool:
        dialect = self._dialect
        if dialect.knows(cell):
            return False
        is_letter = len(cell) == 1 and cell.isalpha() and cell not in "xX"
        return (
            words.is_missing(cell)
            or re.fullmatch(r"[-+.]?\d[\W\d]*\w?", cell) is not None
            or (is_letter and all(len(other) == 1 and other.isalpha() for other in below))
            or bool(get_close_matches(folded(cell[:60]), [folded(word) for word in dialect.words], 1, 0.7))
        )

    def _has_numbered_headings(self, at: int) -> bool:
        """Headings that count up: pandas' unnamed columns, or outcomes across a pivot table."""
        row, below = self._rows[at], self._rows[at + 1 :]
        places = [place for place, cell in enumerate(row.cells) if words.is_number(cell)]
        numbers = [row.cells[place] for place in places]
        if not numbers or numbers not in ([str(n + first) for n in range(len(numbers))] for first in (0, 1)):
            return False
        if not below or (at and self._is_data(at - 1)) or any(row.cells == other.cells for other in below):
            return False
        under = [other.cell(place) for other in below for place in places if other.cell(place)]
        if numbers[0] == "0" and not row.cells[0] and below[0].cell(0):
            return True
        if numbers == ["0"]:
            return not any(map(words.is_number, under)) and all(map(self._dialect.knows, under))
        if any(len(above.filled) > len(row.filled) - 2 for above in self._rows[:at]):
            return False
        if Column(0, "", [one.cell(0) for one in (row, *below)], "").numbers_rows:
            return False
        is_pivot = _mostly_numbers(under) and all(len(other.cells) == len(row.cells) for other in below)
        has_counts = not all(len(cell) < 3 and self._dialect.knows(cell) for cell in under)
        return is_pivot and (
            len(numbers) > 3 or (has_counts and (numbers[:2] == ["0", "1"] or len(numbers) > 2))
        )

    def _has_headings_like_data(self, at: int) -> bool:
        """The title "Heads Tails"; or 0 or years above counts, beside an unknown word above outcomes."""
        row, below = self._rows[at], self._rows[at + 1 :]
        if folded(" ".join(row.filled)) == "heads tails":
            return bool(below) and all(len("".join(one.cells)) == 1 for one in below)
        numbers = [cell for cell in row.cells if words.is_number(cell)]
        if not numbers or not all(re.fullmatch(r"0|(19|20)\d\d", cell) for cell in numbers):
            return False
        return not Column(0, "", [one.cell(0) for one in (row, *below)], "").numbers_rows and any(
            cell
            and self._outcomes[place]
            and not self._numeric[place]
            and not (self._dialect.knows(cell) or self._resembles_outcome(cell, []))
            for place, cell in enumerate(row.cells[: self._width])
        )

    def _could_be_header(self, row: Row) -> bool:
        is_above_data = any(
            self._is_typed(place) for place, cell in enumerate(row.cells[: self._width]) if cell
        )
        is_untyped = not any(map(self._is_typed, range(self._width)))
        return len(row.filled) > 1 or is_above_data or is_untyped or len(row.cells) == self._width - 1 == 1

    def _is_surely_header(self, top: int) -> bool:
        """With --success, the word above the column may be its other outcome."""
        row, body = self._rows[top], self._rows[top + 1 :]
        is_plain = any(words.meaning_of(cell) is not Heading.UNKNOWN for cell in row.cells)
        if any(self._numeric) and self._width > 1:
            return True
        for place, cell in enumerate(row.cells):
            if self._dialect.could_be_outcome(cell, {one.cell(place) for one in body}) and not is_plain:
                if EVERY_COLUMN in self._named:
                    return False
                offers = [
                    Offer({"column": cell}, "a heading"),
                    Offer({"column": EVERY_COLUMN}, "the other outcome"),
                ]
                raise Doubt(f"{quoted(cell)} may be a heading or an observation", offers, f"row {row.number}")
        return True


def _columns(header: Row | None, body: list[Row], separator: str) -> list[Column]:
    rows = [row for row in body if not any(map(words.is_total, row.filled[:3]))] or body
    if len(rows) > 2 and words.is_margin(rows[-1].cells[0]):
        rows.pop()
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    headings = header.cells if header else []
    # R and pandas leave out the heading of their row names.
    if headings and all(len(row.filled) > 1 and len(row.cells) == len(headings) + 1 for row in rows):
        names = Column(0, "", [row.cells[0] for row in rows], "")
        if names.numbers_rows or (separator in (" ", "\t") and names.is_distinct):
            headings = ["", *headings]
    is_title = separator == " " and len(headings) < usual
    width = len(headings) if len(headings) > 1 and not is_title else usual
    top = Row(0, headings)
    repeats = Counter(map(folded, headings))
    columns = []
    for place in range(width):
        heading, cells = " ".join(top.cell(place).split()), [row.cell(place) for row in rows]
        is_usable = heading and repeats[folded(heading)] == 1 and not heading.isdecimal()
        if heading or any(cells):
            columns.append(Column(place, heading, cells, heading if is_usable else str(place + 1)))
    return columns


def _is_list(
    header: Row | None, body: list[Row], columns: list[Column], dialect: Dialect, separator: str
) -> bool:
    """One column; or, under one heading at most, lines of observations that are not columns."""
    if len(columns) == 1 and (header is None or len(header.filled) == 1):
        return header is None or max(len(row.filled) for row in body) > 1 or len(header.cells) == 1
    headings = [column.heading for column in columns if column.heading]
    if len(headings) > 1 and (separator != " " or len(headings) == len(columns)):
        return False
    widths = {len(row.filled) for row in body}
    if len(body) == 1 or (len(widths) > 1 and len({len(row.cells) for row in body}) > 1):
        cells = [cell for row in body[:GLANCE] for cell in row.filled[:GLANCE]]
        is_tally = len(cells) == 2 and dialect.share_known(cells) == 0.5
        return dialect.share_known(cells) > 0.5 or (len(columns) == 1 and not is_tally)
    has_pairs = len(columns) == 2 and columns[0].is_distinct and any(one.is_numeric for one in columns)
    is_grid = all(dialect.share_known(column.values) > 0.5 for column in columns)
    return separator == " " and is_grid and not has_pairs and not columns[0].numbers_rows


def _mostly_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(map(words.is_number, cells)) >= len(cells) > 0


def _heads_flags(cell: str, below: Cells) -> bool:
    """The word "heads" above numbers, or above yeses and noes, is a heading and not a toss."""
    values = [folded(other) for other in below if not words.is_missing(other)]
    if not values or words.is_number(cell):
        return False
    flags = ("true", "false", "yes", "no")
    return (
        _mostly_numbers(values)
        if folded(cell) in flags
        else all(words.is_number(value) or value in flags for value in values)
    )


def _shape(cell: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", cell))
