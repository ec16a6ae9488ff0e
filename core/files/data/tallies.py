"""Counts from a tally or a pivot table, with every total in it checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data import words
from bayes_arcade.core.files.data.counting import Body, Coded, Outcomes, read_outcomes
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.files.data.readings import Reading
from bayes_arcade.core.files.data.table import Column
from bayes_arcade.core.inference.belief import Flags, Ints
from bayes_arcade.core.wording import folded, listed, quoted

MOST_OBSERVATIONS = 10**12
MOST_TOTALS = 10_000
SURELY_A_SUM = 30  # smaller counts can add up by chance


@dataclass(frozen=True)
class Entries:
    """So many of an event, in a row."""

    events: Ints
    rows: Ints
    amounts: Ints
    columns: list[Outcomes]
    total_rows: list[int]
    counts: Ints | None = None  # of each row, under each column of counts


def read_tally(body: Body, reading: Reading, dialect: Dialect) -> Entries:
    """Each row's counts, leaving out the totals once they are found to add up."""
    counts = np.column_stack([_counts(body, column, reading) for column in reading.counts])
    totals = _counts(body, reading.total, reading) if reading.total else None
    figures = counts if totals is None else np.column_stack([counts, totals])
    if figures.sum(axis=0, dtype=float).max() > 8 * MOST_OBSERVATIONS:
        raise InputError(f"it counts more than the limit of {MOST_OBSERVATIONS:,} observations")
    try:
        is_total = _checked_totals(body, reading, figures, dialect, words.may_be_margin)
    except InputError:
        is_total = _checked_totals(body, reading, figures, dialect, lambda _: False)
    total_rows = np.flatnonzero(is_total).tolist()
    sums = counts.sum(axis=1)

    if reading.outcomes:
        _check_across(body, reading, sums, totals)
        found = [
            read_outcomes(body, column.place, column.heading, dialect, is_total)
            for column in reading.outcomes
        ]
        for one in found:
            if (repeated := np.flatnonzero(np.diff(one.rows) == 0)).size:
                raise body.error(one.rows[repeated[0]], "a tally has one outcome to a row")
            one.missing[sums == 0] = False
        rows = np.concatenate([one.rows for one in found])
        return Entries(
            np.concatenate([one.events for one in found]), rows, sums[rows], found, total_rows, counts=counts
        )

    events = [event or 0 for event in dialect.events_counted([column.heading for column in reading.counts])]
    rest = dialect.remaining(events)
    if totals is not None and rest is not None:
        if (over := np.flatnonzero(sums > totals)).size:
            row = int(over[0])
            raise body.error(row, f"{sums[row]:,} is more than the {totals[row]:,} under {reading.total}")
        events, counts = [*events, rest], np.column_stack([counts, totals - sums])
    else:
        _check_across(body, reading, sums, totals)
    rows = np.flatnonzero(~is_total)
    return Entries(np.tile(events, len(rows)), rows.repeat(len(events)), counts[rows].ravel(), [], total_rows)


def filled_down(column: Coded) -> Coded:
    """A pivot table names each group only on its first row."""
    named = column.where([bool(cell) for cell in column.cells])
    return Coded(column.cells, column.codes[np.maximum.accumulate(np.where(named, np.arange(len(named)), 0))])


def _counts(body: Body, column: Column, reading: Reading) -> Ints:
    """Where a pivot table has several counts to a row, it leaves a 0 blank."""
    coded, found = body.columns[column.place], []
    for code, cell in enumerate(coded.cells):
        try:
            if not cell and (len(reading.counts) > 1 or _is_of_nothing(body, reading, coded.codes == code)):
                found.append(0)
            elif words.is_missing(cell):
                raise InputError(
                    "the count is missing; fill it in or, if this is only a note, delete the row"
                )
            else:
                found.append(int(cell) if cell.isdecimal() and len(cell) < 12 else numbers.count(cell))
        except InputError as error:
            raise body.error(int((coded.codes == code).argmax()), f"column {column}: {error}") from None
    return np.array(found, dtype=np.intp)[coded.codes]


def _is_of_nothing(body: Body, reading: Reading, rows: Flags) -> bool:
    """A spreadsheet's pivot table may end with a row "(blank)" that has no count."""
    named = [body.columns[column.place] for column in reading.outcomes]
    return any(one.where([folded(cell) == "(blank)" for cell in one.cells])[rows].all() for one in named)


def _check_across(body: Body, reading: Reading, sums: Ints, totals: Ints | None) -> None:
    if totals is not None and (wrong := np.flatnonzero(sums != totals)).size:
        row = int(wrong[0])
        raise body.error(row, f"its counts add up to {sums[row]:,}, but {reading.total} says {totals[row]:,}")


def _checked_totals(
    body: Body, reading: Reading, figures: Ints, dialect: Dialect, is_also: Callable[[str], bool]
) -> Flags:
    """Which rows are totals. One that says so and does not add up is an error."""
    counted = {column.place for column in (*reading.counts, reading.total) if column}
    labels = [
        coded if is_also("") else filled_down(coded)
        for place, coded in body.columns.items()
        if place not in counted
    ]
    labelled = np.zeros(len(figures), dtype=bool)
    labelled[list(body.with_totals)] = True
    labelled[-1] |= words.is_margin(body.last_rows[-1].cell(0))
    for place in body.columns.keys() - counted:
        coded = body.columns[place]
        labelled |= coded.where([words.is_margin(cell) or is_also(cell) for cell in coded.cells])
        statistics = coded.where(list(map(words.is_statistic, coded.cells)))
        if statistics[-3:].any() and not statistics[:-3].any() and not reading.outcomes:
            row = int(statistics.argmax())
            raise body.error(row, f"{quoted(coded.cell(row))} is worked out, and not counted; delete the row")
    if labelled.sum() > MOST_TOTALS:
        raise InputError(f"it has more than the limit of {MOST_TOTALS:,} totals")
    is_total = labelled | _unlabelled_totals(body, reading, figures, labelled, dialect)
    plain = np.where(is_total[:, None], 0, figures)
    running = np.vstack([0 * plain[:1], plain.cumsum(axis=0)])
    edges = [-1, *np.flatnonzero(labelled).tolist(), len(figures)]
    for before, row, after in zip(edges, edges[1:], edges[2:]):
        # It may be the total of everything, of the rows above or below it, or of those with its labels.
        sums = [running[-1], running[row] - running[before + 1], running[after] - running[row]]
        if not any((figures[row] == one).all() for one in sums):
            alike = _alike(labels, row) if labels else ~is_total
            expected = plain[alike].sum(axis=0) if (alike & ~is_total).any() else running[-1]
            if (figures[row] != expected).any():
                said, found = (listed(f"{n:,}" for n in one.tolist()) for one in (figures[row], expected))
                raise body.error(row, f"this total is {said}, but its rows add up to {found}")
    return is_total


def _alike(labels: Sequence[Coded], row: int) -> Flags:
    """The rows that have this total's labels: "A Total" is of the rows of A."""
    alike = np.ones(len(labels[0].codes), dtype=bool)
    for coded in labels:
        label = folded(coded.cell(row))
        if label.endswith(" total") and not label.startswith(("grand", "sub")):
            return coded.where([folded(cell) == label.removesuffix(" total") for cell in coded.cells])
        if not (words.is_margin(label) or words.may_be_margin(label)):
            alike &= coded.codes == coded.codes[row]
    return alike


def _unlabelled_totals(
    body: Body, reading: Reading, figures: Ints, labelled: Flags, dialect: Dialect
) -> Flags:
    """A last row with no label that sums the rest, and a group's name with its sum above its outcomes."""
    found = np.zeros(len(figures), dtype=bool)
    above = figures[:-1][~labelled[:-1]]
    if len(above) > 1 and not labelled[-1] and figures[-1].any() and (figures[-1] == above.sum(axis=0)).all():
        last, counted = body.last_rows[-1], {column.place for column in reading.used}
        named = [last.cell(column.place) for column in reading.outcomes]
        named = named or [cell for place, cell in enumerate(last.cells) if place not in counted]
        if named and not any(named):
            found[-1] = True
        elif not reading.outcomes and figures[-1].sum() >= SURELY_A_SUM:
            raise body.error(-1, 'this is the sum of the rows above; label it "Total", or else move it up')
    if len(reading.outcomes) == 1:
        coded = body.columns[reading.outcomes[0].place]
        others = coded.where([bool(cell) and not dialect.knows(cell) for cell in coded.cells]) | labelled
        spans = list(pairwise([*np.flatnonzero(others)[: MOST_TOTALS + 1].tolist(), len(figures)]))
        spans = [(start, stop) for start, stop in spans if not labelled[start]]
        is_nested = len({coded.cell(start) for start, _ in spans}) > 1 and spans[0][0] == 0
        if is_nested and all(
            stop > start + 1 and (figures[start] == figures[start + 1 : stop].sum(axis=0)).all()
            for start, stop in spans
        ):
            found[[start for start, _ in spans]] = True
    return found
