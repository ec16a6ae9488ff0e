"""The exact value of every move, by backward induction over beliefs.

Positions are searched a layer at a time. Paths that reach the same belief with the same tests left
merge, and a position is not searched further once even certainty would be worth less than a test.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayes_arcade.core import draws
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import Flags, Floats, Ints, normalised
from bayes_arcade.core.inference.scenario import PRIZE, Events, Scenario

# How far to look ahead when a scenario sets no limit.
HORIZON = 20
# The cap on a search, in positions x kinds of outcome x (hypotheses + overhead): about two seconds.
# No one layer may take more than a quarter of it, which bounds memory and stops an explosion early.
MOST_CELLS = 48_000_000
CELL_OVERHEAD, LAYER_OVERHEAD = 6, 20_000


class TooLarge(InputError):
    """The search would pass its cap."""

    def __init__(self) -> None:
        super().__init__("This is too large for the coach to solve exactly; a lower limit may fit.")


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


@dataclass(frozen=True)
class _Layer:
    """The searched positions at one depth, a row each."""

    calls: Floats
    tests: Floats
    children: Ints  # for each kind of outcome, its row in the next layer, or -1 if it was not searched


@dataclass(frozen=True)
class _Positions:
    """The positions at one depth, a row each."""

    logs: Floats  # the belief
    spent: Flags  # the tests that can never again be bought
    locked: Flags  # those that wait for another's outcome
    hours: Floats  # left
    calls: Floats  # what each call is worth there


@dataclass(frozen=True, kw_only=True)
class _Branches:
    """All the ways from one depth to the next."""

    # For each position at this depth:
    calls: Floats
    closed: Flags
    # For each branch: the position that it leaves, its kind of outcome, its chance, and where it leads.
    rows: Ints
    kinds: Ints
    chances: Floats
    targets: Ints
    # For each position that they lead to: the best call's value, and whether it is searched further.
    stops: Floats
    searched: Flags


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
        self.scenario, self._thorough, self._cap = scenario, thorough, cap
        self._start = len(start)
        self._counts = scenario.counts(start) + (0 if tally is None else tally)
        self.horizon = HORIZON if scenario.is_endless else None
        room = math.inf if scenario.limit is None else scenario.limit - int(self._counts.sum())
        self._left = self.horizon or max(room, 0)
        self._hours = np.array([test.hours if scenario.hours is not None else 0 for test in scenario.tests])
        self._tie = scenario.tie
        self.cells = 0  # searched so far
        self._costs = np.array([test.cost for test in scenario.tests])
        self._least_costs = np.array([0 if test.refunds else test.cost for test in scenario.tests])
        self._once = np.array([test.once for test in scenario.tests], dtype=bool)
        # What knowing the truth would earn, under each hypothesis.
        self._certainty = (
            np.full(len(scenario.hypotheses), PRIZE) if scenario.forecast else scenario.payoff_table.max(0)
        )
        self._plans: dict[tuple[int, ...], list[_Layer]] = {}
        self._merge_alike_outcomes()

    def advise(self, events: Events) -> Advice:
        """On the position after these events, which begin with the `start`. The first call searches."""
        (layer, *_), row = self._locate(events)
        tests = {test: value for test, value in enumerate(layer.tests[row].tolist()) if value > -np.inf}
        return Advice(tuple(layer.calls[row].tolist()), tests, self._tie)

    def outlook(self, events: Events, test: int, *, alone: bool = False) -> Outlook:
        """Of buying this test and then playing perfectly or, if it is to stand `alone`, calling."""
        advice, course = self.advise(events), self.course(events, test, alone=alone)
        change, value = self._calls_at(course.ends, self._chances(events), advice.best_call)
        gain = value - max(advice.calls)
        return Outlook(change, gain if gain > self._tie else 0, course.cost, course.clues)

    def course(self, events: Events, test: int, *, alone: bool = False) -> Course:
        """Where the plan of an `outlook` leads."""
        layers, row = self._locate(events)
        now = self._chances(events)
        # A row for each position that the plan goes on from: the chance of being there with each hypothesis.
        masses, rows, tests = now[None], np.array([row]), np.array([test])
        ends, cost, clues = [], 0.0, 0.0
        for depth, layer in enumerate(layers):
            clues += float(masses.sum())
            sources, kinds = np.nonzero(tests[:, None] == self._test_of)
            masses = masses[sources] * np.exp(self._log_chances[kinds])
            cost += float(masses.sum(axis=1) @ self._kind_costs[kinds])
            rows = layer.children[rows[sources], kinds]
            goes_on = (rows >= 0) & (not alone)
            if goes_on.any():
                following = layers[depth + 1]
                gains = following.tests[rows].max(axis=1) - following.calls[rows].max(axis=1)
                goes_on &= gains > self._tie
            ends.append(masses[~goes_on])
            if not goes_on.any():
                break
            rows, merged = np.unique(rows[goes_on], return_inverse=True)
            masses, parts = np.zeros((len(rows), len(now))), masses[goes_on]
            np.add.at(masses, merged, parts)
            values = layers[depth + 1].tests[rows]
            tests = (values >= values.max(axis=1, keepdims=True) - self._tie).argmax(axis=1)
        reached = np.vstack(ends)
        return Course(reached[reached.sum(axis=1) > 0], cost, clues)

    def has_searched(self, events: Events) -> bool:
        """Advice on each position up to this one is only a look-up."""
        plan, row = self._plans.get((), []), 0
        for layer, event in zip(plan, events[self._start :]):
            row = int(layer.children[row, self._kind_of[event]]) if row >= 0 else row
        return bool(plan) and row >= 0

    def _chances(self, events: Events) -> Floats:
        return np.exp(self.scenario.belief(self._counts + self.scenario.counts(events[self._start :])).logs)

    def _locate(self, events: Events) -> tuple[list[_Layer], int]:
        """The layers from this position's on, and its row in the first."""
        path = tuple(int(event) for event in events[self._start :])
        plan, depth, row = self._plan(()), 0, 0
        for made, event in enumerate(path, 1):
            depth, row = depth + 1, int(plan[depth].children[row, self._kind_of[event]])
            if row < 0:
                plan, depth, row = self._plan(path[:made]), 0, 0
        return plan[depth:], row

    def _calls_at(self, masses: Floats, now: Floats, call: int) -> tuple[float, float]:
        """How far the best calls at these positions depart from this one, and what they are worth."""
        reach = masses.sum(axis=1)
        chances = masses / reach[:, None]
        values = self.scenario.call_values(chances)
        departure = values.max(axis=1) > values[:, call] + self._tie
        if self.scenario.forecast:
            departure = np.abs(self.scenario.first_chance(chances) - self.scenario.first_chance(now))
        return float(reach @ departure), float(reach @ values.max(axis=1))

    def _merge_alike_outcomes(self) -> None:
        """Outcomes of a test that have the same effect, such as a die's 1 to 4, are one kind."""
        scenario = self.scenario
        peaks = np.nan_to_num(scenario.log_chances.max(axis=1, keepdims=True), neginf=0)
        opens, closes = np.zeros((2, len(peaks), len(scenario.tests)), bool)
        for index, test in enumerate(scenario.tests):
            opens[list(test.after), index] = closes[list(test.until), index] = True
        keys = _fingerprints(np.column_stack([scenario.log_chances - peaks, scenario.test_of]))
        effects = np.column_stack([opens, closes, scenario.is_refunded])
        keys += _fingerprints(effects[:, effects.any(axis=0)], "effects")
        _, firsts, self._kind_of = np.unique(keys, return_index=True, return_inverse=True)
        self._log_chances = np.full((len(firsts), len(scenario.hypotheses)), -np.inf)
        np.logaddexp.at(self._log_chances, self._kind_of, scenario.log_chances)
        self._test_of, self._opens, self._closes = scenario.test_of[firsts], opens[firsts], closes[firsts]
        self._kind_costs = scenario.event_costs[firsts]
        self._kind_hours = np.where(scenario.is_refunded[firsts], 0, self._hours[self._test_of])

    def _plan(self, path: tuple[int, ...]) -> list[_Layer]:
        if path not in self._plans:
            self._plans[path] = self._search(
                self._counts + self.scenario.counts(path), self._left - len(path)
            )
        return self._plans[path]

    def _search(self, counts: Ints, left: float) -> list[_Layer]:
        """Go forwards to list the positions that matter, and then backwards to value them."""
        scenario = self.scenario
        logs = scenario.belief(counts).logs[None]
        spent = (self._once & (np.array(scenario.uses(counts)) > 0))[None] | (left <= 0)
        hours = np.array([min(scenario.hours_left(counts), 1e15)])
        locked = np.array(
            [[bool(test.after) and not counts[list(test.after)].any() for test in scenario.tests]], bool
        )
        spent |= (self._hours > hours) | self._closes[self._kind_of[counts > 0]].any(axis=0)
        positions = _Positions(logs, spent, locked, hours, scenario.call_values(np.exp(logs)))
        breadth = max(len(scenario.hypotheses), len(scenario.tests), len(scenario.calls))
        forward: list[_Branches] = []
        cells = 0
        while len(positions.logs):
            layer_cells = LAYER_OVERHEAD + len(positions.logs) * len(self._test_of) * (
                breadth + CELL_OVERHEAD
            )
            cells, self.cells = cells + layer_cells, self.cells + layer_cells
            if max(cells, 4 * layer_cells) > self._cap:
                raise TooLarge
            branches, positions = self._branch(positions, may_go_on=len(forward) + 1 < left)
            forward.append(branches)

        plan, values = [], np.empty(0)
        for branches in reversed(forward):
            plan.append(self._valued(branches, values))
            values = np.hstack([plan[-1].calls, plan[-1].tests]).max(axis=1)
        return plan[::-1]

    def _branch(self, positions: _Positions, *, may_go_on: bool) -> tuple[_Branches, _Positions]:
        """Every outcome of every open test at these positions, and the next positions worth searching."""
        test_of, once = self._test_of, self._once
        closed = positions.spent | positions.locked
        rows, kinds = np.nonzero(~closed[:, test_of])
        joint = positions.logs[rows] + self._log_chances[kinds]
        is_possible = joint.max(axis=1) > -np.inf
        rows, kinds, joint = rows[is_possible], kinds[is_possible], joint[is_possible]
        logs, spent = normalised(joint), positions.spent[rows]
        spent[np.arange(len(rows)), test_of[kinds]] = once[test_of[kinds]]

        closable = self._closes.any(axis=0)
        if closable.any():
            spent |= self._closes[kinds]

        # Branches that reach the same belief, with the same tests and hours left, lead to one position.
        keys = _fingerprints(logs) + _fingerprints(spent[:, once | closable], "spent")
        locked, hours = positions.locked[rows], positions.hours[rows]
        if self._hours.any() or self._opens.any():
            locked, hours = locked & ~self._opens[kinds], (hours - self._kind_hours[kinds]).round(9)
            spent |= self._hours > hours[:, None]
            keys += _fingerprints(np.column_stack([locked, np.minimum(hours, 1e8)]), "hours")
        _, firsts, targets = np.unique(keys, return_index=True, return_inverse=True)
        logs, spent, locked, hours = logs[firsts], spent[firsts], locked[firsts], hours[firsts]
        chances = np.exp(logs)
        calls = self.scenario.call_values(chances)
        stops = calls.max(axis=1)

        # No test can add more than certainty would. If that is less than the cheapest costs, stop there.
        cheapest = np.where(spent | locked, np.inf, self._least_costs).min(axis=1, initial=np.inf)
        most_gain = np.inf if self._thorough else chances @ self._certainty - stops
        searched = (most_gain > cheapest) & may_go_on
        branches = _Branches(
            calls=positions.calls,
            closed=closed,
            rows=rows,
            kinds=kinds,
            chances=np.exp(joint).sum(axis=1),
            targets=targets,
            stops=stops,
            searched=searched,
        )
        return branches, _Positions(*(part[searched] for part in (logs, spent, locked, hours, calls)))

    def _valued(self, branches: _Branches, searched_values: Floats) -> _Layer:
        """A test is worth its outcomes' positions, each weighted by its chance, less its price."""
        values = branches.stops
        values[branches.searched] = searched_values
        tests = np.where(branches.closed, -np.inf, -self._costs)
        refunds = (self._costs[self._test_of] - self._kind_costs)[branches.kinds]
        places = (branches.rows, self._test_of[branches.kinds])
        np.add.at(tests, places, branches.chances * (values[branches.targets] + refunds))
        next_rows = np.where(branches.searched, branches.searched.cumsum() - 1, -1)
        children = np.full((len(branches.calls), len(self._test_of)), -1)
        children[branches.rows, branches.kinds] = next_rows[branches.targets]
        return _Layer(branches.calls, tests, children)


def _fingerprints(rows: Floats | Flags, salt: str = "") -> NDArray[np.uint64]:
    """A 64-bit hash of each row, to ten decimals."""
    digits = np.rint(np.maximum(rows, -1e8) * 1e10).astype(np.int64).view(np.uint64)
    digits ^= digits >> np.uint64(29)
    mixers = np.frombuffer(draws.noise(8 * rows.shape[1], "fingerprint", salt), dtype="<u8") | np.uint64(1)
    return np.asarray(digits @ mixers)
