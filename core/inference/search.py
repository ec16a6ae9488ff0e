"""Backward induction over beliefs, a layer of positions at a time.

Paths merge twice: cheaply, where they saw the same things in another order, and then wherever they reach the
same belief with the same tests left. A position is not searched further once even certainty would be worth
less than a test. Every array has a column for each position, since numpy is quickest along long rows.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayes_arcade.core import draws
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import Flags, Floats, Ints, normalised
from bayes_arcade.core.inference.scenario import PRIZE, Scenario

# The cap on a search, in branches + positions x hypotheses: about two seconds.
# No one layer may take more than a third of it, which bounds memory and stops an explosion early.
MOST_CELLS = 48_000_000
LAYER_OVERHEAD = 20_000
PRODUCTS_A_CELL = 64  # in a product of matrices

Keys = NDArray[np.uint64]


class TooLarge(InputError):
    """The search would pass its cap."""

    def __init__(self) -> None:
        super().__init__("This is too large for the coach to solve exactly; a lower limit may fit.")


@dataclass(frozen=True)
class Layer:
    """The searched positions at one depth, and where they lead."""

    chances: Floats  # of each hypothesis
    tests: Floats  # the value of each, or -inf if it cannot be bought
    targets: NDArray[np.int32]  # where each kind of outcome leads; the last target stands for nowhere
    # For each target:
    values: Floats
    places: NDArray[np.int32]  # its position in the next layer, or -1 if it was not searched

    def child(self, position: int | Ints, kind: int | Ints) -> NDArray[np.int32]:
        """Where in the next layer a kind of outcome leads, or -1."""
        return np.asarray(self.places[self.targets[kind, position]])


class _Positions(NamedTuple):
    """Those at one depth."""

    keys: Keys  # a sum over what has been seen, so that order makes no difference
    logs: Floats  # the belief
    chances: Floats
    spent: Flags  # the tests that can never again be bought
    locked: Flags  # those that wait for another's outcome
    hours: Floats  # left

    def at(self, places: Ints) -> _Positions:
        return _Positions._make(part.take(places, axis=-1) for part in self)


class Search:
    """Values the positions of one scenario. Outcomes of a test that have the same effect are one kind."""

    def __init__(self, scenario: Scenario, cap: int, *, thorough: bool) -> None:
        self._scenario, self._cap, self._thorough = scenario, cap, thorough
        self.cells = 0  # searched so far
        tests = scenario.tests
        self._hours = np.array([test.hours if scenario.hours is not None else 0 for test in tests])
        self._least_costs = np.array([0 if test.refunds else test.cost for test in tests])
        self._once = np.array([test.once for test in tests], dtype=bool)
        # What knowing the truth would earn, under each hypothesis.
        self._certainty = (
            np.full(len(scenario.hypotheses), PRIZE) if scenario.forecast else scenario.payoff_table.max(0)
        )
        self._merge_alike_outcomes()

    def layers(self, counts: Ints, left: float) -> list[Layer]:
        """Go forwards to list the positions that matter, and then backwards to value them."""
        positions, ceiling = self._start(counts, left), self.cells + self._cap
        plan: list[Layer] = []
        while len(positions.keys):
            room = min(ceiling - self.cells, self._cap // 3)
            layer, positions = self._branch(positions, room, may_go_on=len(plan) + 1 < left)
            plan.append(layer)

        values = np.empty(0)
        for layer in reversed(plan):
            layer.values[:] = np.where(layer.places < 0, layer.values, np.append(values, 0)[layer.places])
            outcomes = layer.values.take(layer.targets)
            outcomes -= self.costs[:, None]
            outcomes *= self.chances @ layer.chances
            layer.tests[:] += self._members @ outcomes
            values = np.maximum(self._stops(layer.chances), layer.tests.max(axis=0, initial=-np.inf))
        return plan

    def _merge_alike_outcomes(self) -> None:
        scenario = self._scenario
        peaks = np.nan_to_num(scenario.log_chances.max(axis=1), neginf=0)
        opens, closes = np.zeros((2, len(scenario.tests), len(peaks)), bool)
        for index, test in enumerate(scenario.tests):
            opens[index, list(test.after)] = closes[index, list(test.until)] = True
        effects = np.vstack([opens, closes, scenario.is_refunded])
        keys = _fingerprints(np.vstack([scenario.log_chances.T - peaks, scenario.test_of]))
        keys += _fingerprints(effects[effects.any(axis=1)], "effects")
        _, firsts, self.kind_of = np.unique(keys, return_index=True, return_inverse=True)
        logs = np.full((len(firsts), len(scenario.hypotheses)), -np.inf)
        np.logaddexp.at(logs, self.kind_of, scenario.log_chances)
        self.chances, self._logs = np.exp(logs), logs.T.copy()
        self.test_of, self.costs = scenario.test_of[firsts], scenario.event_costs[firsts]
        is_member = np.arange(len(scenario.tests))[:, None] == self.test_of
        self._members = is_member.astype(float)
        self._opens, self._spends = opens[:, firsts], closes[:, firsts] | (is_member & self._once[:, None])
        self._kind_hours = np.where(scenario.is_refunded[firsts], 0, self._hours[self.test_of])
        self._keys = mixers(len(firsts), "kinds")

    def _start(self, counts: Ints, left: float) -> _Positions:
        scenario = self._scenario
        logs, hours = scenario.belief(counts).logs, min(scenario.hours_left(counts), 1e15)
        spent = self._spends[:, self.kind_of[counts > 0]].any(axis=1) | (self._hours > hours) | (left <= 0)
        locked = [bool(test.after) and not counts[list(test.after)].any() for test in scenario.tests]
        parts = (np.uint64(0), logs, np.exp(logs), spent, np.array(locked, bool), hours)
        return _Positions._make(np.asarray(part)[..., None] for part in parts)

    def _branch(self, positions: _Positions, room: int, *, may_go_on: bool) -> tuple[Layer, _Positions]:
        """Every outcome of every open test at these positions, and the next positions worth searching."""
        scenario = self._scenario
        breadth = max(len(scenario.hypotheses), len(scenario.tests), len(scenario.calls))
        branches = len(positions.keys) * len(self.test_of)
        cells = LAYER_OVERHEAD + branches
        if cells + branches * breadth // PRODUCTS_A_CELL > room:
            raise TooLarge
        closed = positions.spent | positions.locked
        keys, ways, targets = self._merged_by_order(positions, closed)
        self.cells += cells + len(keys) * breadth
        if cells + len(keys) * breadth > room:
            raise TooLarge
        reached = self._after(positions, ways, keys)
        stops = self._stops(reached.chances)

        # No test can add more than certainty would. If that is less than the cheapest costs, stop there.
        prices = np.where(reached.spent | reached.locked, np.inf, self._least_costs[:, None])
        most_gain = np.inf if self._thorough else self._certainty @ reached.chances - stops
        searched = np.flatnonzero((most_gain > prices.min(axis=0, initial=np.inf)) & may_go_on)
        places = np.full(len(keys) + 1, -1, np.int32)
        kept, places[searched] = _distinct(self._identities(reached)[searched] if may_go_on else keys[:0])
        layer = Layer(positions.chances, np.where(closed, -np.inf, 0.0), targets, np.append(stops, 0), places)
        return layer, reached.at(searched[kept])

    def _merged_by_order(self, positions: _Positions, closed: Flags) -> tuple[Keys, Ints, NDArray[np.int32]]:
        """The targets' keys, one branch that leads to each, and every branch's target."""
        is_open = ~closed[self.test_of] & (self.chances @ positions.chances > 0)
        branches = np.flatnonzero(is_open)
        keys = (self._keys[:, None] + positions.keys).take(branches)
        # Positions are in order of key, so each kind's branches are in runs, which a stable sort merges fast.
        order = keys.argsort(kind="stable")
        keys, branches = keys[order], branches[order]
        is_first = np.append(True, keys[1:] != keys[:-1])[: len(keys)]
        targets = np.full(is_open.shape, is_first.sum(), np.int32)
        targets.ravel()[branches] = is_first.cumsum(dtype=np.int32) - 1
        return keys[is_first], branches[is_first], targets

    def _after(self, positions: _Positions, branches: Ints, keys: Keys) -> _Positions:
        kinds, sources = np.divmod(branches, len(positions.keys))
        logs = normalised((positions.logs.take(sources, axis=1) + self._logs.take(kinds, axis=1)).T).T
        spent = positions.spent.take(sources, axis=1) | self._spends.take(kinds, axis=1)
        locked, hours = positions.locked.take(sources, axis=1), positions.hours[sources]
        if self._hours.any() or self._opens.any():
            locked &= ~self._opens.take(kinds, axis=1)
            hours = (hours - self._kind_hours[kinds]).round(9)
            spent |= self._hours[:, None] > hours
        return _Positions(keys, logs, np.exp(logs), spent=spent, locked=locked, hours=hours)

    def _identities(self, positions: _Positions) -> Keys:
        """Equal for positions with the same belief, and the same tests and hours left."""
        keys = _fingerprints(positions.logs) + _fingerprints(
            positions.spent[self._spends.any(axis=1)], "spent"
        )
        if self._hours.any() or self._opens.any():
            keys += _fingerprints(np.vstack([positions.locked, np.minimum(positions.hours, 1e8)]), "hours")
        return keys

    def _stops(self, chances: Floats) -> Floats:
        """What the best call is worth at each position."""
        return np.asarray(self._scenario.call_values(chances.T).max(axis=1))


def _distinct(keys: Keys) -> tuple[Ints, Ints]:
    """Where one of each key is, in the order given, and which of those each key is."""
    found, groups = np.unique(keys, return_inverse=True)
    chosen = np.empty(len(found), np.intp)
    chosen[groups] = np.arange(len(keys))
    is_chosen = np.zeros(len(keys), bool)
    is_chosen[chosen] = True
    return np.flatnonzero(is_chosen), (is_chosen.cumsum() - 1)[chosen[groups]]


def _fingerprints(columns: Floats | Flags, salt: str = "") -> Keys:
    """A 64-bit hash of each column, to ten decimals."""
    digits = np.rint(np.maximum(columns, -1e8) * 1e10).astype(np.int64).view(np.uint64)
    digits ^= digits >> np.uint64(29)
    digits *= mixers(len(columns), salt)[:, None]
    return np.asarray(digits.sum(axis=0))


def mixers(count: int, salt: str) -> Keys:
    """Odd numbers to multiply by, so that a sum of whole numbers is a hash of them."""
    return np.asarray(np.frombuffer(draws.noise(8 * count, "fingerprint", salt), "<u8") | np.uint64(1))
