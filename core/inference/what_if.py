"""Change one input of a scenario, and see how the answer would move if that input were wrong."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from bayes_arcade.core.inference.belief import Floats, Ints, logs_of, normalised
from bayes_arcade.core.inference.network import with_network
from bayes_arcade.core.inference.nodes import TRUTH, Network, Node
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

    def answer(self, scenario: Scenario) -> int:
        """The answer that it bears on most directly."""
        return scenario.answer_of(self.hypothesis)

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


@dataclass(frozen=True)
class NetworkInput:
    """One chance in one row of a network, as its file states it."""

    network: Network
    node: Node
    row: int
    outcome: int

    def label(self, scenario: Scenario) -> str:
        """Its name in the lab."""
        name, row = self.node.outcomes[self.outcome], self.node.rows[self.row]
        if self.node.name == TRUTH:
            return f"{name} at first"
        otherwise = " otherwise" if self.row else ""
        return f"{self.node.name}: {name}{f' if {self.network.condition(row)}' if row.when else otherwise}"

    def answer(self, scenario: Scenario) -> int:
        """The answer that it bears on most directly."""
        own = (self.outcome,) if self.node.name == TRUTH else (0,)
        truth = self.node.rows[self.row].when.get(TRUTH, own)[0]
        return scenario.answer_of(scenario.worlds[TRUTH].index(truth))

    def value(self, scenario: Scenario) -> float:
        """The chance that it now has."""
        return float(np.exp(self.node.rows[self.row].logs[self.outcome]))

    def set(self, scenario: Scenario, log_chance: float, log_rest: float) -> Scenario:
        """The rest of its row keeps its proportions."""
        rows, network = list(self.node.rows), self.network
        logs = _rows(
            np.array(rows[self.row].logs), self.outcome, np.array([log_chance]), np.array([log_rest])
        )
        rows[self.row] = replace(rows[self.row], logs=tuple(logs[0].tolist()))
        truth, *nodes = (
            replace(node, rows=tuple(rows)) if node is self.node else node
            for node in (network.truth, *network.causes, *network.tests)
        )
        causes, tests = nodes[: len(network.causes)], nodes[len(network.causes) :]
        return with_network(scenario, replace(network, truth=truth, causes=tuple(causes), tests=tuple(tests)))

    def sweep(self, scenario: Scenario, counts: Ints, values: Floats) -> Floats:
        """Each answer's chance for each value of this input; NaN where the data would be impossible.

        An answer's weight is a polynomial in the input, of the first degree unless its test is repeated.
        """

        def weights(value: float) -> Floats:
            changed = self.set(scenario, *logs_of([value, 1 - value]).tolist())
            return changed.summed(changed.log_prior + changed.full_log_likelihood(counts))

        if max(scenario.uses(counts), default=0) > 1:
            logs = np.array([weights(value) for value in values.tolist()])
        else:
            logs = np.logaddexp(
                weights(1) + logs_of(values)[:, None], weights(0) + logs_of(1 - values)[:, None]
            )
        with np.errstate(invalid="ignore"):
            return np.exp(normalised(logs))


def inputs(scenario: Scenario, hypotheses: list[int], most_events: int = 200) -> list[Input | NetworkInput]:
    """Of a pair of chances that sum to 1, only the first is listed."""
    if network := scenario.network:
        every = (
            NetworkInput(network, node, row, outcome)
            for node in (network.truth, *network.causes, *network.tests)
            for row in range(len(node.rows))
            for outcome in range(len(node.outcomes) if len(node.outcomes) > 2 else 1)
        )
        return list(islice(every, 10 * most_events))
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
