"""An immutable distribution over hypotheses, held and updated in log space."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

NEARLY_NEVER = 1e-300  # with room to be multiplied by a chance and still not be 0
NEARLY_SURE = math.nextafter(1.0, 0.0)


def logs_of(chances: ArrayLike) -> Floats:
    """Natural logs, with -inf for a chance of 0."""
    with np.errstate(divide="ignore"):
        logs: Floats = np.log(np.asarray(chances, dtype=float))
    return logs


def normalised(log_weights: Floats) -> Floats:
    """Bayes' rule's last step, along the last axis. Some weight in each row must be above 0."""
    shifted = log_weights - log_weights.max(axis=-1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return logs


def chances_of(logs: Floats) -> Floats:
    """Probabilities that are 0 or 1 only when that is exactly so, whatever a float can hold."""
    alive = logs > -np.inf
    doubt = alive.sum(axis=-1, keepdims=True) > 1
    return np.where(alive & doubt, np.clip(np.exp(logs), NEARLY_NEVER, NEARLY_SURE), alive)


def logit(chance: float) -> float:
    """The log-odds of a chance."""
    if chance in (0, 1):
        return math.inf if chance else -math.inf
    return math.log(chance) - math.log1p(-chance)


def log_logistic(log_odds: float) -> float:
    """The log of the chance with these log-odds."""
    return min(log_odds, 0) - math.log1p(math.exp(-abs(log_odds)))


def logistic(log_odds: float) -> float:
    """The chance with these log-odds, which is 0 or 1 only when they are infinite."""
    if math.isinf(log_odds):
        return float(log_odds > 0)
    return min(max(math.exp(log_logistic(log_odds)), NEARLY_NEVER), NEARLY_SURE)


@dataclass(frozen=True, eq=False)
class Belief:
    """A log chance for each name."""

    names: tuple[str, ...]
    logs: Floats

    def updated(self, log_likelihood: Floats) -> Belief:
        """Bayes' rule: prior times likelihood, scaled to sum to 1."""
        return Belief(self.names, normalised(self.logs + log_likelihood))

    @cached_property
    def chances(self) -> list[float]:
        """In the order of the names."""
        return list(chances_of(self.logs).tolist())

    def log_odds(self, index: int) -> float:
        """Of one against all the rest."""
        return float(self.logs[index] - np.logaddexp.reduce(np.delete(self.logs, index)))

    def leaders(self, most: int) -> list[int]:
        """The likeliest few, in their listed order."""
        return sorted(self.ranking[:most].tolist())

    @cached_property
    def ranking(self) -> Ints:
        """The likeliest first. Rounding keeps ties the same on every machine."""
        return np.argsort(-self.logs.round(9), kind="stable")

    @property
    def leader(self) -> int:
        """The likeliest."""
        return int(self.ranking[0])

    def as_dict(self) -> dict[str, float]:
        """Each name's chance."""
        return dict(zip(self.names, self.chances))
