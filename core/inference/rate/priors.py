"""What may be believed about a rate before the data: a smooth family, a drawn curve, or one point."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inference.belief import Floats, logit, logs_of
from bayes_arcade.core.inference.rate.density import Points
from bayes_arcade.core.wording import quoted

FAMILIES = "uniform, beta:A,B, normal:MEAN,SD, point:RATE or curve:RATE=HEIGHT,…"
MOST_CORNERS = 50
FARTHEST = 60.0  # in log-odds
CLOSEST = 1e-9  # that two corners may be, unless they make a step


class Peak(NamedTuple):
    """Where on the t axis some mass is, how wide, and the ends of the smooth stretch that it lies in."""

    centre: float
    width: float
    low: float = -math.inf
    high: float = math.inf


@dataclass(frozen=True)
class Prior:
    """A beta density times a bell curve, which covers the uniform, beta and normal families."""

    name: str
    a: float = 1
    b: float = 1
    mean: float = 0.5
    sd: float = math.inf

    @property
    def is_beta(self) -> bool:
        """Whether it is a Beta density, as the uniform one is."""
        return type(self) is Prior and math.isinf(self.sd)

    @property
    def is_uniform(self) -> bool:
        """Whether every rate is as likely."""
        return self.is_beta and self.a == self.b == 1

    @property
    def corners(self) -> list[float]:
        """The log-odds at which it bends or jumps."""
        return []

    def allows(self, low: float, high: float) -> bool:
        """Whether a band has any chance."""
        return low < high

    def log_density(self, points: Points) -> Floats:
        """Up to a constant."""
        logs = points.kernel(self.a - 1, self.b - 1, math.log(self.a / self.b))
        if math.isinf(self.sd):
            return logs
        return np.asarray(logs - 0.5 * ((np.exp(points.log_p) - self.mean) / self.sd) ** 2)

    def peaks(self, heads: int, tails: int) -> list[Peak]:
        """Where the mass is after these tosses."""
        a, b = self.a + heads, self.b + tails
        t = math.log(a / b)
        if math.isfinite(self.sd):
            t = _summit(
                lambda p, q: a * q - b * p - (p - self.mean) * p * q / self.sd**2, -FARTHEST, FARTHEST
            )
        p, q = _chances(t)
        return [Peak(t, min(1.0, (a * q * q + b * p * p + (p * q / self.sd) ** 2) ** -0.5))]


@dataclass(frozen=True, kw_only=True)
class PointPrior(Prior):
    """Certain of one rate."""

    at: float


@dataclass(frozen=True, kw_only=True)
class CurvePrior(Prior):
    """Heights at rates from 0 to 1, joined by straight lines. A rate that comes twice makes a step."""

    rates: tuple[float, ...]
    heights: tuple[float, ...]

    @property
    def corners(self) -> list[float]:
        return [logit(rate) for rate in self.rates if 0 < rate < 1]

    def allows(self, low: float, high: float) -> bool:
        return any(
            max(low, left) < min(high, right) and (rise or fall) for left, right, fall, rise in self._lines
        )

    def log_density(self, points: Points) -> Floats:
        starts = [logit(line[0]) for line in self._lines[1:]]
        left, right, fall, rise = np.array(self._lines).T[:, np.searchsorted(starts, points.t, side="right")]
        p, q = np.exp(points.log_p), np.exp(points.log_q)
        return logs_of(np.maximum(rise * (p - left) + fall * (q - (1 - right)), 0) / (right - left))

    def peaks(self, heads: int, tails: int) -> list[Peak]:
        return [_peak_on(line, heads + 1, tails + 1) for line in self._lines if line[2] or line[3]]

    @cached_property
    def _lines(self) -> list[tuple[float, float, float, float]]:
        """Each one's first and last rate, and its first and last height."""
        ends = zip(pairwise(self.rates), pairwise(self.heights))
        return [(left, right, *heights) for (left, right), heights in ends if left < right]


UNIFORM = Prior("uniform")


def read_prior(text: str) -> Prior:
    """One of the FAMILIES."""
    parts = re.fullmatch(r"\s*([a-z]+)\s*[:(]?(.*?)\)?\s*", re.sub(r"\s*=\s*", "=", text.lower()))
    family, values = (parts[1], numbers.items(parts[2])) if parts else ("", [])
    name = f"{family}:{','.join(values)}"
    match family, values:
        case "uniform", []:
            return UNIFORM
        case "beta", [a, b]:
            return Prior(name, numbers.number(a, least=0.001), numbers.number(b, least=0.001))
        case "normal", [mean, sd]:
            return Prior(name, mean=float(numbers.probability(mean)), sd=numbers.number(sd, least=1e-6))
        case "point", [at]:
            return PointPrior(name, at=float(numbers.resolved_probability(at)))
        case "curve", [_, _, *_]:
            return _read_curve(name, values)
    raise InputError(f"{quoted(text)} is not a prior; use {FAMILIES}")


def _read_curve(name: str, typed: list[str]) -> CurvePrior:
    if len(typed) > MOST_CORNERS:
        raise InputError(f"a curve has at most {MOST_CORNERS} points, not {len(typed):,}")
    rates: list[float] = []
    heights = []
    for point in typed:
        rate, _, height = point.partition("=")
        if not height:
            raise InputError(f"{quoted(point)} is not a point of a curve; write RATE=HEIGHT, such as 0.5=1")
        rates.append(float(numbers.resolved_probability(rate, CLOSEST)))
        heights.append(numbers.weight(height))
        gap = rates[-1] - rates[-2] if rates[1:] else 1
        if gap < 0 or rates.count(rates[-1]) > 2:
            raise InputError(f"{quoted(point)} is out of order; rates rise, and one comes twice for a step")
        if 0 < gap < CLOSEST:
            raise InputError(f"{quoted(point)} is too close to the last; for a step, give one rate twice")
    scaled = [float(height / (max(heights) or 1)) for height in heights]
    # Beyond its first and last points it is 0.
    curve = CurvePrior(name, rates=(0, rates[0], *rates, rates[-1], 1), heights=(0, 0, *scaled, 0, 0))
    if not curve.allows(0, 1):
        raise InputError(f"{quoted(name)} has no area under it; give a stretch of rates a height above 0")
    return curve


def _peak_on(line: tuple[float, float, float, float], a: int, b: int) -> Peak:
    """Of a straight line times p^a q^b, which has only one. It may lie against an end."""
    left, right, fall, rise = line

    def steepness(p: float, q: float) -> float:
        return (rise - fall) * p * q / max(rise * (p - left) + fall * (q - (1 - right)), 1e-100)

    def slope(p: float, q: float) -> float:
        return a * q - b * p + steepness(p, q)

    low, high = logit(left), logit(right)
    t = _summit(slope, max(low, -FARTHEST), min(high, FARTHEST), closeness=1e-14)
    p, q = _chances(t)
    width = (a * q * q + b * p * p + steepness(p, q) ** 2 + slope(p, q) ** 2) ** -0.5
    return Peak(t, min(max(width, 1e-14), 1.0), low, high)


def _summit(
    slope: Callable[[float, float], float], low: float, high: float, closeness: float = 1e-9
) -> float:
    """The log-odds at which a slope, given p and 1 - p, turns downhill."""
    while high - low > closeness:
        t = (low + high) / 2
        low, high = (t, high) if slope(*_chances(t)) > 0 else (low, t)
    return (low + high) / 2


def _chances(t: float) -> tuple[float, float]:
    return 1 / (1 + math.exp(-t)), 1 / (1 + math.exp(t))
