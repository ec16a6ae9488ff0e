"""Deals one round's case from a level's data and a seed. The set-up and the truth use separate keys."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from bayes_arcade.core import chance
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.levels import Level
from bayes_arcade.core.scenario import Scenario

T = TypeVar("T")


@dataclass(frozen=True)
class Dealer:
    level: Level
    seed: str
    round: int
    attempt: int = 0  # a dealer that filters set-ups tries again with the next

    def __getitem__(self, name: str) -> Any:
        """A setting. Those that vary come round in a shuffled order, so a match meets a spread of them."""
        level = self.level
        opening = level.opening[self.round] if self.round < len(level.opening) else {}
        if name in opening or name not in level.vary:
            return opening.get(name, level.fixed.get(name))
        order = _shuffled(level.vary[name], self.seed, level.key, "vary", name, self.attempt)
        return order[self.round % len(order)]

    def attempts(self) -> Iterable["Dealer"]:
        return (replace(self, attempt=attempt) for attempt in range(10_000))

    def key(self, *purpose: object) -> tuple[object, ...]:
        return (self.seed, self.level.key, self.round, *purpose)

    def shuffled(self, items: Sequence[T], purpose: str) -> list[T]:
        return _shuffled(items, *self.key("set-up", purpose, self.attempt))

    def choose(self, items: Sequence[T], purpose: str) -> T:
        return items[int(len(items) * chance.draw(*self.key("set-up", purpose, self.attempt)))]

    def case(
        self,
        scenario: Scenario,
        story: str,
        known: Sequence[int] = (),
        clues: Sequence[int] = (),
        **rest: Any,
    ) -> Case:
        """`known` events are part of the set-up, so the truth is drawn after them; `clues` are free tests."""
        weights = np.exp(scenario.belief(scenario.counts(known)).logs).tolist()
        truth = chance.pick(weights, *self.key("truth"))

        def outcomes(test: int, purpose: str, amount: int) -> list[int]:
            return [scenario.tests[test].draw(truth, *self.key(purpose, test, use)) for use in range(amount)]

        drawn = {test: iter(outcomes(test, "clue", clues.count(test))) for test in clues}
        given = (*known, *(scenario.event(test, next(drawn[test])) for test in clues))
        room = (
            (len(scenario.tests) if scenario.limit is None else scenario.limit - len(given))
            if scenario.calls
            else 0
        )
        deck = tuple(
            tuple(outcomes(index, "buy", min(room, 1) if test.once else room))
            for index, test in enumerate(scenario.tests)
        )
        return Case(
            self.level.game, scenario, story, truth, given, **{"shown": len(known), "deck": deck, **rest}
        )


def _shuffled(items: Sequence[T], *key: object) -> list[T]:
    return [items[index] for index in sorted(range(len(items)), key=lambda index: chance.draw(*key, index))]
