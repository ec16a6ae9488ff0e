"""One sheet's observations, with an account of what was read and left aside."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data import counting, tallies
from bayes_arcade.core.files.data.counting import Body, Coded, Outcomes
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.files.data.doubt import Doubt, Offer, command
from bayes_arcade.core.files.data.readings import Reading, Readings, find_column, named
from bayes_arcade.core.files.data.sheet import Sheet
from bayes_arcade.core.files.data.table import EVERY_COLUMN, GLANCE, Column, Table, find_table, sample_of
from bayes_arcade.core.files.data.units import Units, owners_of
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
        self._dialect = dialect.with_success(options["success"]) if options.get("success") else dialect
        self._divider = "each" if "each" in options else "by"  # the option that names a column of units
        self._column, self._count, self._by = (options.get(one) for one in ("column", "count", self._divider))
        self._skips_missing = "skip-missing" in options
        self._aside = list(sheet.left_aside)
        self._notes: list[str] = []

    def read(self) -> Observations:
        """The observations, or an InputError. A Doubt has offers that have yet to be tried."""
        wanted = [*(self._column or "").split(","), self._column, self._count, self._by]
        table = find_table(
            sample_of(self._sheet), self._dialect, list(filter(None, wanted)), self._sheet.separator
        )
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
        if self._by or (self._count and folded(self._count) != "none"):
            raise InputError(f"it is one list, with no column for --{self._divider if self._by else 'count'}")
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

    def _from_columns(self, table: Table) -> Observations:
        by = find_column(table, self._by) if self._by else None
        reading = Readings(table, self._dialect, self._column, self._count, by).only()
        if by in reading.used:
            raise InputError(
                f"column {by} cannot hold both the names for --{self._divider} and their observations"
            )
        # A long column of names that never repeat would fill memory, and groups nothing.
        groups = [one for one in reading.groups if len(one.cells) < GLANCE or not one.is_distinct]
        reading, labels = replace(reading, groups=tuple(groups)), [*filter(None, [by]), *groups]
        body = counting.read_columns(self._sheet, table, [*reading.used, *labels], self._dialect)
        if others := [column for column in table.columns if column not in (*reading.used, by)]:
            self._aside.insert(0, named(others))
        are_tests = all(self._dialect.names_test(column.heading) for column in reading.outcomes)
        if reading.counts:
            entries = tallies.read_tally(body, reading, self._dialect)
            self._account_for(body, entries.columns, may_be_blank=len(reading.outcomes) > 1)
            if entries.total_rows:
                where = listed((str(body.numbers[row]) for row in entries.total_rows), most=4)
                self._notes.append(f"The total in row {where} adds up, and is not counted again.")
            self._mention_groups(body, reading, entries.rows)
            units = self._units(body, by, entries, tallies.filled_down) if by else None
            return self._observations(
                body, str(reading), entries.events, entries.rows, units, amounts=entries.amounts
            )

        counting.refuse_summaries(body, table, reading.outcomes[0])
        found = [
            counting.read_outcomes(body, one.place, one.heading, self._dialect) for one in reading.outcomes
        ]
        self._account_for(body, found, may_be_blank=are_tests or len(found) > 1)
        events, rows = found[0].events, found[0].rows
        if len(found) > 1:
            rows = np.concatenate([one.rows for one in found])
            order = np.argsort(rows, kind="stable")
            events, rows = np.concatenate([one.events for one in found])[order], rows[order]
        units = (
            self._units(body, by, tallies.Entries(events, rows, np.ones_like(events), found, []))
            if by
            else None
        )
        return self._observations(body, str(reading), events, rows, units)

    def _units(
        self,
        body: Body,
        by: Column,
        entries: tallies.Entries,
        filled: Callable[[Coded], Coded] = lambda coded: coded,
    ) -> Units:
        is_total = np.isin(np.arange(len(body.numbers)), entries.total_rows)
        names, owners, note = owners_of(body, by, filled(body.columns[by.place]), entries.rows, is_total)
        if self._divider == "by" and len(names) > MOST_GROUPS:
            raise InputError(f"column {by} has {len(names):,} groups; the limit for --by is {MOST_GROUPS}")
        self._notes += [note] if note else []
        return Units(
            names, owners, entries.events, entries.amounts, body.numbers[entries.rows].astype(np.intp)
        )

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
                "the observation is missing; fill it in, or give --skip-missing to leave it out",
                f"row {body.numbers[gaps[0]]}",
            )
        rows = np.unique(body.numbers[gaps]).tolist()
        where = f"{'rows' if rows[1:] else 'row'} {listed(map(str, rows), most=5)}"
        what = plural(len(gaps), "blank") + ", taken as not run" if may_be_blank else f"{len(gaps):,} missing"
        self._aside.append(f"{what} ({where})")

    def _mention_groups(self, body: Body, reading: Reading, rows: Ints) -> None:
        for column in reading.groups[:1] if not self._by else ():
            coded = tallies.filled_down(body.columns[column.place])
            size = len(np.unique(coded.codes[rows]))
            if size > 1:
                note = f"The {size:,} groups in column {column} are pooled"
                if self._dialect.compares_groups and size <= MOST_GROUPS:
                    note += f"; compare them with {command({'by': column.name})}"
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
