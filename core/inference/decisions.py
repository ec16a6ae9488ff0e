"""With payoffs: what each test is worth before its price, and where the best call changes."""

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


def worth_of_certainty(scenario: Scenario, logs: Floats) -> float:
    """What being told the truth would gain, which no evidence can pass."""
    chances, payoffs = np.exp(logs), scenario.payoff_table
    return float((payoffs.max(axis=0) - payoffs[scenario.call_values(chances).argmax()]) @ chances)


def thresholds(scenario: Scenario, logs: Floats, answer: int) -> list[Threshold]:
    """As one answer's chance goes from 0 to 1, and all else keeps its proportions.

    Each call's value is then a straight line, and the best call follows the top of those lines.
    """
    is_part = np.zeros(len(logs), dtype=bool)
    is_part[list(scenario.sums[scenario.answers[answer]]) if scenario.sums else answer] = True
    starts, ends = (scenario.call_values(_among(scenario, logs, part)) for part in (~is_part, is_part))
    slopes, found = ends - starts, []

    def best_after(chance: float) -> int:
        values = starts + chance * slopes
        return int(np.where(values >= values.max() - scenario.tie, slopes, -np.inf).argmax())

    call = best_after(0)
    while (rising := (slopes > slopes[call]) & (ends > ends[call] + scenario.tie)).any():
        chance = float(((starts[call] - starts[rising]) / (slopes[rising] - slopes[call])).min())
        call, before = best_after(chance), call
        found.append(
            Threshold(scenario.answers[answer], chance, scenario.calls[before], scenario.calls[call])
        )
    return found


def _among(scenario: Scenario, logs: Floats, part: Flags) -> Floats:
    """The belief, given that the truth is in this part. One that is ruled out keeps its prior proportions."""
    tried = (np.where(part, weights, -np.inf) for weights in (logs, scenario.log_prior, np.zeros(len(logs))))
    return np.exp(normalised(next(weights for weights in tried if weights.max() > -np.inf)))
