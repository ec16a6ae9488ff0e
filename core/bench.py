"""A lab's state: observations, a place among them, and a hidden truth that supplies more."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayes_arcade.core import chance
from bayes_arcade.core.belief import Belief, Ints
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inquiry import checked
from bayes_arcade.core.scenario import Events, Scenario
from bayes_arcade.core.trail import Trail
from bayes_arcade.core.wording import plural, quoted


@dataclass(frozen=True, eq=False)
class Bench:
    trail: Trail
    step: int
    seed: str
    attempt: int
    truth: int

    @classmethod
    def of(
        cls, scenario: Scenario, events: Events, seed: str, attempt: int = 0, tally: Ints | None = None
    ) -> Bench:
        """The truth is drawn from the belief after the observations, so it could have produced them."""
        trail = Trail.of(scenario, events, tally)
        truth = chance.pick(np.exp(scenario.belief(trail.counts).logs).tolist(), seed, "lab", attempt)
        return cls(trail, len(trail), seed, attempt, truth)

    @property
    def scenario(self) -> Scenario:
        return self.trail.scenario

    @property
    def events(self) -> Ints:
        return self.trail.events[: self.step]

    @cached_property
    def counts(self) -> Ints:
        return self.trail.counts_at(self.step)

    @cached_property
    def verdict(self) -> Belief:
        return self.scenario.verdict(self.counts)

    @property
    def at_end(self) -> bool:
        return self.step == len(self.trail)

    def at(self, step: int) -> Bench:
        return replace(self, step=min(max(step, 0), len(self.trail)))

    def drawn(self, test: int) -> Bench:
        """Move on to the next recorded observation or, at the end, draw a new one."""
        if not self.at_end:
            return self.at(self.step + 1)
        scenario = self.scenario
        if scenario.limit is not None and self.counts.sum() >= scenario.limit:
            raise InputError(f"The limit of {plural(scenario.limit, 'test')} is reached.")
        if not scenario.tests:
            raise InputError("This scenario has no tests.")
        if test not in scenario.open_tests(self.counts):
            raise InputError(f"{quoted(scenario.tests[test].name)} can be observed only once.")
        use = scenario.uses(self.counts)[test]
        outcome = scenario.tests[test].draw(self.truth, self.seed, "lab", self.attempt, test, use)
        return replace(self, trail=self.trail.extended(scenario.event(test, outcome)), step=self.step + 1)

    def observed(self, events: Events) -> Bench:
        """Add real observations here, in place of any that came later."""
        joined = np.concatenate([self.events, np.asarray(events, dtype=np.intp)])
        return self.remodelled(self.scenario, joined)

    def remodelled(self, scenario: Scenario, events: Events) -> Bench:
        """The scenario may have more or fewer faces than before, but must have those seen."""
        size = scenario.first_events[-1]
        tally = np.pad(self.trail.tally, (0, size))[:size]
        seen = checked(scenario, events, lambda index: f"observation {index + 1:,}", tally)
        return Bench.of(scenario, seen, self.seed, self.attempt, tally)

    def replaying(self, events: Events) -> Bench:
        """These observations alone, from their start."""
        return Bench.of(self.scenario, [], self.seed, self.attempt).observed(events).at(0)

    def afresh(self) -> Bench:
        return Bench.of(self.scenario, [], self.seed, self.attempt + 1)
