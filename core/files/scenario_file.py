"""Scenario files: TOML in, a Scenario out. Shipped scenarios and users' own take the same path."""

import math
import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.files.library import is_shipped, shipped
from bayes_arcade.core.files.text import as_text, read_bytes
from bayes_arcade.core.inference.belief import Floats
from bayes_arcade.core.inference.observations import Vocabulary, checked
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.wording import choices, folded, listed, magnitude, printable, quoted

MOST_MEGABYTES = 5
MOST_HYPOTHESES = 10_000
# A row of rounded chances, such as thirds, may miss 1 by this much, and is scaled to it.
ROW_SLACK = Fraction(1, 1000)
PERCENT_SLACK = 0.015  # 33% three times will do
_TOML_ADVICE = 'Names with spaces or dots, percentages and fractions need quotes, straight ones, as in "80%"'

T = TypeVar("T")
Typed = str | int  # floats stay text, so that they reach the number parser digit for digit


class _TestTable(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    outcomes: list[Typed]
    chances: dict[str, list[Typed] | Typed]
    cost: Typed = 0
    once: bool = False


class _File(msgspec.Struct, forbid_unknown_fields=True):
    prior: dict[str, Typed]
    title: str = "Untitled"
    story: str = ""
    example: str = ""
    limit: Typed | None = None
    test: list[_TestTable] = []
    payoffs: dict[str, dict[str, Typed]] = {}
    sums: dict[str, list[str]] = {}


class ScenarioFile(NamedTuple):
    """A file's scenario, and the observations that it suggests trying."""

    scenario: Scenario
    example: str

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
    file = _validated(text)
    with at("[prior]"):
        if not 2 <= len(file.prior) <= MOST_HYPOTHESES:
            raise InputError(f"a scenario has 2 to {MOST_HYPOTHESES:,} hypotheses, not {len(file.prior):,}")
        hypotheses = _distinct(file.prior)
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
    tests = tuple(_test(table, hypotheses) for table in file.test)
    with at("[[test]] and [payoffs]"):
        _distinct([*(test.name for test in tests), *file.payoffs])
    with at("limit"):
        limit = None if file.limit is None else numbers.count(str(file.limit))
    scenario = Scenario(
        " ".join(file.title.split()),
        hypotheses,
        log_prior,
        tests,
        story=" ".join(file.story.split()),
        payoffs={call: _payoffs(call, row, hypotheses) for call, row in file.payoffs.items()},
        limit=limit,
        sums=_sums(file.sums, hypotheses),
    )
    with at("example"):
        checked(scenario, Vocabulary(scenario).events(file.example), lambda _: "")
    return ScenarioFile(scenario, file.example)


def _validated(text: str) -> _File:
    try:
        return msgspec.convert(_with_dotted_names(tomllib.loads(text, parse_float=str)), _File)
    except msgspec.ValidationError as error:
        problem = str(error).replace("$.", "").replace("Object contains unknown field", "unknown key")
        problem = problem.replace("Object missing required field", "missing key").replace("`object", "`table")
        problem = re.sub(r"test\[(\d+)\]", lambda found: f"test {int(found[1]) + 1}", problem)
        if "unknown key" in problem:
            keys = (_TestTable if " - at " in problem else _File).__struct_fields__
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

    for key in file.keys() & {"prior", "sums"}:
        file[key] = joined(file[key])
    names = set(map(folded, file["prior"])) if isinstance(file.get("prior"), dict) else set()
    if isinstance(file.get("payoffs"), dict):
        file["payoffs"] = {call: joined(row) for call, row in joined(file["payoffs"], is_payoff_row).items()}
    for test in file["test"] if isinstance(file.get("test"), list) else ():
        if isinstance(test, dict) and "chances" in test:
            test["chances"] = joined(test["chances"])
    return file


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    seen: dict[str, str] = {}
    for name in names:
        if not name.strip():
            raise InputError("a name is empty")
        if folded(name) in seen:
            raise InputError(f"the name {quoted(name)} is used twice")
        seen[folded(name)] = name
    return tuple(seen.values())


def _for_each(hypotheses: Collection[str], table: Mapping[str, T]) -> dict[str, T]:
    """A table's entries in the order of the hypotheses, none missing and none extra."""
    if table.keys() == set(hypotheses):
        return {name: table[name] for name in hypotheses}
    known = {folded(name): name for name in hypotheses}
    for name in _distinct(table):
        if folded(name) not in known:
            raise InputError(f"{quoted(name)} is not a hypothesis; {choices(name, list(hypotheses))}")
    entries = {known[folded(name)]: entry for name, entry in table.items()}
    if missing := [name for name in hypotheses if name not in entries]:
        raise InputError(f"nothing is given for {listed(missing)}")
    return {name: entries[name] for name in hypotheses}


def _weight(name: str, typed: Typed) -> Fraction:
    with at(quoted(name)):
        return numbers.weight(str(typed))


def _test(table: _TestTable, hypotheses: tuple[str, ...]) -> Test:
    with at(f"test {quoted(table.name)}"):
        with at("outcomes"):
            outcomes = _distinct(str(outcome).strip() for outcome in table.outcomes)
            if len(outcomes) < 2:
                raise InputError("a test needs at least two")
        with at("cost"):
            cost = numbers.number(str(table.cost), least=0)
        with at("chances"):
            rows = _for_each(hypotheses, table.chances)
        logs = []
        for name, row in rows.items():
            with at(f"chances of {quoted(name)}"):
                logs.append(_log_row(tuple(row) if isinstance(row, list) else (row,), len(outcomes)))
    return Test(table.name, outcomes, np.array(logs).T, cost, table.once)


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


def _payoffs(call: str, row: Mapping[str, Typed], hypotheses: tuple[str, ...]) -> Floats:
    with at(f"payoffs of {quoted(call)}"):
        return np.array([numbers.number(str(typed)) for typed in _for_each(hypotheses, row).values()])


def _sums(table: Mapping[str, list[str]], hypotheses: tuple[str, ...]) -> dict[str, tuple[int, ...]]:
    if not table:
        return {}
    with at("[sums]"):
        if len(table) < 2 or not all(table.values()):
            raise InputError("give at least two sums, each with at least one hypothesis")
        _distinct(name for members in table.values() for name in members)
        owners = _for_each(hypotheses, {name: total for total, members in table.items() for name in members})
        sums: dict[str, list[int]] = {total: [] for total in _distinct(table)}
    for index, owner in enumerate(owners.values()):
        sums[owner].append(index)
    return {total: tuple(members) for total, members in sums.items()}
