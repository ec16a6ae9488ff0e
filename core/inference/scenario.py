"""The one model behind every game: hypotheses with a prior, tests with chances, calls with payoffs.

An *event* is one outcome of one test, numbered through all the tests in order.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from bayes_arcade.core import draws
from bayes_arcade.core.inference.belief import Belief, Flags, Floats, Ints, logs_of, normalised
from bayes_arcade.core.inference.nodes import Network
from bayes_arcade.core.wording import hours, plural

PRIZE = 100.0
WAITS = "opens only after"
TIE = 1e-11  # of the largest payoff

Events = Sequence[int] | Ints


@dataclass(frozen=True, eq=False)
class Test:
    """A kind of evidence, and its price."""

    __test__ = False  # not one of pytest's

    name: str
    outcomes: tuple[str, ...]
    log_chances: Floats  # a row for each outcome, a column for each hypothesis
    cost: float = 0.0
    once: bool = False
    hours: float = 0.0
    after: tuple[int, ...] = ()  # it is on offer only once one of these events is seen
    until: tuple[int, ...] = ()  # and it is withdrawn once one of these is
    refunds: tuple[int, ...] = ()  # the outcomes that give back its cost and its hours

    @classmethod
    def yes_no(
        cls, name: str, outcomes: Sequence[str], yes: ArrayLike, cost: float = 0.0, *, once: bool = False
    ) -> Test:
        """One with two outcomes, from the first's chance under each hypothesis."""
        chances = np.asarray(yes, dtype=float)
        return cls(name, tuple(outcomes), logs_of([chances, 1 - chances]), float(cost), once)

    def draw(self, truth: int, *key: object) -> int:
        """An outcome, from the same table that updates the belief."""
        return draws.pick(np.exp(self.log_chances[:, truth]).tolist(), *key)


@dataclass(frozen=True, eq=False)
class Scenario:
    """Hypotheses with a prior, tests with chances, and calls with payoffs."""

    title: str
    hypotheses: tuple[str, ...]
    log_prior: Floats  # weights: they need not sum to 1
    tests: tuple[Test, ...]
    story: str = ""
    payoffs: dict[str, Floats] = field(default_factory=dict)
    limit: int | None = None
    # Hypotheses split finer than the question are shown as these sums.
    sums: dict[str, tuple[int, ...]] = field(default_factory=dict)
    # The only call is a forecast of the first answer, paid by `forecast_pay`.
    forecast: bool = False
    hours: float | None = None  # a budget, which the tests' hours use up
    # Where the hypotheses are the worlds of a network: that, and each hidden node's outcome in each world.
    network: Network | None = None
    worlds: dict[str, tuple[int, ...]] = field(default_factory=dict)

    @property
    def answers(self) -> tuple[str, ...]:
        """What the player is asked about: the sums, or else the hypotheses."""
        return tuple(self.sums) or self.hypotheses

    @property
    def calls(self) -> tuple[str, ...]:
        """The ways in which a round can end."""
        return ("forecast",) if self.forecast else tuple(self.payoffs)

    @property
    def is_endless(self) -> bool:
        """Whether tests could be bought for ever."""
        is_timed = self.hours is not None
        return self.limit is None and not all(
            test.once or (is_timed and test.hours and not test.refunds) for test in self.tests
        )

    @cached_property
    def prior(self) -> Belief:
        """The belief before any evidence."""
        return Belief(self.hypotheses, normalised(self.log_prior))

    @cached_property
    def first_events(self) -> list[int]:
        """Each test's first event, and then the number of events."""
        return list(accumulate((len(test.outcomes) for test in self.tests), initial=0))

    @cached_property
    def test_of(self) -> Ints:
        """Each event's test."""
        return np.repeat(np.arange(len(self.tests)), np.diff(self.first_events))

    @cached_property
    def log_chances(self) -> Floats:
        """A row for each event."""
        return np.vstack([np.empty((0, len(self.hypotheses))), *(test.log_chances for test in self.tests)])

    @cached_property
    def is_refunded(self) -> Flags:
        """Whether each event gives back what its test took."""
        return np.array(
            [one in test.refunds for test in self.tests for one in range(len(test.outcomes))], bool
        )

    @cached_property
    def event_costs(self) -> Floats:
        """What each event has cost, once it is seen."""
        return np.where(self.is_refunded, 0, np.array([test.cost for test in self.tests])[self.test_of])

    @cached_property
    def event_hours(self) -> Floats:
        """How long each event has taken."""
        return np.where(self.is_refunded, 0, np.array([test.hours for test in self.tests])[self.test_of])

    def event(self, test: int, outcome: int) -> int:
        """The number of one outcome of one test."""
        return self.first_events[test] + outcome

    def split(self, event: int) -> tuple[int, int]:
        """An event's test and outcome."""
        test = int(self.test_of[event])
        return test, int(event) - self.first_events[test]

    def describe(self, event: int) -> str:
        """An event in words, with its test if there are several."""
        test, outcome = self.split(event)
        name = self.tests[test].outcomes[outcome]
        return f"{self.tests[test].name}: {name}" if len(self.tests) > 1 else name

    def call_name(self, call: int) -> str:
        """As a move, which must not be mistaken for an answer."""
        name = self.calls[call]
        return f"call {name}" if name in self.answers else name

    def test_name(self, test: int) -> str:
        """As a move, which must not be mistaken for an answer."""
        name = self.tests[test].name
        return f"ask {name}" if name in self.answers else name

    def answer_of(self, hypothesis: int) -> int:
        """The answer that a hypothesis is part of."""
        return self._answers_of.get(hypothesis, hypothesis)

    def counts(self, events: Events) -> Ints:
        """How often each event occurs."""
        return np.bincount(np.asarray(events, dtype=np.intp), minlength=self.first_events[-1])

    def uses(self, counts: Ints) -> list[int]:
        """How often each test has been used."""
        return list(np.bincount(self.test_of, counts, len(self.tests)).astype(int).tolist())

    def uses_in_rows(self, counts: Ints) -> Ints:
        """Likewise, for each of many rows of counts."""
        return np.add.reduceat(counts, np.array(self.first_events[:-1], dtype=np.intp), axis=1)

    def open_tests(self, counts: Ints) -> list[int]:
        """Those that may still be bought."""
        return [test for test, reason in enumerate(self.obstacles(counts)) if not reason]

    def hours_left(self, counts: Ints) -> float:
        """Infinite if there is no budget."""
        if self.hours is None:
            return math.inf
        return max(round(self.hours - float(counts @ self.event_hours), 9), 0)

    def obstacles(self, counts: Ints) -> list[str]:
        """For each test, why it cannot be bought now, or nothing if it can."""
        left, is_full = self.hours_left(counts), self.limit is not None and counts.sum() >= self.limit

        uses = self.uses(counts)

        def obstacle(test: Test, used: int) -> str:
            if used and test.once:
                return "can be had only once"
            if test.until and counts[list(test.until)].any():
                return "is no longer on offer"
            is_waiting = test.after and not counts[list(test.after)].any()
            if is_waiting and self.tests[other := self.split(test.after[0])[0]].once and uses[other]:
                return f"needed {self.opener(test)}, and so will never open"
            if is_full:
                return f"would pass the limit of {plural(self.limit or 0, 'test')}"
            if test.hours > left:
                return f"takes {hours(test.hours)}, with {left:,.10g} left"
            return f"{WAITS} {self.opener(test)}" if is_waiting else ""

        return list(map(obstacle, self.tests, uses))

    def opener(self, test: Test) -> str:
        """What a test waits for: another test, or one outcome of it."""
        other, outcome = self.split(test.after[0])
        name = self.tests[other].name
        return f"“{name}”" if len(test.after) > 1 else f"“{name}: {self.tests[other].outcomes[outcome]}”"

    def log_likelihood(self, counts: Ints) -> Floats:
        """Up to a constant, for one row of counts or many. With counts, no error builds up."""
        impossible, centred = self._likelihood_parts
        return np.where(counts @ impossible > 0, -np.inf, counts @ centred)

    def full_log_likelihood(self, counts: Ints) -> Floats:
        """The log chance of these observations, in the order that they came, under each hypothesis."""
        return np.asarray((counts[counts > 0, None] * self.log_chances[counts > 0]).sum(axis=0))

    def belief(self, counts: Ints) -> Belief:
        """The posterior over the hypotheses."""
        return self.prior.updated(self.log_likelihood(counts))

    def verdict(self, counts: Ints) -> Belief:
        """The posterior over the answers."""
        return Belief(self.answers, self.summed(self.belief(counts).logs))

    def after(self, events: Events) -> Belief:
        """The posterior over the answers, given these events."""
        return self.verdict(self.counts(events))

    def summed(self, logs: Floats) -> Floats:
        """From the hypotheses' log chances to the answers', along the last axis."""
        if not self.sums:
            return logs
        return np.stack(
            [np.logaddexp.reduce(logs[..., list(part)], axis=-1) for part in self.sums.values()], -1
        )

    def first_chance(self, chances: Floats) -> Floats:
        """The first answer's, from one row of the hypotheses' chances or many."""
        return np.asarray(chances[..., list(next(iter(self.sums.values()), (0,)))].sum(axis=-1))

    def call_values(self, chances: Floats) -> Floats:
        """The expected payoff of each call, for one row of chances or many."""
        if self.forecast:
            first = self.first_chance(chances)[..., None]
            return np.asarray(PRIZE - 2 * PRIZE * first * (1 - first))
        return (self.payoff_table @ chances.T).T  # each call's values lie together, so the best is found fast

    def best_calls(self, chances: Floats) -> Ints:
        """For each row of chances. Of calls that tie, it is the first."""
        values = self.call_values(chances)
        return np.asarray((values >= values.max(axis=1, keepdims=True) - self.tie).argmax(axis=1))

    @cached_property
    def payoff_table(self) -> Floats:
        """A row for each call, and a column for each hypothesis."""
        return np.array(list(self.payoffs.values()))

    @cached_property
    def tie(self) -> float:
        """Values that are closer than this differ only by rounding."""
        return TIE * (float(np.abs(self.payoff_table).max()) if self.payoffs else PRIZE)

    @cached_property
    def _answers_of(self) -> dict[int, int]:
        return {member: answer for answer, members in enumerate(self.sums.values()) for member in members}

    @cached_property
    def _likelihood_parts(self) -> tuple[Floats, Floats]:
        impossible = np.isneginf(self.log_chances)
        peaks = np.nan_to_num(self.log_chances.max(axis=1, keepdims=True), neginf=0)
        return impossible.astype(float), np.where(impossible, 0, self.log_chances - peaks)


def forecast_pay(forecast: float, happened: bool) -> float:
    """The Brier rule, under which an honest forecast earns the most."""
    return PRIZE - 2 * PRIZE * (forecast - float(happened)) ** 2


def prizes_for(names: Sequence[str], prizes: float | Sequence[float] = PRIZE) -> dict[str, Floats]:
    """Payoffs for naming the true hypothesis, with nothing for a miss."""
    return dict(zip(names, np.eye(len(names)) * np.array(prizes)))
