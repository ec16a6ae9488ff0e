"""The shape of a scenario file, and the checks that its parts share."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

import msgspec

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.wording import choices, folded, listed, quoted

# A row of rounded chances, such as thirds, may miss 1 by this much, and is scaled to it.
ROW_SLACK = Fraction(1, 1000)

T = TypeVar("T")
Typed = str | int  # floats stay text, so that they reach the number parser digit for digit


class RowTable(msgspec.Struct, forbid_unknown_fields=True):
    """One of a cause's or a test's `rows`."""

    chances: list[Typed] | Typed
    when: dict[str, list[Typed] | Typed] = {}


class CauseTable(msgspec.Struct, forbid_unknown_fields=True):
    """A [[cause]]."""

    name: str
    outcomes: list[Typed]
    chances: dict[str, list[Typed] | Typed] | None = None
    rows: list[RowTable] | None = None
    about: str = ""
    says: list[str] = []


class TestTable(CauseTable):
    """A [[test]]."""

    __test__ = False  # not one of pytest's

    cost: Typed = 0
    once: bool = False
    hours: Typed = 0
    after: str = ""
    fluke: str = ""


class FileTable(msgspec.Struct, forbid_unknown_fields=True):
    """The whole file."""

    prior: dict[str, Typed]
    title: str = "Untitled"
    story: str = ""
    example: str = ""
    limit: Typed | None = None
    hours: Typed | None = None
    cause: list[CauseTable] = []
    test: list[TestTable] = []
    payoffs: dict[str, dict[str, Typed]] = {}
    sums: dict[str, list[str]] = {}
    people: dict[str, str] = {}
    endings: dict[str, str] = {}


def outcomes_of(table: CauseTable) -> tuple[str, ...]:
    """A cause's or a test's."""
    with at("outcomes"):
        outcomes = distinct(str(outcome).strip() for outcome in table.outcomes)
        if len(outcomes) < 2:
            raise InputError("give at least two")
    if len(table.says) not in (0, len(outcomes)):
        raise InputError(f"{len(table.says)} given for {len(outcomes)} outcomes; give one for each", "says")
    if (table.chances is None) == (table.rows is None):
        raise InputError("give either `chances` or `rows`")
    return outcomes


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names, none empty and none twice."""
    seen: dict[str, str] = {}
    for name in names:
        if not name.strip():
            raise InputError("a name is empty")
        if folded(name) in seen:
            raise InputError(f"the name {quoted(name)} is used twice")
        seen[folded(name)] = name
    return tuple(seen.values())


def for_each(hypotheses: Collection[str], table: Mapping[str, T]) -> dict[str, T]:
    """A table's entries in the order of the hypotheses, none missing and none extra."""
    if table.keys() == set(hypotheses):
        return {name: table[name] for name in hypotheses}
    known = {folded(name): name for name in hypotheses}
    for name in distinct(table):
        if folded(name) not in known:
            raise InputError(f"{quoted(name)} is not a hypothesis; {choices(name, list(hypotheses))}")
    entries = {known[folded(name)]: entry for name, entry in table.items()}
    if missing := [name for name in hypotheses if name not in entries]:
        raise InputError(f"nothing is given for {listed(missing)}")
    return {name: entries[name] for name in hypotheses}


def log_row(typed: list[Typed] | Typed, outcomes: int) -> tuple[float, ...]:
    """The logs of a row of chances, whose last may be left out."""
    return tuple(_log_row(tuple(typed) if isinstance(typed, list) else (typed,), outcomes))


@lru_cache(maxsize=1024)
def _log_row(row: tuple[Typed, ...], outcomes: int) -> list[float]:
    if len(row) not in (outcomes, outcomes - 1):
        raise InputError(f"{len(row)} given for {outcomes} outcomes; give them all, or all but the last")
    chances = [numbers.probability(str(typed)) for typed in row]
    total = sum(chances, Fraction(0))
    if (total > 1 or len(row) == outcomes) and abs(total - 1) > ROW_SLACK:
        raise InputError(f"they sum to {float(total):.10g}, not 1; the last chance may be left out")
    if len(row) < outcomes and total <= 1:
        return [*map(numbers.log, chances), numbers.log(1 - total)]
    return [numbers.log(chance / total) for chance in (*chances, Fraction(0))[:outcomes]]
