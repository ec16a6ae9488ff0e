"""The exact value of every move, by backward induction over beliefs.

Positions are searched a layer at a time. Paths that reach the same belief with the same tests left
merge, and a position is not searched further once even certainty would be worth less than a test.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bayes_arcade.core import draws
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import Floats, Ints, normalised
from bayes_arcade.core.inference.scenario import PRIZE, Events, Scenario
from bayes_arcade.core.wording import points

# How far to look ahead when a scenario sets no limit.
HORIZON = 20
# The cap on a search, in positions x kinds of outcome x (hypotheses + overhead): about two seconds.
# No one layer may take more than a quarter of it, which bounds memory and stops an explosion early.
MOST_CELLS = 48_000_000
CELL_OVERHEAD, LAYER_OVERHEAD = 6, 20_000
# Values closer than this share of the largest payoff differ only by rounding.
TIE = 1e-11


class TooLarge(InputError):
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
        return max([*self.calls, *self.tests.values()])

    @property
    def best_call(self) -> int:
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
        return (
            scenario.call_name(self.best_call)
            if self.best_test is None
            else scenario.test_name(self.best_test)
        )

    def sentence(self, scenario: Scenario) -> str:
        """Whether one more piece of evidence is worth its price."""
        now = f"“{scenario.call_name(self.best_call)}” is worth {points(max(self.calls))}"
        if not self.tests:
            return f"No evidence is left to buy: {now}."
        test = self.best_of_tests
        more = f"“{scenario.test_name(test)}” {points(self.tests[test])} after its price"
        return f"{'Stop here' if self.best_test is None else 'Go on'}: {now}, and {more}."


@dataclass(frozen=True)
class _Layer:
    """The searched positions at one depth, a row each."""

    calls: Floats
    tests: Floats
    children: Ints  # for each kind of outcome, its row in the next layer, or -1 if it was not searched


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
        repeatable = not all(test.once for test in scenario.tests)
        self.horizon = HORIZON if scenario.limit is None and repeatable else None
        room = len(scenario.tests) if scenario.limit is None else scenario.limit - int(self._counts.sum())
        self._left = self.horizon or max(room, 0)
        self._tie = TIE * (float(np.abs(scenario.payoff_table).max()) if scenario.payoffs else PRIZE)
        self._plans: dict[tuple[int, ...], list[_Layer]] = {}
        self._merge_alike_outcomes()

    def advise(self, events: Events) -> Advice:
        path = tuple(int(event) for event in events[self._start :])
        plan, depth, row = self._plan(()), 0, 0
        for made, event in enumerate(path, 1):
            depth, row = depth + 1, int(plan[depth].children[row, self._kind_of[event]])
            if row < 0:
                plan, depth, row = self._plan(path[:made]), 0, 0
        tests = {test: value for test, value in enumerate(plan[depth].tests[row].tolist()) if value > -np.inf}
        return Advice(tuple(plan[depth].calls[row].tolist()), tests, self._tie)

    def has_searched(self, events: Events) -> bool:
        """Advice on each position up to this one is only a look-up."""
        plan, row = self._plans.get((), []), 0
        for layer, event in zip(plan, events[self._start :]):
            row = int(layer.children[row, self._kind_of[event]]) if row >= 0 else row
        return bool(plan) and row >= 0

    def _merge_alike_outcomes(self) -> None:
        """Outcomes of a test that shift the belief alike, such as a die's 1 to 4, are one kind."""
        scenario = self.scenario
        peaks = np.nan_to_num(scenario.log_chances.max(axis=1, keepdims=True), neginf=0)
        keys = _fingerprints(np.column_stack([scenario.log_chances - peaks, scenario.test_of]))
        _, firsts, self._kind_of = np.unique(keys, return_index=True, return_inverse=True)
        self._log_chances = np.full((len(firsts), len(scenario.hypotheses)), -np.inf)
        np.logaddexp.at(self._log_chances, self._kind_of, scenario.log_chances)
        self._test_of = scenario.test_of[firsts]

    def _plan(self, path: tuple[int, ...]) -> list[_Layer]:
        if path not in self._plans:
            self._plans[path] = self._search(
                self._counts + self.scenario.counts(path), self._left - len(path)
            )
        return self._plans[path]

    def _search(self, counts: Ints, left: int) -> list[_Layer]:
        scenario, test_of = self.scenario, self._test_of
        costs = np.array([test.cost for test in scenario.tests])
        once = np.array([test.once for test in scenario.tests], dtype=bool)
        certainty = (
            np.full(len(scenario.hypotheses), PRIZE) if scenario.forecast else scenario.payoff_table.max(0)
        )
        breadth = max(len(scenario.hypotheses), len(scenario.tests), len(scenario.calls))

        logs = scenario.belief(counts).logs[None]
        spent = (once & (np.array(scenario.uses(counts)) > 0))[None] | (left <= 0)
        calls = scenario.call_values(np.exp(logs))
        forward, cells = [], 0
        while len(logs):
            layer_cells = LAYER_OVERHEAD + len(logs) * len(test_of) * (breadth + CELL_OVERHEAD)
            cells += layer_cells
            if max(cells, 4 * layer_cells) > self._cap:
                raise TooLarge
            left -= 1
            joint = logs[:, None, :] + self._log_chances
            rows, kinds = np.nonzero((joint.max(axis=2) > -np.inf) & ~spent[:, test_of])
            joint = joint[rows, kinds]
            next_logs, next_spent = normalised(joint), spent[rows]
            next_spent[np.arange(len(rows)), test_of[kinds]] = once[test_of[kinds]]
            keys = _fingerprints(next_logs) + _fingerprints(next_spent[:, once], "spent")
            _, firsts, targets = np.unique(keys, return_index=True, return_inverse=True)
            next_logs, next_spent = next_logs[firsts], next_spent[firsts]
            chances = np.exp(next_logs)
            next_calls = scenario.call_values(chances)
            stops = next_calls.max(axis=1)
            cheapest = np.where(next_spent, np.inf, costs).min(axis=1, initial=np.inf)
            worth = np.inf if self._thorough else chances @ certainty - stops
            searched = (worth > cheapest) & (left > 0)
            forward.append((calls, spent, rows, kinds, np.exp(joint).sum(axis=1), targets, stops, searched))
            logs, spent, calls = next_logs[searched], next_spent[searched], next_calls[searched]

        plan, values = [], np.empty(0)
        for calls, spent, rows, kinds, likelihoods, targets, stops, searched in reversed(forward):
            stops[searched] = values
            tests = np.where(spent, -np.inf, -costs)
            np.add.at(tests, (rows, test_of[kinds]), likelihoods * stops[targets])
            children = np.full((len(calls), len(test_of)), -1)
            children[rows, kinds] = np.where(searched, searched.cumsum() - 1, -1)[targets]
            plan.append(_Layer(calls, tests, children))
            values = np.hstack([calls, tests]).max(axis=1)
        return plan[::-1]


def _fingerprints(rows: Floats, salt: str = "") -> NDArray[np.uint64]:
    """A 64-bit hash of each row, to ten decimals."""
    digits = np.rint(np.maximum(rows, -1e8) * 1e10).astype(np.int64).view(np.uint64)
    digits ^= digits >> np.uint64(29)
    mixers = np.frombuffer(draws.noise(8 * rows.shape[1], "fingerprint", salt), dtype="<u8") | np.uint64(1)
    return np.asarray(digits @ mixers)
