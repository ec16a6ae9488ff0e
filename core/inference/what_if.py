"""Change one input of a scenario, and see how the answer would move if that input were wrong."""

from dataclasses import dataclass, replace

import numpy as np

from bayes_arcade.core.inference.belief import Floats, Ints, logs_of, normalised
from bayes_arcade.core.inference.scenario import Scenario


@dataclass(frozen=True)
class Input:
    """A hypothesis's prior or, with an event, that event's chance under it."""

    hypothesis: int
    event: int | None = None

    def label(self, scenario: Scenario) -> str:
        """Its name in the lab."""
        name = scenario.hypotheses[self.hypothesis]
        return f"{name} at first" if self.event is None else f"{scenario.describe(self.event)} if {name}"

    def value(self, scenario: Scenario) -> float:
        """The chance that it now has."""
        if self.event is None:
            return scenario.prior.chances[self.hypothesis]
        return float(np.exp(scenario.log_chances[self.event, self.hypothesis]))

    def set(self, scenario: Scenario, log_chance: float, log_rest: float) -> Scenario:
        """The rest of its row keeps its proportions."""
        logs = np.array([log_chance]), np.array([log_rest])
        if self.event is None:
            return replace(scenario, log_prior=_rows(scenario.prior.logs, self.hypothesis, *logs)[0])
        index, outcome = scenario.split(self.event)
        test = scenario.tests[index]
        table = test.log_chances.copy()
        table[:, self.hypothesis] = _rows(table[:, self.hypothesis], outcome, *logs)[0]
        return replace(
            scenario,
            tests=(*scenario.tests[:index], replace(test, log_chances=table), *scenario.tests[index + 1 :]),
        )

    def sweep(self, scenario: Scenario, counts: Ints, values: Floats) -> Floats:
        """Each answer's chance for each value of this input; NaN where the data would be impossible."""
        logs = logs_of(values), logs_of(1 - values)
        likelihood = scenario.full_log_likelihood(counts)
        if self.event is None:
            weights = _rows(scenario.prior.logs, self.hypothesis, *logs) + likelihood
        else:
            index, outcome = scenario.split(self.event)
            rows = np.tile(scenario.log_chances[:, self.hypothesis], (len(values), 1))
            first, last = scenario.first_events[index : index + 2]
            rows[:, first:last] = _rows(rows[0, first:last], outcome, *logs)
            weights = np.tile(likelihood, (len(values), 1))
            weights[:, self.hypothesis] = (rows[:, counts > 0] * counts[counts > 0]).sum(axis=1)
            weights += scenario.prior.logs
        with np.errstate(invalid="ignore"):
            return np.exp(scenario.summed(normalised(weights)))


def inputs(scenario: Scenario, hypotheses: list[int], most_events: int = 200) -> list[Input]:
    """Of a pair of chances that sum to 1, only the first is listed."""
    events = [
        scenario.event(index, outcome)
        for index, test in enumerate(scenario.tests[:most_events])
        for outcome in range(len(test.outcomes) if len(test.outcomes) > 2 else 1)
    ]
    priors = hypotheses if len(scenario.hypotheses) > 2 else hypotheses[: len(scenario.hypotheses) - 1]
    return [
        *map(Input, priors),
        *(Input(hypothesis, event) for event in events[:most_events] for hypothesis in hypotheses),
    ]


def _rows(logs: Floats, index: int, log_chances: Floats, log_rests: Floats) -> Floats:
    others = np.delete(logs, index)
    others = normalised(others if (others > -np.inf).any() else np.zeros_like(others))
    return np.insert(others + log_rests[:, None], index, log_chances, axis=1)
