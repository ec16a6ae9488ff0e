"""A test's three rates, and all that follows from them, in exact fractions."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.inference.belief import logistic
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.wording import crowd_for, rate, times

SIDES = ("ill", "healthy")
RESULTS = POSITIVE, NEGATIVE = ("positive", "negative")
TITLE = "A diagnostic test"


@dataclass(frozen=True)
class Rates:
    """How common an illness is, and how often its test is right."""

    prevalence: Fraction
    sensitivity: Fraction
    specificity: Fraction

    def chances(self, result: str) -> tuple[Fraction, Fraction]:
        """Of a result, if ill and if healthy."""
        if result == POSITIVE:
            return self.sensitivity, 1 - self.specificity
        return 1 - self.sensitivity, self.specificity

    def shares(self, result: str) -> tuple[Fraction, Fraction]:
        """Of everyone: the ill with this result, and the healthy."""
        if_ill, if_healthy = self.chances(result)
        return self.prevalence * if_ill, (1 - self.prevalence) * if_healthy

    def log_ratio(self, result: str) -> float:
        """A result's likelihood ratio. NaN if neither side could have it."""
        if_ill, if_healthy = map(numbers.log, self.chances(result))
        return if_ill - if_healthy

    def predictive_value(self, result: str) -> float | None:
        """The chance that one result is right. None if nobody has it."""
        ill, healthy = map(numbers.log, self.shares(result))
        log_odds = ill - healthy if result == POSITIVE else healthy - ill
        return None if math.isnan(log_odds) else logistic(log_odds)

    def scenario(self) -> Scenario:
        """For the one update."""
        logs = np.array([list(map(numbers.log, self.chances(result))) for result in RESULTS])
        prior = np.array([numbers.log(self.prevalence), numbers.log(1 - self.prevalence)])
        return Scenario(TITLE, SIDES, prior, (Test("test", RESULTS, logs),))

    @property
    def crowd(self) -> int:
        """The smallest that has each kind of person."""
        positives, negatives = ([float(share) for share in self.shares(result)] for result in RESULTS)
        return max(crowd_for(positives), crowd_for(positives + negatives))

    def table(self) -> list[list[str]]:
        """The 2x2 table with its totals, in people."""
        shares = [share for pair in zip(*map(self.shares, RESULTS)) for share in pair]
        crowd = self.crowd
        counts = [people(crowd, share) for share in shares]
        counts[counts.index(max(counts))] += crowd - sum(counts)  # so that the table adds up
        rows = zip((*SIDES, "all"), (counts[:2], counts[2:], (sum(counts[::2]), sum(counts[1::2]))))
        return [
            ["people", *RESULTS, "all"],
            *([name, *(f"{n:,}" for n in (*row, sum(row)))] for name, row in rows),
        ]

    def figures(self) -> list[tuple[str, str, str]]:
        """The predictive values and the likelihood ratios: each one's name, value and meaning."""
        ppv, npv = (self.predictive_value(result) for result in RESULTS)
        raises, lowers = ("none" if math.isnan(log) else times(log) for log in map(self.log_ratio, RESULTS))
        return [
            ("PPV", "none" if ppv is None else rate(ppv), "of positives are ill"),
            ("NPV", "none" if npv is None else rate(npv), "of negatives are healthy"),
            ("LR+", raises, "× the odds, if positive"),
            ("LR−", lowers, "× the odds, if negative"),
        ]


def people(crowd: int, share: Fraction | float) -> int:
    """A whole number of them, which is 0 only if there are none."""
    return max(round(crowd * share), int(share > 0))
