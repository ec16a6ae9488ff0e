"""A scenario lab's state: observations, a place among them, and a hidden truth that supplies more."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayes_arcade.core import draws
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.generic.coaching import PRIZE_ASSUMED, Position, with_prizes
from bayes_arcade.core.inference.belief import Belief, Ints
from bayes_arcade.core.inference.history import History
from bayes_arcade.core.inference.observations import checked
from bayes_arcade.core.inference.scenario import Events, Scenario
from bayes_arcade.core.wording import quoted


@dataclass(frozen=True, eq=False)
class ScenarioLabState:
    """Each change gives a new state."""

    history: History
    step: int
    seed: str
    attempt: int
    truth: int

    @classmethod
    def of(
        cls, scenario: Scenario, events: Events, seed: str, attempt: int = 0, tally: Ints | None = None
    ) -> ScenarioLabState:
        """The truth is drawn from the belief after the observations, so it could have produced them."""
        history = History.of(scenario, events, tally)
        truth = draws.pick(np.exp(scenario.belief(history.counts).logs).tolist(), seed, "lab", attempt)
        return cls(history, len(history), seed, attempt, truth)

    @property
    def scenario(self) -> Scenario:
        """The scenario being explored."""
        return self.history.scenario

    @property
    def events(self) -> Ints:
        """The observations up to the step."""
        return self.history.events[: self.step]

    @cached_property
    def counts(self) -> Ints:
        """Of each event up to the step, with any tally."""
        return self.history.counts_at(self.step)

    @cached_property
    def verdict(self) -> Belief:
        """The answers' chances at the step."""
        return self.scenario.verdict(self.counts)

    @property
    def at_end(self) -> bool:
        """Whether no recorded observation lies ahead."""
        return self.step == len(self.history)

    def at(self, step: int) -> ScenarioLabState:
        """At another step, or the nearest that there is."""
        return replace(self, step=min(max(step, 0), len(self.history)))

    def drawn(self, test: int) -> ScenarioLabState:
        """Move on to the next recorded observation or, at the end, draw a new one."""
        if not self.at_end:
            return self.at(self.step + 1)
        scenario = self.scenario
        if not scenario.tests:
            raise InputError("This scenario has no tests.")
        if obstacle := scenario.obstacles(self.counts)[test]:
            raise InputError(f"{quoted(scenario.tests[test].name)} {obstacle}.")
        use = scenario.uses(self.counts)[test]
        key = (self.seed, "lab", self.attempt, test, use)
        outcome = scenario.tests[test].draw(self.truth, *key)
        return replace(self, history=self.history.extended(scenario.event(test, outcome)), step=self.step + 1)

    def observed(self, events: Events) -> ScenarioLabState:
        """Add real observations here, in place of any that came later."""
        joined = np.concatenate([self.events, np.asarray(events, dtype=np.intp)])
        return self.remodelled(self.scenario, joined)

    def remodelled(self, scenario: Scenario, events: Events) -> ScenarioLabState:
        """The scenario may have more or fewer faces than before, but must have those seen."""
        size = scenario.first_events[-1]
        tally = np.pad(self.history.tally, (0, size))[:size]
        seen = checked(scenario, events, lambda index: f"observation {index + 1:,}", tally)
        return ScenarioLabState.of(scenario, seen, self.seed, self.attempt, tally)

    def replaying(self, events: Events) -> ScenarioLabState:
        """These observations alone, from their start."""
        return ScenarioLabState.of(self.scenario, [], self.seed, self.attempt).observed(events).at(0)

    def position(self, usual_cost: float | None = None) -> Position:
        """For the coach. Where there are no stakes, some are assumed, with `usual_cost` for each test."""
        if self.scenario.calls:
            return Position(self.scenario, counts=self.counts)
        scenario = with_prizes(self.scenario)
        if usual_cost is None:
            return Position(scenario, PRIZE_ASSUMED, self.counts)
        tests = tuple(replace(test, cost=usual_cost) for test in scenario.tests)
        assumed = f"{PRIZE_ASSUMED} and a roll costs {usual_cost:g}"
        return Position(replace(scenario, tests=tests), assumed, self.counts)

    def afresh(self) -> ScenarioLabState:
        """With no observations, and a new hidden truth."""
        return ScenarioLabState.of(self.scenario, [], self.seed, self.attempt + 1)
