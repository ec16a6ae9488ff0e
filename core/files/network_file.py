"""The parts of a scenario file that make it a network: causes, rows and their conditions."""

from collections.abc import Mapping, Sequence

from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.files.scenario_tables import (
    CauseTable,
    FileTable,
    RowTable,
    distinct,
    for_each,
    log_row,
    outcomes_of,
)
from bayes_arcade.core.inference.nodes import TRUTH, Node, Row
from bayes_arcade.core.wording import choices, folded, quoted

MOST_NODES = 200
MOST_ROWS = 20_000  # in the whole file


def is_network(file: FileTable) -> bool:
    """Whether anything in it depends on more than the hypothesis, or is written as if it might."""
    return bool(file.cause) or any(test.rows is not None for test in file.test)


def nodes_of(file: FileTable, hypotheses: tuple[str, ...]) -> tuple[list[Node], list[Node]]:
    """The causes, and the tests."""
    tables = [*(("cause", table) for table in file.cause), *(("test", table) for table in file.test)]
    if len(tables) > MOST_NODES or sum(len(table.rows or hypotheses) for _, table in tables) > MOST_ROWS:
        raise InputError(
            f"a network has at most {MOST_NODES} causes and tests, and {MOST_ROWS:,} rows in all"
        )
    with at("[[cause]] and [[test]]"):
        distinct([TRUTH, *(table.name for _, table in tables)])
    outcomes = {TRUTH: hypotheses}
    for kind, table in tables:
        with at(f"{kind} {quoted(table.name)}"):
            outcomes[table.name] = outcomes_of(table)
    repeatable, nodes = [test.name for test in file.test if not test.once], []
    for kind, table in tables:
        with at(f"{kind} {quoted(table.name)}"):
            nodes.append(Node(table.name, outcomes[table.name], _rows(table, outcomes, repeatable)))
    return nodes[: len(file.cause)], nodes[len(file.cause) :]


def _rows(table: CauseTable, outcomes: Mapping[str, Sequence[str]], repeatable: list[str]) -> tuple[Row, ...]:
    size, rows = len(outcomes[table.name]), []
    if table.chances is not None:
        with at("chances"):
            chances = for_each(outcomes[TRUTH], table.chances)
        for index, (name, typed) in enumerate(chances.items()):
            with at(f"chances of {quoted(name)}"):
                rows.append(Row({TRUTH: (index,)}, log_row(typed, size)))
    for number, row in enumerate(table.rows or (), 1):
        with at(f"row {number}"):
            rows.append(Row(_when(row, outcomes, repeatable), log_row(row.chances, size)))
    if not rows:
        raise InputError("give at least one row", "rows")
    return tuple(rows)


def _when(
    row: RowTable, outcomes: Mapping[str, Sequence[str]], repeatable: list[str]
) -> dict[str, tuple[int, ...]]:
    names, when = list(outcomes), {}
    for typed in distinct(row.when):
        name = names[_place(typed, names, "the truth, a cause or a test")]
        if name in repeatable:
            raise InputError(f"{quoted(name)} can be repeated, so has no one outcome; give it `once = true`")
        values = row.when[typed]
        if values == []:
            raise InputError(f"the list for {quoted(name)} is empty")
        when[name] = tuple(
            _place(str(value), outcomes[name], f"an outcome of {quoted(name)}")
            for value in (values if isinstance(values, list) else [values])
        )
    return when


def _place(typed: str, names: Sequence[str], what: str) -> int:
    if typed in names:
        return names.index(typed)
    known = list(map(folded, names))
    if folded(typed) not in known:
        raise InputError(f"{quoted(typed)} is not {what}; {choices(typed, names)}")
    return known.index(folded(typed))
