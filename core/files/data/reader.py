"""One sheet's observations, with an account of what was read and left aside."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data import counting, tallies, words
from bayes_arcade.core.files.data.counting import Body, Outcomes
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.files.data.doubt import Doubt, Offer, command
from bayes_arcade.core.files.data.readings import (
    NO_COUNT,
    Reading,
    Readings,
    find_column,
    may_be_out_of,
    named,
)
from bayes_arcade.core.files.data.sheet import Sheet
from bayes_arcade.core.files.data.table import EVERY_COLUMN, GLANCE, Column, Row, Table, find_table, sample_of
from bayes_arcade.core.files.data.tallies import Entries
from bayes_arcade.core.files.data.units import ACROSS, Units, across, by_column
from bayes_arcade.core.inference.belief import Ints
from bayes_arcade.core.options import MOST_GROUPS
from bayes_arcade.core.wording import folded, listed, plural, quoted


@dataclass(frozen=True)
class Observations:
    """What a data file held, and where."""

    events: Ints  # those that come in an order
    tally: Ints  # how many of each event came in no order
    source: str  # the file and its columns
    notes: tuple[str, ...]  # sentences on what was left aside or assumed
    place: Callable[[int], str]  # of one of the events
    units: Units | None = None  # with --by or --each


class MissingObservation(InputError):
    """A gap, which --skip-missing would pass over."""


class SheetReader:
    """Reads a sheet as its `options` say, each of which is a name and a value."""

    def __init__(self, sheet: Sheet, options: Mapping[str, str], dialect: Dialect, name: str) -> None:
        self._sheet, self._name = sheet, name
        self._plain, self._success, self._failure = (
            dialect,
            options.get("success", ""),
            options.get("failure", ""),
        )
        self._dialect = dialect.with_success(self._success, self._failure) if self._success else dialect
        self._column, self._count, self._by = (
            options.get(one) for one in ("column", "count", dialect.divider)
        )
        self._skips_missing = "skip-missing" in options
        self._aside = list(sheet.left_aside)
        self._notes: list[str] = []

    def read(self) -> Observations:
        """The observations, or an InputError. A Doubt has offers that have yet to be tried."""
        sample = sample_of(self._sheet)
        if self._success:
            self._heed_flags(sample)
        table = find_table(sample, self._dialect, self._wanted(), self._sheet.separator)
        if titles := table.titles:
            rows = f"rows {titles[0].number}-{titles[-1].number}" if titles[1:] else f"row {titles[0].number}"
            self._aside.append(f"the title in {rows} ({quoted(' '.join(titles[0].filled))})")
        found = self._from_columns(table) if table.columns else self._from_list(table)
        if not (len(found.events) or found.tally.any()):
            raise InputError("there are no observations in it")
        return found

    def _from_list(self, table: Table) -> Observations:
        heading = table.list_heading
        if self._column and folded(self._column) not in ("1", EVERY_COLUMN, folded(heading)):
            has = f"its one column is {quoted(heading)}" if heading else "it has one column and no header"
            raise InputError(f"no column is called {quoted(self._column)}; {has}")
        if self._by or (self._count and folded(self._count) != NO_COUNT):
            raise InputError(
                f"it is one list, with no column for --{self._dialect.divider if self._by else 'count'}"
            )
        body = counting.read_list(self._sheet, table)
        try:
            found = counting.read_outcomes(body, 0, heading, self._dialect)
        except InputError as error:
            is_title = " " in heading or not heading
            raise (self._with_advice(error, body) if is_title else error) from None
        self._account_for(body, [found], may_be_blank=False)
        return self._observations(
            body, f"column {quoted(heading)}" if heading else "", found.events, found.rows
        )

    def _with_advice(self, error: InputError, body: Body) -> InputError:
        """A lone word at the top that could not be read may be the heading."""
        first = body.columns[0].cell(0)
        is_alone = (body.numbers == body.numbers[0]).sum() == 1 < len(body.numbers)
        if error.place != f"row {body.numbers[0]}" or not is_alone or first.isdecimal() or self._column:
            return error
        offer = Offer({"column": first}, f"a column with the heading {quoted(first)}")
        return Doubt(error.problem, [offer], error.place)

    def _wanted(self) -> list[str]:
        return list(filter(None, [*(self._column or "").split(","), self._column, self._count, self._by]))

    def _heed_flags(self, sample: list[Row]) -> None:
        """--success may name a column of yeses and noes, or of ones and zeros, and not a word in it."""
        flags = self._plain.with_success("1", self._failure)
        if flags.knows(self._success) or not any(
            folded(self._success) in map(folded, row.cells) for row in sample[:GLANCE]
        ):
            return
        with suppress(InputError):
            table = find_table(sample, flags, [*self._wanted(), self._success], self._sheet.separator)
            cells = [cell for row in sample if row.number >= table.first_row for cell in row.filled]
            columns = table.columns or [Column(0, table.list_heading, cells, table.list_heading)]
            column = next((one for one in columns if folded(one.heading) == folded(self._success)), None)
            if not (column and column.values and all(map(flags.knows, column.values))):
                return
            if self._column or not column.is_numeric or not (self._count or may_be_out_of(column, table)):
                self._dialect, self._column = flags, self._column or column.heading

    def _from_columns(self, table: Table) -> Observations:
        is_across = folded(self._by or "") == ACROSS and ACROSS not in (
            folded(one.heading) for one in table.columns
        )
        by = find_column(table, self._by) if self._by and not is_across else None
        reading = self._across(table) if is_across else self._reading(table, by)
        if reading is None:
            raise InputError(
                f"--{self._dialect.divider} {ACROSS} needs several columns of outcomes, or of counts"
            )
        # A long column of names that never repeat would fill memory, and groups nothing.
        groups = [one for one in reading.groups if len(one.cells) < GLANCE or not one.is_distinct]
        reading, tests = replace(reading, groups=tuple(groups)), self._column_of_tests(table, reading)
        extra = [*filter(None, [by, tests])]
        body = counting.read_columns(self._sheet, table, [*reading.used, *extra, *groups], self._dialect)
        if tests:
            place = reading.outcomes[0].place
            body.columns[place] = body.columns[tests.place].joined(body.columns[place], "=")
        if others := [column for column in table.columns if column not in (*reading.used, *extra)]:
            self._aside.insert(0, named(others))
        entries = (
            self._tallied(body, reading) if reading.counts else self._one_to_a_cell(body, table, reading)
        )
        units = None
        if by:
            coded = tallies.filled_down(body.columns[by.place]) if reading.counts else body.columns[by.place]
            units, note = by_column(body, by, coded, entries, skips_blanks=self._skips_missing)
            self._notes += [note] if note else []
        elif is_across:
            units = across(body, reading, entries)
        else:
            self._mention_pooling(body, reading, entries.rows, others)
        if units and self._dialect.divider == "by" and len(units.names) > MOST_GROUPS:
            raise InputError(f"it has {len(units.names):,} groups; the limit for --by is {MOST_GROUPS}")
        amounts = entries.amounts if reading.counts else None
        return self._observations(body, str(reading), entries.events, entries.rows, units, amounts=amounts)

    def _reading(self, table: Table, by: Column | None) -> Reading:
        option = self._dialect.divider
        has_outcomes = by and by.values and not by.is_numeric and all(map(self._dialect.knows, by.values))
        sideways = self._across(table) if has_outcomes and not self._column else None
        if sideways and sideways.counts and by in sideways.outcomes:
            raise Doubt(f"column {by} holds outcomes", [Offer({option: ACROSS}, "a column for each")])
        reading = Readings(table, self._dialect, self._column, self._count, by).only()
        if by in reading.used:
            raise InputError(f"column {by} cannot hold both the names for --{option} and their observations")
        return reading

    def _across(self, table: Table) -> Reading | None:
        """Outcomes down the side with a column of counts for each unit, or else a column of outcomes each."""
        for column, count in (
            (self._column, self._count or EVERY_COLUMN),
            (self._column or EVERY_COLUMN, NO_COUNT),
        ):
            with suppress(InputError):
                reading = Readings(table, self._dialect, column, count, None).only()
                if reading.outcomes and len(reading.counts or reading.outcomes) > 1:
                    return reading
        return None

    def _column_of_tests(self, table: Table, reading: Reading) -> Column | None:
        """In a long layout, the one that says which test each row's outcome is of."""
        if len(reading.outcomes) != 1 or self._dialect.names_test(reading.outcomes[0].heading):
            return None
        others = (one for one in table.columns if one not in reading.used and one.values)
        return next((one for one in others if all(map(self._dialect.names_test, one.values))), None)

    def _tallied(self, body: Body, reading: Reading) -> Entries:
        entries = tallies.read_tally(body, reading, self._dialect)
        self._account_for(body, entries.columns, may_be_blank=len(reading.outcomes) > 1)
        if entries.total_rows:
            where = listed((str(body.numbers[row]) for row in entries.total_rows), most=4)
            self._notes.append(f"The total in row {where} adds up, and is not counted again.")
        return entries

    def _one_to_a_cell(self, body: Body, table: Table, reading: Reading) -> Entries:
        counting.refuse_summaries(body, table, reading.outcomes[0])
        found = [
            counting.read_outcomes(body, one.place, one.heading, self._dialect) for one in reading.outcomes
        ]
        are_tests = all(self._dialect.names_test(column.heading) for column in reading.outcomes)
        self._account_for(body, found, may_be_blank=are_tests or len(found) > 1)
        events, rows = found[0].events, found[0].rows
        if len(found) > 1:
            rows = np.concatenate([one.rows for one in found])
            order = np.argsort(rows, kind="stable")
            events, rows = np.concatenate([one.events for one in found])[order], rows[order]
        return Entries(events, rows, np.broadcast_to(np.intp(1), events.shape), found, [])

    def _account_for(self, body: Body, found: Sequence[Outcomes], *, may_be_blank: bool) -> None:
        """A missing observation is an error, unless it is to be skipped or is a test that was not run."""
        self._notes += dict.fromkeys(one.remark for one in found if one.remark)
        gaps = np.sort(
            np.concatenate([np.empty(0, dtype=np.intp), *(np.flatnonzero(one.missing) for one in found)])
        )
        if not gaps.size:
            return
        if not (may_be_blank or self._skips_missing):
            raise MissingObservation(
                f"the observation is missing; fill it in, {found[0].advice_on_gaps}"
                "or give --skip-missing to leave it out",
                f"row {body.numbers[gaps[0]]}",
            )
        rows = np.unique(body.numbers[gaps]).tolist()
        where = f"{'rows' if rows[1:] else 'row'} {listed(map(str, rows), most=5)}"
        what = plural(len(gaps), "blank") + ", taken as not run" if may_be_blank else f"{len(gaps):,} missing"
        self._aside.append(f"{what} ({where})")

    def _mention_pooling(self, body: Body, reading: Reading, rows: Ints, others: list[Column]) -> None:
        """Say how to take apart whatever has been pooled, or refuse if it cannot be one person's."""
        option = self._dialect.divider
        people = (
            one for one in others if words.names_people(one.heading) and len(set(map(folded, one.values))) > 1
        )
        if option == "each" and (column := next(people, None)):
            if self._dialect.is_of_one_person and not self._column:
                offer = Offer({option: column.name}, "an answer each")
                raise Doubt(f"column {column} names several people, and results are of one", [offer])
            self._notes.append(f"All rows are pooled; {command({option: column.name})} answers for each.")
            return
        if reading.outcomes and len(reading.counts) > 1:
            self._notes.append(
                f"The columns of counts are pooled; {command({option: ACROSS})} takes them apart."
            )
        for column in reading.groups[:1]:
            coded = tallies.filled_down(body.columns[column.place])
            size = len(np.unique(coded.codes[rows]))
            if size > 1:
                note = f"The {size:,} groups in column {column} are pooled"
                if option == "each" or size <= MOST_GROUPS:
                    note += f"; compare them with {command({option: column.name})}"
                self._notes.append(f"{note}.")

    def _observations(
        self,
        body: Body,
        what: str,
        events: Ints,
        rows: Ints,
        units: Units | None = None,
        amounts: Ints | None = None,
    ) -> Observations:
        """With `amounts`, they are a tally."""
        size, numbers, name = self._dialect.size, body.numbers, self._name
        tally = np.zeros(size, dtype=np.intp)
        if amounts is not None:
            if amounts.sum(dtype=float) > tallies.MOST_OBSERVATIONS:
                raise InputError(
                    f"it counts more than the limit of {tallies.MOST_OBSERVATIONS:,} observations"
                )
            np.add.at(tally, events, amounts)
        sheet = f"sheet {quoted(self._sheet.name)}" if self._sheet.name else ""
        aside = [f"Left aside: {'; '.join(self._aside)}."] if self._aside else []
        return Observations(
            events if amounts is None else np.empty(0, dtype=np.intp),
            tally,
            source=", ".join(filter(None, [name, sheet, what])),
            notes=(*aside, *self._notes),
            place=lambda index: f"{name}: row {numbers[rows[index]]}",
            units=units,
        )
