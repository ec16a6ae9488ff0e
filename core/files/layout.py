"""Finds where the observations are in a file's first rows. Where that is in doubt, it refuses."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inquiry import folded
from bayes_arcade.core.wording import choices, listed, quoted

_USUAL_HEADING = re.compile(r"\b(result|outcome|value|observation|status|roll|face|flip|toss|side)(e?s)?\b")
_TALLY_HEADING = re.compile(r"(count|freq|frequency|tally|total|times|qty|quantity|(count|sum) of .*)s?")
_FLAG = re.compile(r"[01](\.0)?|true|false|yes|no")

Row = tuple[int, list[str]]  # its number, and its cells


@dataclass(frozen=True)
class Dialect:
    """How a game spells its observations."""

    read: Callable[[str, str], Sequence[int]]  # (cell, column heading) -> events, or an InputError
    words: Collection[str]  # its outcomes, to tell a misspelt one from a heading
    tests: Collection[str] = ()  # names that head a column of outcomes
    flags: Collection[str] = ()  # outcomes that can head a column of 1s and 0s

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


class Layout(NamedTuple):
    first_row: int
    heading: str = ""
    column: int | None = None  # None: every cell is an observation


class _Column(NamedTuple):
    place: int
    heading: str
    cells: list[str]
    known: float  # the share of its cells that are outcomes

    @property
    def name(self) -> str:
        return self.heading or str(self.place + 1)

    @property
    def counts_up(self) -> bool:
        count = len(self.cells)
        return count > 2 and any(self.cells == [str(first + n) for n in range(count)] for first in (0, 1))


def find_layout(sample: list[Row], dialect: Dialect, wanted: str | None) -> Layout:
    start = next((at for at, (_, cells) in enumerate(sample) if any(map(dialect.knows, cells))), len(sample))
    wanted = wanted or _flag_heading(sample[start:], dialect)
    if wanted and (named := _named_layout(sample, dialect, wanted)):
        return named
    filled = [sum(map(bool, cells)) for _, cells in sample]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    headed = (cell for (_, cells), size in zip(sample, filled) if size > 1 for cell in cells[1:])
    if usual > 1 or any(map(dialect.is_heading, headed)):
        return _table_layout(sample, filled, start, dialect, wanted)
    return _list_layout(sample, start, dialect, wanted)


def _flag_heading(rows: list[Row], dialect: Dialect) -> str | None:
    """The word "heads" over a column of 1s and 0s is its heading, not a toss."""
    for place, cell in enumerate(rows[0][1] if len(rows) > 1 else ()):
        below = [folded("".join(cells[place : place + 1])) for _, cells in rows[1:]]
        if folded(cell) in dialect.flags and all(map(_FLAG.fullmatch, below)):
            return cell
    return None


def _named_layout(sample: list[Row], dialect: Dialect, wanted: str) -> Layout | None:
    for number, cells in sample:
        found = [place for place, cell in enumerate(cells) if folded(cell) == folded(wanted)]
        if len(found) > 1 and not wanted.isdecimal():
            raise InputError(f"{len(found)} columns are called {quoted(wanted)}; give --column a number")
        if found and not (wanted.isdecimal() and any(map(dialect.knows, cells))):
            return Layout(number + 1, cells[found[0]], found[0])
    return None


def _list_layout(sample: list[Row], start: int, dialect: Dialect, wanted: str | None) -> Layout:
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
        return Layout(header[0] if header else 1)
    return Layout(header[0] + 1, header[1])


def _table_layout(
    sample: list[Row], filled: list[int], start: int, dialect: Dialect, wanted: str | None
) -> Layout:
    if not (body := sample[start:] or sample[1:]):
        raise InputError("there are no observations in it, only a header")
    # The header is the fullest row above the data, and a title has fewer cells.
    above = [at for at in range(start) if filled[at] > 1]
    top = max(above, key=lambda at: (filled[at], any(map(dialect.is_heading, sample[at][1]))), default=None)
    if top is None and len(body) == 1 and not wanted:
        return Layout(body[0][0])
    columns = []
    for place in range(max(len(cells) for _, cells in body)):
        heading = "" if top is None else "".join(sample[top][1][place : place + 1])
        cells = [cell for _, row in body for cell in row[place : place + 1] if cell]
        columns.append(
            _Column(
                place, heading, cells, sum(dialect.knows(cell, heading) for cell in cells) / (len(cells) or 1)
            )
        )

    if wanted is None:
        column = _only_candidate(columns, dialect)
        _refuse_totals(columns, column, body)
    elif wanted.isdecimal() and 1 <= int(wanted) <= len(columns):
        column = columns[int(wanted) - 1]
    else:
        raise InputError(
            f"no column is called {quoted(wanted)}; {choices(wanted, [one.name for one in columns])}"
        )
    if top is None:
        return Layout(body[0][0], "", column.place)
    if column.heading and dialect.may_be_value(column.heading):  # a near miss is data, and so an error
        return Layout(sample[top][0], "", column.place)
    return Layout(sample[top][0] + 1, column.heading, column.place)


def _only_candidate(columns: list[_Column], dialect: Dialect) -> _Column:
    # A column that counts up, and past what an outcome can be, only numbers the rows.
    possible = [column for column in columns if column.known == 1 or not column.counts_up]
    fitting = [column for column in possible if column.known]
    fitting = [column for column in fitting if not column.counts_up] or fitting
    fitting = [column for column in fitting if column.known > 0.5] or fitting
    if len(fitting) == 1 and not dialect.is_heading(fitting[0].heading):
        fitting += [column for column in possible if dialect.is_heading(column.heading)]
    if len(fitting) == 1:
        return fitting[0]
    problem = f"several columns ({listed(one.name for one in fitting)}) could hold the observations"
    raise InputError(
        f"{problem if fitting else 'no column holds known outcomes'}; choose one with --column. "
        f"The columns are {listed((one.name for one in columns), most=30)}"
    )


def _refuse_totals(columns: list[_Column], chosen: _Column, body: list[Row]) -> None:
    """A tally, or a sum under the data, would be misread as observations."""
    is_distinct = len(set(map(folded, chosen.cells))) == len(chosen.cells) > 1
    for other in columns:
        is_tally = other is not chosen and is_distinct and all(map(str.isdecimal, other.cells))
        if is_tally and not other.counts_up and _TALLY_HEADING.fullmatch(folded(other.heading)):
            raise InputError(
                f"the column {quoted(other.name)} makes this a tally, and each row must be one observation; "
                f"export the rows themselves or, if these are they, give --column {chosen.name}"
            )
    *values, last = [int(cell) if cell.isdecimal() and len(cell) < 9 else -1 for cell in chosen.cells]
    if len(values) > 1 and last == sum(values) and sum(map(bool, body[-1][1])) < sum(map(bool, body[0][1])):
        raise InputError(
            "this is the sum of the rows above, not an observation; delete it", f"row {body[-1][0]}"
        )
