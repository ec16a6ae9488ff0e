"""The likelihood of a coin's chance of heads p, as functions of its log-odds t.

Log-odds stretch both edges out, so U-shaped and edge-peaked curves become smooth. Each log density
is measured from its own peak: at 10^12 tosses the plain sums would lose four digits.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import Floats, log_logistic, logistic
from bayes_arcade.core.wording import choices, quoted

WEIGHTINGS = ("exact", "observe", "factor")
OBSERVE_SD = 0.2
OBSERVE_REACH = 3  # counts further off than this weigh under 1e-80


class Points:
    """Values of t, with the logs of p and 1 - p that every density needs."""

    def __init__(self, t: Floats) -> None:
        self.t = t
        excess = np.log1p(np.exp(-np.abs(t)))
        self.log_p = np.minimum(t, 0) - excess
        self.log_q = np.minimum(-t, 0) - excess

    def kernel(self, heads: float, tails: float, centre: float) -> Floats:
        """log(p^heads (1-p)^tails), less its value at t = centre."""
        if not (heads or tails):
            return np.zeros_like(self.t)
        if abs(heads) + abs(tails) < 1e4:
            log_p, log_q = log_logistic(centre), log_logistic(-centre)
            return np.asarray(heads * (self.log_p - log_p) + tails * (self.log_q - log_q))
        step = np.minimum(np.maximum(self.t - centre, -1), 1)
        near = -heads * np.log1p(logistic(-centre) * np.expm1(-step)) - tails * np.log1p(
            logistic(centre) * np.expm1(step)
        )
        total = abs(heads) + abs(tails)
        return np.where(np.abs(step) < 1, near, total * self.kernel(heads / total, tails / total, centre))


@dataclass(frozen=True)
class Tosses:
    """The data, and how they are weighed."""

    heads: int = 0
    tails: int = 0
    weighting: str = "exact"
    trust: float = 2.5

    @property
    def total(self) -> int:
        """Heads and tails together."""
        return self.heads + self.tails

    def plus(self, heads: int, tails: int) -> Tosses:
        """With more, weighed in the same way."""
        return replace(self, heads=self.heads + heads, tails=self.tails + tails)

    def log_likelihood(self, points: Points) -> Floats:
        """Of these tosses at each point, under their weighting."""
        exact = self._log_binomial(points)
        if self.weighting == "observe":
            return exact + self._log_blur(points.t)
        if self.weighting == "factor" and self.total:
            doubt = -self.total / self.trust
            return np.logaddexp(exact + math.log(-math.expm1(doubt)), doubt)
        return exact

    def _log_binomial(self, points: Points) -> Floats:
        heads, tails, total = self.heads, self.tails, self.total
        if not (heads and tails):
            return np.asarray(heads * points.log_p + tails * points.log_q)
        peak = _stirling_error(total) - _stirling_error(heads) - _stirling_error(tails)
        peak -= 0.5 * math.log(2 * math.pi * heads * tails / total)
        return peak + points.kernel(heads, tails, math.log(heads / tails))

    def _log_blur(self, t: Floats) -> Floats:
        """The log of the sum over nearby counts k of B(k) / B(heads) x the weight of k."""
        shifts = range(-min(OBSERVE_REACH, self.heads), min(OBSERVE_REACH, self.tails) + 1)
        weights = []
        for shift in shifts:
            gained, lost = (self.heads, self.tails) if shift > 0 else (self.tails, self.heads)
            ways = math.perm(lost, abs(shift)) / math.perm(gained + abs(shift), abs(shift))
            weights.append(math.log(ways) - 0.5 * (shift / OBSERVE_SD) ** 2)
        terms = np.multiply.outer(np.array(shifts), t.ravel()) + np.array(weights)[:, None]
        top = terms.max(axis=0)
        return np.asarray(top + np.log(np.exp(np.maximum(terms - top, -50)).sum(axis=0))).reshape(t.shape)


def read_weighting(text: str) -> str:
    """One of WEIGHTINGS, as it was typed."""
    if text.strip().lower() not in WEIGHTINGS:
        raise InputError(f"{quoted(text)} is not a weighting; {choices(text, WEIGHTINGS)}")
    return text.strip().lower()


def _stirling_error(n: int) -> float:
    """log(n!) less Stirling's formula for it."""
    if n > 100:
        return 1 / (12 * n) - 1 / (360 * n**3)
    return math.lgamma(n + 1) - (n * math.log(n) - n + 0.5 * math.log(2 * math.pi * n))


def merged(points: ArrayLike) -> Floats:
    """In order, and each once."""
    # Without the counts, numpy first imports its masked arrays, which holds up a launch.
    return np.unique(np.asarray(points, dtype=float), return_counts=True)[0]
