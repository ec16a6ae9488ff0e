"""Scenario files: TOML in, a Scenario out. Shipped scenarios and users' own take the same path."""

import math
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.files.library import is_shipped, shipped
from bayes_arcade.core.files.network_file import is_network, nodes_of
from bayes_arcade.core.files.scenario_tables import (
    CauseTable,
    FileTable,
    RowTable,
    TestTable,
    Typed,
    distinct,
    for_each,
    log_row,
    outcomes_of,
)
from bayes_arcade.core.files.text import as_text, read_bytes
from bayes_arcade.core.inference.belief import Floats
from bayes_arcade.core.inference.network import expanded
from bayes_arcade.core.inference.observations import Vocabulary, checked
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.wording import choices, folded, listed, magnitude, printable, quoted

MOST_MEGABYTES = 5
MOST_HYPOTHESES = 10_000
PERCENT_SLACK = 0.015  # 33% three times will do
_TOML_ADVICE = 'Names with spaces or dots, percentages and fractions need quotes, straight ones, as in "80%"'


class ScenarioFile(NamedTuple):
    """A file's scenario, and the observations that it suggests trying."""

    scenario: Scenario
    example: str
    table: FileTable  # as it was written, for its prose

    @property
    def example_events(self) -> list[int]:
        """The example, as read."""
        return Vocabulary(self.scenario).events(self.example)


def load(name: str, games: Iterable[str] = ()) -> ScenarioFile:
    """Open a file or, failing that, a shipped scenario. `games` are other names to suggest."""
    library = shipped()
    with at(printable(name)):
        if is_shipped(name):
            return parse(library[name.lower()].read_text(encoding="utf-8"))
        if name != "-" and not Path(name).exists():
            raise InputError(
                f"no such file, game or scenario; {choices(name, list(dict.fromkeys([*games, *library])))}"
            )
        return parse(as_text(read_bytes(name, MOST_MEGABYTES)))


def parse(text: str) -> ScenarioFile:
    """Check everything in a file's text, and name the place of any fault."""
    return built(_validated(text))


def built(file: FileTable) -> ScenarioFile:
    """Likewise, from its tables."""
    with at("[prior]"):
        if not 2 <= len(file.prior) <= MOST_HYPOTHESES:
            raise InputError(f"a scenario has 2 to {MOST_HYPOTHESES:,} hypotheses, not {len(file.prior):,}")
        hypotheses = distinct(file.prior)
        weights = [_weight(name, typed) for name, typed in file.prior.items()]
        log_prior = np.array(list(map(numbers.log, weights)))
        if not (log_prior > -np.inf).any():
            raise InputError("every weight is 0; give at least one hypothesis a weight above 0")
        log_total = float(np.logaddexp.reduce(log_prior))
        if not any("%" in str(typed) for typed in file.prior.values()):
            numbers.check_shares(list(map(str, file.prior.values())), weights)
        elif abs(log_total) > PERCENT_SLACK:
            raise InputError(
                f"these sum to {magnitude(log_total + math.log(100))}%, "
                "not 100%; for mere weights, drop the % signs"
            )
    tests = tuple(_test(table, hypotheses, has_hours=file.hours is not None) for table in file.test)
    with at("[[test]] and [payoffs]"):
        distinct([*(test.name for test in tests), *file.payoffs])
    with at("limit"):
        limit = None if file.limit is None else numbers.count(str(file.limit))
    with at("hours"):
        hours = None if file.hours is None else numbers.number(str(file.hours), least=0)
    scenario = Scenario(
        " ".join(file.title.split()),
        hypotheses,
        log_prior,
        tests,
        story=" ".join(file.story.split()),
        payoffs={call: _payoffs(call, row, hypotheses) for call, row in file.payoffs.items()},
        limit=limit,
        sums=_sums(file.sums, hypotheses),
        hours=hours,
    )
    if any(table.after for table in file.test):
        scenario = _with_openers(scenario, file.test)
    if is_network(file):
        scenario = expanded(scenario, *nodes_of(file, hypotheses))
    for key, prose in (("people", file.people), ("endings", file.endings)):
        with at(f"[{key}]"):
            if prose:
                for_each(scenario.answers, prose)
    with at("example"):
        checked(scenario, Vocabulary(scenario).events(file.example), lambda _: "")
    return ScenarioFile(scenario, file.example, file)


def _validated(text: str) -> FileTable:
    try:
        return msgspec.convert(_with_dotted_names(tomllib.loads(text, parse_float=str)), FileTable)
    except msgspec.ValidationError as error:
        problem = str(error).replace("$.", "").replace("Object contains unknown field", "unknown key")
        problem = problem.replace("Object missing required field", "missing key").replace("`object", "`table")
        problem = re.sub(
            r"(test|cause|row)s?\[(\d+)\]", lambda found: f"{found[1]} {int(found[2]) + 1}", problem
        )
        if "unknown key" in problem:
            place = problem.partition(" - at ")[2]
            tables = {"row": RowTable, "test": TestTable, "cause": CauseTable, "": FileTable}
            keys = next(table for word, table in tables.items() if word in place).__struct_fields__
            problem += f"; the keys are {listed(keys)}"
        raise InputError(problem) from None
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = f" in {quoted(text.split(chr(10))[int(found[1]) - 1])}" if found else ""
        raise InputError(f"not valid TOML: {error}{line}. {_TOML_ADVICE}") from None
    except RecursionError:
        raise InputError("not valid TOML: brackets are nested too deeply") from None


def _with_dotted_names(file: dict[str, Any]) -> dict[str, Any]:
    """TOML reads the bare name 0.2 as a key 2 in a table 0. Where names are expected, join them again."""

    def joined(
        table: Any, is_entry: Callable[[Any], bool] = lambda value: not isinstance(value, dict)
    ) -> Any:
        if not isinstance(table, dict):
            return table
        entries = {}
        for name, value in table.items():
            if value == {} or is_entry(value):
                entries[name] = value
            else:
                entries |= {f"{name}.{rest}": one for rest, one in joined(value, is_entry).items()}
        return entries

    def is_payoff_row(value: Any) -> bool:
        """And not the first part of a call's dotted name, which has whole rows below it."""
        if not isinstance(value, dict) or not all(isinstance(one, dict) for one in value.values()):
            return True
        return not names.isdisjoint(map(folded, joined(value)))

    for key in file.keys() & {"prior", "sums", "people", "endings"}:
        file[key] = joined(file[key])
    names = set(map(folded, file["prior"])) if isinstance(file.get("prior"), dict) else set()
    if isinstance(file.get("payoffs"), dict):
        file["payoffs"] = {call: joined(row) for call, row in joined(file["payoffs"], is_payoff_row).items()}
    for test in file["test"] if isinstance(file.get("test"), list) else ():
        if isinstance(test, dict) and "chances" in test:
            test["chances"] = joined(test["chances"])
    return file


def _weight(name: str, typed: Typed) -> Fraction:
    with at(quoted(name)):
        return numbers.weight(str(typed))


def _test(table: TestTable, hypotheses: tuple[str, ...], *, has_hours: bool) -> Test:
    """One that has `rows` gets its chances later, from the network."""
    with at(f"test {quoted(table.name)}"):
        outcomes = outcomes_of(table)
        with at("cost"):
            cost = numbers.number(str(table.cost), least=0)
        with at("hours"):
            hours = numbers.number(str(table.hours), least=0)
            if hours and not has_hours:
                raise InputError("there is no budget for them; give `hours` at the top of the file too")
        with at("chances"):
            rows = {} if table.chances is None else for_each(hypotheses, table.chances)
        logs = []
        for name, row in rows.items():
            with at(f"chances of {quoted(name)}"):
                logs.append(log_row(row, len(outcomes)))
    return Test(table.name, outcomes, np.array(logs).T, cost, once=table.once, hours=hours)


def _with_openers(scenario: Scenario, tables: list[TestTable]) -> Scenario:
    """`after` names an outcome or, for any outcome, a test."""
    names, vocabulary = [folded(table.name) for table in tables], Vocabulary(scenario)
    tests = list(scenario.tests)
    for index, table in enumerate(tables):
        with at(f"test {quoted(table.name)}"), at("after"):
            if folded(table.after) in names:
                other = names.index(folded(table.after))
                tests[index] = replace(
                    tests[index], after=tuple(range(*scenario.first_events[other : other + 2]))
                )
            elif "=" in table.after or vocabulary.knows(table.after):
                tests[index] = replace(tests[index], after=(vocabulary.event(table.after),))
            elif table.after:
                advice = choices(table.after, [one.name for one in tables])
                raise InputError(f"{quoted(table.after)} is not a test; {advice}")
    try:
        waits = {test.name: [tests[scenario.split(one)[0]].name for one in test.after] for test in tests}
        TopologicalSorter(waits).prepare()
    except CycleError as error:
        circle = " → ".join(map(quoted, error.args[1]))
        raise InputError(
            f"these wait for each other in a circle, so none can open: {circle}", "after"
        ) from None
    return replace(scenario, tests=tuple(tests))


def _payoffs(call: str, row: Mapping[str, Typed], hypotheses: tuple[str, ...]) -> Floats:
    with at(f"payoffs of {quoted(call)}"):
        return np.array([numbers.number(str(typed)) for typed in for_each(hypotheses, row).values()])


def _sums(table: Mapping[str, list[str]], hypotheses: tuple[str, ...]) -> dict[str, tuple[int, ...]]:
    if not table:
        return {}
    with at("[sums]"):
        if len(table) < 2 or not all(table.values()):
            raise InputError("give at least two sums, each with at least one hypothesis")
        distinct(name for members in table.values() for name in members)
        owners = for_each(hypotheses, {name: total for total, members in table.items() for name in members})
        sums: dict[str, list[int]] = {total: [] for total in distinct(table)}
    for index, owner in enumerate(owners.values()):
        sums[owner].append(index)
    return {total: tuple(members) for total, members in sums.items()}
