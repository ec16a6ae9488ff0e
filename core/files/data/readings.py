"""Every way in which a table's columns could be meant, and the choice among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data import words
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.files.data.doubt import Doubt, Offer
from bayes_arcade.core.files.data.table import EVERY_COLUMN, Column, Table
from bayes_arcade.core.files.data.words import Heading
from bayes_arcade.core.wording import choices, folded, listed, quoted

NO_COUNT = "none"
# Rows are a grouped tally's shape if they fill this much of their groups crossed with their outcomes.
CROSSING = 0.6
_NEVER_OUTCOMES = (Heading.LABEL, Heading.MEASURE, Heading.COUNT, Heading.SHARE)
_OUTCOME_HEADINGS = (Heading.RESULT, Heading.ACT)

Columns = tuple[Column, ...]


class NoReading(InputError):
    """Nothing in the table looks like an observation."""


@dataclass(frozen=True)
class Reading:
    """With no `counts`, a row is one observation. With no `outcomes`, each count is of its own heading."""

    outcomes: Columns = ()
    counts: Columns = ()
    total: Column | None = None  # of each row's counts, or with them of all its trials
    groups: Columns = ()  # what a tally is broken down by

    @property
    def used(self) -> Columns:
        """Every column that it reads."""
        return (*self.outcomes, *self.counts, *filter(None, [self.total]))

    def __str__(self) -> str:
        if not self.outcomes:
            return f"counts in {named(self.counts)}" + (f" out of {self.total}" if self.total else "")
        counted = f", counted by {listed(map(str, self.counts))}" if self.counts else ""
        return named(self.outcomes) + counted


def named(columns: Sequence[Column]) -> str:
    """Columns, as a message names them."""
    return f"column{'s' if len(columns) > 1 else ''} {listed(map(str, columns))}"


def find_column(table: Table, name: str) -> Column:
    """By its heading or its number."""
    found = [column for column in table.columns if folded(column.heading) == folded(name) != ""]
    if name.strip().isdecimal() and name.strip() != "0":
        found = [column for column in table.columns if str(column.place + 1) == name.strip()] or found
    if len(found) > 1:
        raise InputError(f"{len(found)} columns are called {quoted(name)}; give the number of one")
    if not found:
        raise InputError(
            f"no column is called {quoted(name)}; {choices(name, [one.name for one in table.columns])}"
        )
    return found[0]


def may_be_out_of(column: Column, table: Table) -> bool:
    """Whether another column could hold the trials that this one's numbers are out of."""
    rivals = (one for one in table.columns if one is not column and one.is_numeric and not one.numbers_rows)
    kinds = (Heading.UNKNOWN, Heading.TOTAL, Heading.COUNT)
    return any(one.meaning in kinds and _is_whole(one) and _is_within(column, one) for one in rivals)


class Readings:
    """The readings of a table that agree with --column and --count. The `units` column only names rows."""

    def __init__(
        self, table: Table, dialect: Dialect, column: str | None, count: str | None, units: Column | None
    ) -> None:
        self._units = units
        self._table, self._columns, self._dialect = table, table.columns, dialect
        self._column, self._count = column, count
        self._counts_all = self._is_keyword(count, EVERY_COLUMN)
        self._counts_none = self._is_keyword(count, NO_COUNT)
        is_named = count is not None and not (self._counts_all or self._counts_none)
        self._counter = find_column(table, count) if count and is_named else None

    def only(self) -> Reading:
        """The one reading that fits. Otherwise the error names them, each with its options."""
        fitting = self._fitting()
        if len(fitting) > 1:
            problem = "it is not clear how to read it"
        elif not fitting:
            problem, fitting = "no column holds known outcomes", self._hopeful()
        elif not (problem := self._doubt(fitting[0])):
            return fitting[0]
        if not fitting:
            names = listed((column.name for column in self._columns), most=30)
            known = listed(map(quoted, self._dialect.words), "or", most=6)
            raise NoReading(f"{problem}{f', such as {known}' if known else ''}. The columns are {names}")
        rivals = [one.outcomes[0] for one in fitting if len(one.outcomes) == 1 and not one.counts]
        if len(rivals) > 1 and all(map(self._holds_outcomes, rivals)):
            fitting.insert(0, Reading(tuple(rivals)))
        raise Doubt(problem, [self._offer(reading, fitting) for reading in fitting])

    def _fitting(self) -> list[Reading]:
        across = None if self._column or self._counts_none else self._across()
        if across and (self._counts_all or self._counter):
            return [across]
        candidates = self._outcome_choices()
        found = [reading for outcomes in candidates for reading in self._readings_of(outcomes)]
        if across:
            return [across, *(reading for reading in found if self._rivals(reading, across))]
        if all(outcomes[0].numbers_rows for outcomes in candidates):
            return found
        return [reading for reading in found if reading.counts or not reading.outcomes[0].numbers_rows]

    def _rivals(self, reading: Reading, across: Reading) -> bool:
        """Whether a reading is still plausible, though the headings name outcomes."""
        column = reading.outcomes[0]
        if column.numbers_rows or self._dialect.share_known(column.values) < 1:
            return False
        if column not in across.used:
            return reading.counts == across.counts or not (column.is_numeric or reading.counts)
        if reading.counts:
            return reading.counts == (across.total,) and reading.counts[0].meaning is Heading.COUNT
        # Faces across the top may only number the columns, unless a total shows that they are counts.
        return column is across.counts[0] and column.heading.isdecimal() and not across.total

    def _is_keyword(self, typed: str | None, keyword: str) -> bool:
        return typed is not None and folded(typed) == keyword

    # Which columns hold the outcomes.

    def _holds_outcomes(self, column: Column) -> bool:
        share = self._dialect.share_known(column.values)
        return share == 1 if column.numbers_rows else share > 0.5

    def _outcome_choices(self) -> list[Columns]:
        if self._column and not self._is_keyword(self._column, EVERY_COLUMN):
            is_one = any(folded(one.heading) == folded(self._column) for one in self._columns)
            names = [self._column] if is_one else self._column.split(",")
            return [tuple(dict.fromkeys(find_column(self._table, name) for name in names))]
        columns = [column for column in self._columns if column not in (self._counter, self._units)]
        tests = tuple(column for column in columns if self._dialect.names_test(column.heading))
        others = [one for one in columns if one not in tests and one.meaning not in _NEVER_OUTCOMES]
        others = [column for column in others if not words.is_margin(column.heading)]
        holders = [column for column in others if self._holds_outcomes(column)]
        if self._column:
            every = (*tests, *(column for column in holders if not column.numbers_rows))
            return [every] if every else []
        if holders and all(column.is_numeric and not self._holds_outcomes(column) for column in tests):
            tests = ()  # "part" may be a test's name, and head the parts' numbers
        if tests:
            extra = tuple(column for column in holders if not column.numbers_rows)
            return [tests, (*tests, *extra)] if extra else [tests]
        unnumbered = [column for column in others if not column.numbers_rows]
        if not holders:
            holders = [one for one in columns if one.meaning is Heading.MEASURE and self._holds_outcomes(one)]
        elif holders[1:] and holders[0].numbers_rows and not holders[0].heading and holders[1].heading:
            del holders[0]  # the index that R and pandas write
        holders = holders or [one for one in unnumbered if self._dialect.share_known(one.values)]
        if holders and not any(column.meaning in _OUTCOME_HEADINGS for column in holders):
            holders += [column for column in unnumbered if column.meaning in _OUTCOME_HEADINGS]
        return [(column,) for column in holders]

    # Whether each row is one observation, or stands for many.

    def _readings_of(self, outcomes: Columns) -> list[Reading]:
        one_each = [Reading(outcomes)]
        if self._counts_none:
            return one_each
        numeric = [column for column in self._columns if column not in outcomes and self._may_count(column)]
        if self._counter:
            if self._counter in outcomes:
                raise InputError(f"column {self._counter} cannot hold both the outcomes and their counts")
            return [self._tally(outcomes, (self._counter,))]
        whole = tuple(one for one in numeric if _is_whole(one) and one.meaning is not Heading.SHARE)
        total = next((column for column in whole if words.is_margin(column.heading)), None)
        parts = tuple(column for column in whole if column is not total)
        if self._counts_all:
            return [self._tally(outcomes, parts, total)] if parts else []

        suspects = [column for column in numeric if self._is_suspect(column, outcomes)]
        if total in suspects and len(parts) > 1 and _add_up(parts, total):
            return [self._tally(outcomes, parts, total)]
        plain = [column for column in whole if column.meaning is Heading.COUNT]
        if whole == (total,):
            plain = [*whole]
        plain = plain or [column for column in numeric if column.meaning is Heading.COUNT]
        if len(plain) == 1 and (plain[0] in suspects or words.plain(plain[0].heading).startswith("count of")):
            return [self._tally(outcomes, (plain[0],))]
        doubted = [one for one in whole if one in suspects or (one in plain and one is not total)]
        tallies = [self._tally(outcomes, (column,)) for column in doubted]
        if len(parts) > 1 and set(parts) <= set(doubted):
            tallies.insert(0, self._tally(outcomes, parts, total))
        return tallies + one_each

    def _may_count(self, column: Column) -> bool:
        if column is self._units:
            return False
        if column.meaning is Heading.COUNT:
            return not (column.numbers_rows and len(column.heading) == 1)
        if column.meaning is Heading.LABEL:
            values = sorted(filter(None, _whole_numbers(column)))
            is_run = len(values) > 1 and values[-1] - values[0] == len(values) - 1
            is_last = column is self._columns[-1] and words.may_head_counts(column.heading)
            return is_last and column.is_numeric and not is_run
        return column.is_numeric and not column.numbers_rows

    def _is_suspect(self, column: Column, outcomes: Columns) -> bool:
        """A number beside outcomes that each stand once, in all or in each group."""
        is_numbered = outcomes[0].numbers_rows and outcomes[0].meaning is not Heading.RESULT
        if is_numbered and column.meaning in _OUTCOME_HEADINGS and self._holds_outcomes(column):
            return False
        is_of_individuals = any(
            (one.meaning is Heading.LABEL or one is self._units)
            and one.is_distinct
            and one not in (*outcomes, column)
            for one in self._columns
        )
        if column.meaning is Heading.MEASURE and is_of_individuals:
            return False
        return self._groups(outcomes, (column,)) is not None

    def _groups(self, outcomes: Columns, counts: Columns) -> Columns | None:
        """The columns by which each outcome stands once, if there are such."""
        rows = [at for at in range(len(outcomes[0].cells)) if not self._is_margin(at)]
        seen = _keys([column.cells for column in outcomes], rows)
        repeating = [
            one for one in self._columns if one not in (*outcomes, *counts) and not _is_unique(one, rows)
        ]
        in_words = tuple(column for column in repeating if not column.is_numeric)
        for groups in ((), in_words, *((column,) for column in repeating), tuple(repeating)):
            labels = _keys([_filled_down(column.cells) for column in groups], rows)
            crossed = len(set(labels)) * len(set(seen))
            is_plain = counts[0].meaning is Heading.COUNT
            if len(set(zip(labels, seen))) == len(rows) and (is_plain or len(rows) >= CROSSING * crossed):
                return groups
        return None

    def _is_margin(self, row: int) -> bool:
        return any(
            words.is_margin(column.cells[row]) for column in self._columns[:4] if not column.is_numeric
        )

    def _tally(self, outcomes: Columns, counts: Columns, total: Column | None = None) -> Reading:
        groups = self._groups(outcomes, counts)
        if groups is None:
            groups = tuple(
                one for one in self._columns if not one.is_numeric and one not in (*outcomes, *counts)
            )
        return Reading(outcomes, counts, total, groups)

    def _across(self) -> Reading | None:
        """Outcomes as headings, with counts below them: a pivot table, or each person's totals."""
        numeric = [
            one for one in self._columns if (one.is_numeric or not one.values) and one is not self._units
        ]
        numeric = [
            column
            for column in numeric
            if not (column.numbers_rows and len(column.heading) < 3 and not column.heading.isdecimal())
        ]
        is_all = self._counts_all
        named = dict(zip(numeric, self._dialect.events_named([column.heading for column in numeric])))
        if is_all:
            parts = [one for one in numeric if named[one] is not None or _may_be_part(one)]
            named = dict(zip(parts, self._dialect.events_counted([column.heading for column in parts])))
        events = {
            column: event
            for column, event in named.items()
            if event is not None and not (column is self._counter and column.heading.isdecimal())
        }
        totals = [column for column in numeric if column.meaning is Heading.TOTAL and column not in events]
        totals = totals or [
            column for column in numeric if words.plain(column.heading) == "n" and column not in events
        ]
        total = totals[0] if len(totals) == 1 else None
        total = total if self._counter is None or self._counter in events else self._counter
        if (len(set(events.values())) != len(events) and not is_all) or not any(one.values for one in events):
            return None
        if len(events) == 1 and (total is None or self._dialect.remaining(events.values()) is None):
            return None
        labels = tuple(column for column in self._columns if not column.is_numeric and column not in events)
        return Reading((), tuple(events), total, labels)

    # What to offer.

    def _doubt(self, reading: Reading) -> str:
        """Shares beside the outcomes are no counts, but they show that the rows are not observations."""
        if reading.counts or self._counts_none:
            return ""
        numeric = [one for one in self._columns if one not in reading.outcomes and self._may_count(one)]
        shares = [column for column in numeric if self._is_suspect(column, reading.outcomes)]
        if not shares:
            return ""
        return f"each outcome stands once beside {named(shares)}, as in a tally, but those are not counts"

    def _hopeful(self) -> list[Reading]:
        """Readings that --success would make possible: two words in a column, or so many out of so many."""
        success_among = self._dialect.success_among
        columns = [
            one
            for one in self._columns
            if success_among(one.values) and one not in (self._counter, self._units)
        ]
        whole = [column for column in self._columns if self._may_count(column) and _is_whole(column)]
        named = [one for one in whole[:10] if self._dialect.events_named([one.heading]) != [None]]
        parts = named or [one for one in whole[:10] if success_among([one.heading])]
        pairs = [(part, total) for part, total in product(parts, whole[:10]) if part is not total]
        shares = [Reading((), (part,), total) for part, total in pairs if _is_within(part, total)]
        if shares:
            columns = [column for column in columns if not column.is_distinct]
        rest = [one for one in whole if one not in named and _may_be_part(one)]
        shares += [Reading((), (*named, *rest))] if len(named) == 1 and rest else []
        flags = [one for one in named if set(one.values) <= {"0", "1"}]
        shares += [Reading((one,)) for one in flags]
        return shares + [reading for column in columns for reading in self._readings_of((column,))]

    def _offer(self, reading: Reading, among: list[Reading]) -> Offer:
        dialect, options = self._dialect, {}
        if not reading.outcomes:
            heading = reading.counts[0].heading
            if reading.total and dialect.events_named([heading]) == [None]:
                return Offer({"success": heading, "count": reading.total.name}, str(reading))
            is_share = reading.total and reading.total.meaning is not Heading.TOTAL and not reading.counts[1:]
            return Offer(
                {"count": reading.total.name if reading.total and is_share else EVERY_COLUMN}, str(reading)
            )
        if success := dialect.success_among(reading.outcomes[0].values):
            options["success"] = success
        if any(other.outcomes != reading.outcomes for other in among):
            options["column"] = ",".join(column.name for column in reading.outcomes)
        if reading.counts:
            options["count"] = EVERY_COLUMN if reading.counts[1:] else reading.counts[0].name
            return Offer(options, str(reading))
        if len(self._readings_of(reading.outcomes)) > 1 or self._doubt(reading):
            options["count"] = NO_COUNT
        return Offer(options, f"one observation a {'cell' if reading.outcomes[1:] else 'row'} in {reading}")


def _keys(columns: list[list[str]], rows: list[int]) -> list[tuple[str, ...]]:
    return [tuple(folded(cells[row]) for cells in columns) for row in rows]


def _filled_down(cells: list[str]) -> list[str]:
    """A pivot table names each group only on its first row."""
    filled = cells[:1]
    for cell in cells[1:]:
        filled.append(cell or filled[-1])
    return filled


def _is_unique(column: Column, rows: list[int]) -> bool:
    return len(set(_keys([_filled_down(column.cells)], rows))) == len(rows)


def _whole_numbers(column: Column) -> list[int | None]:
    return [words.whole_number(cell) for cell in column.cells]


def _may_be_part(column: Column) -> bool:
    return column.meaning is Heading.UNKNOWN and not column.numbers_rows and _is_whole(column)


def _is_whole(column: Column) -> bool:
    return 2 * sum(words.whole_number(cell) is not None for cell in column.values) >= len(column.values)


def _add_up(parts: Columns, total: Column) -> bool:
    """On most rows: one that does not is reported when it is counted."""
    rows = list(zip(_whole_numbers(total), *map(_whole_numbers, parts)))
    return 2 * sum(whole == sum(filter(None, counts)) for whole, *counts in rows) >= len(rows)


def _is_within(part: Column, total: Column) -> bool:
    return all(
        (some or 0) <= (whole or 0) for some, whole in zip(_whole_numbers(part), _whole_numbers(total))
    )
