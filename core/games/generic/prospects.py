"""What comes next, and what it is worth: as JSON, and in words for labs and `solve`."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np

from bayes_arcade.core.inference import decisions
from bayes_arcade.core.inference.belief import Floats, Ints
from bayes_arcade.core.inference.predictions import Quantity, next_chances, predictions, tests_left
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.wording import percent, rate, stated

MOST_OUTCOMES = 8  # in words
MOST_ANSWERS = 20  # whose thresholds are found


@dataclass(frozen=True, eq=False)
class Prospects:
    """Of one position."""

    scenario: Scenario
    counts: Ints
    mass: float = 0.95

    @cached_property
    def predictions(self) -> dict[str, dict[str, float]]:
        """For each test that is left, the chance of each outcome."""
        return predictions(self.scenario, next_chances(self.scenario, self._logs).tolist(), self._tests)

    def as_json(self) -> dict[str, Any]:
        """The keys that apply."""
        scenario = self.scenario
        found: dict[str, Any] = {"predictions": self.predictions}
        if quantity := Quantity.of(scenario):
            mean, low, high = quantity.summary(self._logs, self.mass)
            found |= {"mean": float(mean), "interval": quantity.values[[low, high]].tolist()}
        if scenario.payoffs:
            found |= {
                "worth": {scenario.tests[test].name: worth for test, worth in self._worths.items()},
                "worth_of_certainty": self._certainty,
                "thresholds": [
                    one._asdict() for several in self._thresholds(MOST_ANSWERS) for one in several
                ],
            }
        return found

    def outcomes(self, test: str) -> list[tuple[str, float]]:
        """A test's likeliest outcomes. Faces with the same chance are one row."""
        rows = []
        for _, same in groupby(
            self.predictions[test].items(), lambda one: f"{one[1]:.9g}" if one[0].isdecimal() else one
        ):
            (first, chance), *rest = same
            rows += [(f"each of {first} to {rest[-1][0]}" if rest else first, chance)] if chance else []
        shown = sorted(rows, key=lambda row: -row[1])[:MOST_OUTCOMES]
        return [row for row in rows if row in shown]

    def next_in_words(self, test: str) -> str:
        """A sentence for one test."""
        rows = self.outcomes(test)
        more = ", among others" if len(rows) == MOST_OUTCOMES < len(self.predictions[test]) else ""
        return f"Next “{test}”: {'; '.join(f'{name} {percent(chance)}' for name, chance in rows)}{more}."

    def quantity_in_words(self) -> list[str]:
        """A sentence, where the hypotheses are numbers."""
        if not (quantity := Quantity.of(self.scenario)):
            return []
        mean, low, high = quantity.summary(self._logs, self.mass)
        ends = " to ".join(dict.fromkeys(quantity.names[end] for end in (low, high)))
        return [f"Mean: {quantity.in_words(float(mean))}. Central {rate(self.mass)}: {ends}."]

    def worth_table(self, most: int) -> list[list[str]]:
        """The tests that are worth most, heard alone, under a heading and over certainty."""
        tests, worths = self.scenario.tests, self._worths
        best = sorted(worths, key=lambda test: -worths[test])[:most]
        return [
            ["heard alone", "is worth", "costs"],
            *([tests[test].name, stated(worths[test]), stated(tests[test].cost)] for test in best),
            ["the truth itself", stated(self._certainty), ""],
        ]

    def thresholds_in_words(self, most: int) -> list[str]:
        """A sentence for each of the likeliest answers."""
        rest = ", with the rest in proportion" if len(self.scenario.hypotheses) > 2 else ""
        sentences = []
        for several in filter(None, self._thresholds(most)):
            steps = [f"“{one.below}” up to {rate(one.chance, 4)}" for one in several[:MOST_OUTCOMES]]
            last = f"then “{several[-1].above}”" if len(several) <= MOST_OUTCOMES else "others"
            sentences.append(
                f"By the chance of {several[0].answer}{rest}, the best call is {', '.join(steps)}, {last}."
            )
        return sentences or ["The best call is the same whatever the leader's chance."]

    @cached_property
    def _logs(self) -> Floats:
        return self.scenario.belief(self.counts).logs

    @property
    def _certainty(self) -> float:
        return decisions.worth_of_certainty(self.scenario.payoff_table, np.exp(self._logs))

    @cached_property
    def _tests(self) -> list[int]:
        return tests_left(self.scenario, self.counts)

    @cached_property
    def _worths(self) -> dict[int, float]:
        worths = decisions.worths(self.scenario, self._logs)
        return {test: worths[test] for test in self._tests}

    def _thresholds(self, most: int) -> list[list[decisions.Threshold]]:
        """Of two answers, the second's only mirror the first's."""
        scenario = self.scenario
        answers = scenario.verdict(self.counts).leaders(most)
        if len(scenario.answers) < 3:
            answers = [0] if len(scenario.answers) == 2 else []
        return [decisions.thresholds(scenario, self._logs, answer) for answer in answers]
