"""The exact value of every move, and where a plan leads."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.inference.belief import Floats, Ints
from bayes_arcade.core.inference.scenario import Events, Scenario
from bayes_arcade.core.inference.search import MOST_CELLS, Layer, Search

# How far to look ahead when a scenario sets no limit.
HORIZON = 20


@dataclass(frozen=True)
class Advice:
    """The expected points still to come after each move, when play is perfect afterwards."""

    calls: tuple[float, ...]
    tests: dict[int, float]
    tie: float  # values this close are equal

    @property
    def value(self) -> float:
        """Of the best move."""
        return max([*self.calls, *self.tests.values()])

    @property
    def best_call(self) -> int:
        """The best call, even where a test is better."""
        enough = max(self.calls) - self.tie
        return next(call for call, value in enumerate(self.calls) if value >= enough)

    @property
    def best_test(self) -> int | None:
        """None when it is best to call now."""
        enough = self.value - self.tie
        if max(self.calls) >= enough:
            return None
        return next(test for test, value in self.tests.items() if value >= enough)

    @property
    def best_of_tests(self) -> int:
        """The best test, even where calling is better."""
        enough = max(self.tests.values()) - self.tie
        return next(test for test, value in self.tests.items() if value >= enough)

    def loss(self, value: float) -> float:
        """What a move of this value gives away."""
        return self.value - value if self.value - value > self.tie else 0.0

    def best_move(self, scenario: Scenario) -> str:
        """Its name."""
        return (
            scenario.call_name(self.best_call)
            if self.best_test is None
            else scenario.test_name(self.best_test)
        )


class Outlook(NamedTuple):
    """What buying more evidence would do, on average, against making the best call now."""

    change: float  # the chance of a different call; for a forecast, how far it moves
    gain: float
    cost: float
    clues: float


class Course(NamedTuple):
    """All the ways in which a plan can go."""

    ends: Floats  # a row for each position where it calls: the chance of ending there with each hypothesis
    cost: float  # on average
    clues: float


class Coach:
    """Advises on every position that follows the `start` events."""

    def __init__(
        self,
        scenario: Scenario,
        start: Events = (),
        *,
        tally: Ints | None = None,
        thorough: bool = False,
        cap: int = MOST_CELLS,
    ) -> None:
        """A `thorough` coach also searches positions that perfect play never buys from."""
        self.scenario, self._start = scenario, len(start)
        self._counts = scenario.counts(start) + (0 if tally is None else tally)
        self.horizon = HORIZON if scenario.is_endless else None
        room = math.inf if scenario.limit is None else scenario.limit - int(self._counts.sum())
        self._left = self.horizon or max(room, 0)
        self._tie = scenario.tie
        self._search = Search(scenario, cap, thorough=thorough)
        self._plans: dict[tuple[int, ...], list[Layer]] = {}

    @property
    def cells(self) -> int:
        """How many have been searched so far."""
        return self._search.cells

    def advise(self, events: Events) -> Advice:
        """On the position after these events, which begin with the `start`. The first call searches."""
        (layer, *_), place = self._locate(events)
        tests = {test: value for test, value in enumerate(layer.tests[:, place].tolist()) if value > -np.inf}
        return Advice(tuple(self.scenario.call_values(layer.chances[:, place]).tolist()), tests, self._tie)

    def outlook(self, events: Events, test: int, *, alone: bool = False) -> Outlook:
        """Of buying this test and then playing perfectly or, if it is to stand `alone`, calling."""
        advice, course = self.advise(events), self.course(events, test, alone=alone)
        change, value = self._calls_at(course.ends, self._chances(events), advice.best_call)
        gain = value - max(advice.calls)
        return Outlook(change, gain if gain > self._tie else 0, course.cost, course.clues)

    def course(self, events: Events, test: int, *, alone: bool = False) -> Course:
        """Where the plan of an `outlook` leads."""
        layers, place = self._locate(events)
        now, search = self._chances(events), self._search
        # A row for each position that the plan goes on from: the chance of being there with each hypothesis.
        masses, places, tests = now[None], np.array([place]), np.array([test])
        ends, cost, clues = [], 0.0, 0.0
        for depth, layer in enumerate(layers):
            clues += float(masses.sum())
            sources, kinds = np.nonzero(tests[:, None] == search.test_of)
            masses = masses[sources] * search.chances[kinds]
            cost += float(masses.sum(axis=1) @ search.costs[kinds])
            places = layer.child(places[sources], kinds)
            goes_on = (places >= 0) & (not alone)
            if goes_on.any():
                following = layers[depth + 1]
                stops = self.scenario.call_values(following.chances[:, places].T).max(axis=1)
                goes_on &= following.tests[:, places].max(axis=0) - stops > self._tie
            ends.append(masses[~goes_on])
            if not goes_on.any():
                break
            places, merged = np.unique(places[goes_on], return_inverse=True)
            masses, parts = np.zeros((len(places), len(now))), masses[goes_on]
            np.add.at(masses, merged, parts)
            values = layers[depth + 1].tests[:, places]
            tests = (values >= values.max(axis=0) - self._tie).argmax(axis=0)
        reached = np.vstack(ends)
        return Course(reached[reached.sum(axis=1) > 0], cost, clues)

    def has_searched(self, events: Events) -> bool:
        """Advice on each position up to this one is only a look-up."""
        plan, place = self._plans.get((), []), 0
        for layer, event in zip(plan, events[self._start :]):
            place = int(layer.child(place, self._search.kind_of[event])) if place >= 0 else place
        return bool(plan) and place >= 0

    def _chances(self, events: Events) -> Floats:
        return np.exp(self.scenario.belief(self._counts + self.scenario.counts(events[self._start :])).logs)

    def _locate(self, events: Events) -> tuple[list[Layer], int]:
        """The layers from this position's on, and its place in the first."""
        path = tuple(int(event) for event in events[self._start :])
        plan, depth, place = self._plan(()), 0, 0
        for made, event in enumerate(path, 1):
            depth, place = depth + 1, int(plan[depth].child(place, self._search.kind_of[event]))
            if place < 0:
                plan, depth, place = self._plan(path[:made]), 0, 0
        return plan[depth:], place

    def _calls_at(self, masses: Floats, now: Floats, call: int) -> tuple[float, float]:
        """How far the best calls at these positions depart from this one, and what they are worth."""
        reach = masses.sum(axis=1)
        chances = masses / reach[:, None]
        values = self.scenario.call_values(chances)
        departure = values.max(axis=1) > values[:, call] + self._tie
        if self.scenario.forecast:
            departure = np.abs(self.scenario.first_chance(chances) - self.scenario.first_chance(now))
        return float(reach @ departure), float(reach @ values.max(axis=1))

    def _plan(self, path: tuple[int, ...]) -> list[Layer]:
        if path not in self._plans:
            counts = self._counts + self.scenario.counts(path)
            self._plans[path] = self._search.layers(counts, self._left - len(path))
        return self._plans[path]
