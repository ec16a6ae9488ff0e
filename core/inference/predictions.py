"""What a belief expects: each next outcome, and a quantity's value. For one row of logs or many."""

import re
from dataclasses import dataclass

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import NEARLY_NEVER, NEARLY_SURE, Floats, Ints
from bayes_arcade.core.inference.scenario import Scenario


def next_chances(scenario: Scenario, logs: Floats) -> Floats:
    """Each event's chance, if its test is run next. It is 0 or 1 only when that is exactly so."""
    if not scenario.tests:
        return logs[..., :0]
    is_possible = np.isfinite(logs) @ np.isfinite(scenario.log_chances).T.astype(float) > 0
    rivals = np.add.reduceat(is_possible, scenario.first_events[:-1], axis=-1, dtype=np.intp)
    chances = (np.exp(logs) @ np.exp(scenario.log_chances).T).clip(NEARLY_NEVER, NEARLY_SURE)
    return np.where(is_possible & (rivals[..., scenario.test_of] > 1), chances, is_possible)


def tests_left(scenario: Scenario, counts: Ints) -> list[int]:
    """All but those that can be had only once, and have been."""
    uses = scenario.uses(counts)
    return [index for index, test in enumerate(scenario.tests) if not (test.once and uses[index])]


def predictions(scenario: Scenario, chances: list[float], tests: list[int]) -> dict[str, dict[str, float]]:
    """One row of `next_chances`, by the names of these tests and their outcomes."""
    first = scenario.first_events
    return {
        scenario.tests[test].name: dict(
            zip(scenario.tests[test].outcomes, chances[first[test] : first[test + 1]])
        )
        for test in tests
    }


@dataclass(frozen=True)
class Quantity:
    """Hypotheses that are all numbers, or all dice."""

    scenario: Scenario
    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, scenario: Scenario) -> "Quantity | None":
        """The answers if they are numbers, or else the finer hypotheses if those are."""
        for names in dict.fromkeys([scenario.answers, *([] if scenario.network else [scenario.hypotheses])]):
            if values := _values(names):
                return cls(scenario, names, np.array(values))
        return None

    def summary(self, logs: Floats, mass: float) -> tuple[Floats, Ints, Ints]:
        """The mean, and which names end the central interval. That holds at least the `mass`."""
        chances = np.exp(self.scenario.summed(logs) if self.names is self.scenario.answers else logs)
        order = np.argsort(self.values, kind="stable")
        tail = (1 - mass) / 2 * (1 + 1e-9)
        low = (chances[..., order].cumsum(axis=-1) > tail).argmax(axis=-1)
        high = (chances[..., order[::-1]].cumsum(axis=-1) > tail).argmax(axis=-1)
        return chances @ self.values, order[low], order[::-1][high]

    def in_words(self, value: float) -> str:
        """In the names' own unit."""
        if all("%" in name for name in self.names):
            return f"{100 * value:.4g}%"
        digits = ",.0f" if abs(value) > 1e4 else ",.5g"
        return f"{value:{digits}}{' faces' if _DIE.fullmatch(self.names[0]) else ''}"


_DIE = re.compile(r"[dD](\d{1,9})")


def _values(names: tuple[str, ...]) -> list[float]:
    if all(map(_DIE.fullmatch, names)):
        return [float(name[1:]) for name in names]
    try:
        # With a colon it may be a time or a score.
        return [] if any(":" in name for name in names) else list(map(numbers.number, names))
    except InputError:
        return []
