"""With payoffs: what each test is worth before its price, and where the best call changes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayes_arcade.core.inference.belief import Flags, Floats, normalised
from bayes_arcade.core.inference.scenario import Scenario


class Threshold(NamedTuple):
    """A chance of one answer, and the best call on each side of it."""

    answer: str
    chance: float
    below: str
    above: str


def worths(scenario: Scenario, logs: Floats) -> list[float]:
    """For each test: what hearing it and then calling gains on average, over calling now."""
    chances = np.exp(logs)
    values = scenario.call_values(np.exp(scenario.log_chances) * chances)
    gains = values.max(axis=1) - values[:, scenario.call_values(chances).argmax()]
    by_test = np.bincount(scenario.test_of, gains, len(scenario.tests))
    return list(np.where(by_test > scenario.tie, by_test, 0.0).tolist())


def worth_of_certainty(payoffs: Floats, chances: Floats | Sequence[float]) -> float:
    """What being told the truth would gain, which no evidence can pass. There is a row for each call."""
    return float((payoffs.max(axis=0) - payoffs[(payoffs @ chances).argmax()]) @ chances)


def changes_of_call(starts: Floats, ends: Floats, tie: float = 0) -> list[tuple[float, int, int]]:
    """Each call's value is a straight line, from its start at a chance of 0 to its end at 1.

    Along the top of those lines: the odds at each corner, and the best call below and above it.
    """
    found, call = [], int(np.where(starts >= starts.max() - tie, ends, -np.inf).argmax())
    while (rivals := np.flatnonzero(ends > ends[call] + tie)).size:
        odds = (starts[call] - starts[rivals]) / (ends[rivals] - ends[call])
        first = int(np.where(odds <= odds.min() * (1 + 1e-12), ends[rivals], -np.inf).argmax())
        found.append((float(odds[first]), call, int(rivals[first])))
        call = found[-1][2]
    return found


def thresholds(scenario: Scenario, logs: Floats, answer: int) -> list[Threshold]:
    """As one answer's chance goes from 0 to 1, and all else keeps its proportions."""
    is_part = np.zeros(len(logs), dtype=bool)
    is_part[list(scenario.sums[scenario.answers[answer]]) if scenario.sums else answer] = True
    starts, ends = (scenario.call_values(_among(scenario, logs, part)) for part in (~is_part, is_part))
    return [
        Threshold(scenario.answers[answer], odds / (1 + odds), scenario.calls[below], scenario.calls[above])
        for odds, below, above in changes_of_call(starts, ends, scenario.tie)
    ]


def _among(scenario: Scenario, logs: Floats, part: Flags) -> Floats:
    """The belief, given that the truth is in this part. One that is ruled out keeps its prior proportions."""
    tried = (np.where(part, weights, -np.inf) for weights in (logs, scenario.log_prior, np.zeros(len(logs))))
    return np.exp(normalised(next(weights for weights in tried if weights.max() > -np.inf)))
