"""One answer for each unit of a table. Units with the same counts share a *pattern*, which is solved once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.games.model import Model
from bayes_arcade.core.games.registry import GENERIC
from bayes_arcade.core.inference.belief import Floats, Ints, chances_of, normalised
from bayes_arcade.core.inference.coach import Coach
from bayes_arcade.core.inference.observations import bad_fits, checked
from bayes_arcade.core.inference.predictions import Quantity, next_chances, predictions
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.inference.search import MOST_CELLS, TooLarge, mixers
from bayes_arcade.core.wording import aligned, percent, plural, printable, quoted, shortened

if TYPE_CHECKING:
    from bayes_arcade.core.files.data.reader import Observations
    from bayes_arcade.core.files.data.units import Units

MOST_FIGURES = 20_000_000  # units × (answers + outcomes), and patterns × hypotheses
MOST_COLUMNS = 5  # answers that each get a column of text
NO_COACH = "The units are too varied for the coach to search them all, so only the best calls are given."


@dataclass(frozen=True, eq=False)
class EachModel(Model):
    """Each unit starts from the prior, and has only its own observations and any that were typed."""

    game = GENERIC
    is_drawn = False

    scenario: Scenario
    names: list[str]
    patterns: Ints  # each unit's
    counts: Ints  # a row for each pattern
    source: str
    notes: tuple[str, ...]
    mass: float

    @classmethod
    def of(cls, scenario: Scenario, typed: Ints, units: Units, data: Observations, mass: float) -> EachModel:
        """Refuses a unit whose observations cannot be."""
        size = scenario.first_events[-1]
        keys = np.zeros(len(units.names), dtype=np.uint64)
        np.add.at(
            keys, units.owners, mixers(size, "patterns")[units.events] * units.amounts.astype(np.uint64)
        )
        _, firsts, patterns = np.unique(keys, return_index=True, return_inverse=True)
        figures = max(len(keys) * (len(scenario.answers) + size), len(firsts) * len(scenario.hypotheses))
        if figures > MOST_FIGURES:
            problem = f"{len(keys):,} units would take {figures:,} figures, and the limit is {MOST_FIGURES:,}"
            raise InputError(f"{problem}; split the file", "--each")
        counts = units.counts(size, firsts) + scenario.counts(typed)
        is_faulty = np.isneginf(scenario.log_prior + scenario.log_likelihood(counts)).all(axis=1)
        is_faulty |= (scenario.uses_in_rows(counts)[:, [test.once for test in scenario.tests]] > 1).any(
            axis=1
        )
        if is_faulty.any():
            with at(data.source):
                _refuse(scenario, typed, units, int(firsts[is_faulty].min()))
        return cls(scenario, units.names, patterns, counts, source=data.source, notes=data.notes, mass=mass)

    def as_json(self) -> dict[str, Any]:
        scenario, answers = self.scenario, self.scenario.answers
        once = np.array([test.once for test in scenario.tests])
        is_left = (~once | (scenario.uses_in_rows(self.counts) == 0)).tolist()
        ahead = zip(next_chances(scenario, self._logs).tolist(), is_left)
        columns = {
            "posterior": [dict(zip(answers, row)) for row in self._chances],
            **self._columns,
            "predictions": [
                predictions(scenario, row, [test for test, one in enumerate(left) if one])
                for row, left in ahead
            ],
        }
        entries = [dict(zip(columns, row)) for row in zip(*columns.values())]
        units = [
            {"name": name, **entries[pattern]} for name, pattern in zip(self.names, self.patterns.tolist())
        ]
        coach = {"coach": NO_COACH} if scenario.payoffs and "best" not in columns else {}
        return {"source": self.source, "notes": self.notes, **coach, "units": units}

    def rows(self) -> Iterator[Sequence[object]]:
        columns = dict(self._columns)
        if intervals := columns.pop("interval", None):
            columns["low"], columns["high"] = map(list, zip(*intervals))
        yield "name", *(f"p_{answer}" for answer in self.scenario.answers), *columns
        entries = [(*chances, *rest) for chances, *rest in zip(self._chances, *columns.values())]
        yield from ((name, *entries[pattern]) for name, pattern in zip(self.names, self.patterns.tolist()))

    def lines(self) -> Iterator[str]:
        scenario, columns = self.scenario, self._columns
        yield from [
            scenario.title,
            f"Read from {self.source}: {plural(len(self.names), 'unit')}.",
            *self.notes,
        ]
        shown = [("seen", [f"{count:,}" for count in columns["observations"]])]
        if len(scenario.answers) <= MOST_COLUMNS:
            shown += [
                (name, list(map(percent, column)))
                for name, column in zip(scenario.answers, zip(*self._chances))
            ]
        else:
            shown += [
                ("likeliest", columns["likeliest"]),
                ("chance", [percent(max(row)) for row in self._chances]),
            ]
        if self._quantity:
            shown.append(("mean", list(map(self._quantity.in_words, columns["mean"]))))
        if scenario.payoffs:
            shown.append(
                ("best move", columns["best"]) if "best" in columns else ("best call", columns["best_call"])
            )
        if any(columns["fits_badly"]):
            shown.append(("fit", ["bad" if is_bad else "" for is_bad in columns["fits_badly"]]))
        table = zip(*([heading, *column] for heading, column in shown))
        heading, *entries = aligned([["", *(shortened(cell, 24) for cell in row)] for row in table])
        names = [shortened(printable(name), 40) for name in self.names]
        width = max(len("unit"), *map(len, names))
        yield from ["", "unit".ljust(width) + heading]
        yield from (
            name.ljust(width) + entries[pattern] for name, pattern in zip(names, self.patterns.tolist())
        )
        if any(columns["fits_badly"]):
            yield from ["", "A bad fit: even the best hypothesis would almost never give that unit's data."]
        if scenario.payoffs and "best" not in columns:
            yield from ["", NO_COACH]

    @cached_property
    def _logs(self) -> Floats:
        return normalised(self.scenario.prior.logs + self.scenario.log_likelihood(self.counts))

    @cached_property
    def _chances(self) -> list[list[float]]:
        return list(chances_of(self.scenario.summed(self._logs)).tolist())

    @cached_property
    def _quantity(self) -> Quantity | None:
        return Quantity.of(self.scenario)

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        """Whatever else is said of each pattern."""
        scenario = self.scenario
        leaders = scenario.summed(self._logs).round(9).argmax(axis=1).tolist()
        columns = {
            "likeliest": [scenario.answers[leader] for leader in leaders],
            "observations": self.counts.sum(axis=1).tolist(),
            "fits_badly": bad_fits(scenario, self.counts).tolist(),
        }
        if quantity := self._quantity:
            mean, low, high = quantity.summary(self._logs, self.mass)
            columns |= {
                "mean": mean.tolist(),
                "interval": quantity.values[np.column_stack([low, high])].tolist(),
            }
        if scenario.payoffs:
            columns["best_call"] = [
                scenario.calls[call] for call in scenario.best_calls(np.exp(self._logs)).tolist()
            ]
            if moves := self._best_moves(columns["best_call"]):
                columns["best"] = moves
        return columns

    def _best_moves(self, calls: list[str]) -> list[str]:
        """Alike positions share a search, and all share one cap. Past it, there are no moves."""
        scenario, moves, left = self.scenario, [], MOST_CELLS
        openers = self.counts[:, [event for test in scenario.tests for event in test.after]] > 0
        positions = np.column_stack([self._logs.round(9), scenario.uses_in_rows(self.counts), openers])
        _, firsts, places = np.unique(positions, axis=0, return_index=True, return_inverse=True)
        try:
            for first in firsts.tolist():
                coach = Coach(scenario, tally=self.counts[first], cap=left)
                test = coach.advise([]).best_test
                moves.append(calls[first] if test is None else scenario.tests[test].name)
                left -= coach.cells
        except TooLarge:
            return []
        return [moves[place] for place in places.ravel().tolist()]


def _refuse(scenario: Scenario, typed: Ints, units: Units, unit: int) -> None:
    """Say what would be said of that unit alone. Two of an event are enough to show any fault."""
    entries = np.flatnonzero(units.owners == unit)
    entries = entries.repeat(np.minimum(units.amounts[entries], 2))
    rows = [*["--observe"] * len(typed), *(f"row {number}" for number in units.row_numbers[entries].tolist())]
    with at(f"unit {quoted(units.names[unit])}"):
        checked(scenario, np.concatenate([typed, units.events[entries]]), rows.__getitem__)
